//! A piece of a sheet as cells, with their number formats, merges and the formulas that were never worked out.

use calamine::{DataRef, XlsxFormulaMetadata};
use memchr::memmem;

use super::parser::Parser;
use crate::Cause;
use crate::grid::{Block, Merge};
use crate::source::sheet_cell::{Format, SheetBuilder};
use crate::source::workbook::merges;
use crate::value::FORMULA;

pub struct Piece {
    pub blocks: Vec<Block>,
    pub merges: Vec<Merge>,
    pub formulas: Formulas,
}

#[derive(Default)]
pub struct Formulas {
    /// Those that were saved without their results, in order of position.
    unsaved: Vec<((u32, u32), String)>,
    pub doubted_zero: bool,
    pub any_result: bool,
}

/// The piece that the parser holds, which is `xml`. Some programs store 0 for every formula: hence `doubt_zeros`.
pub fn read(parser: &mut Parser, xml: &[u8], prefix: &str, doubt_zeros: bool) -> Result<Piece, Cause> {
    // Merges and formulas each cost calamine another pass, so it is asked only if there are any.
    let has = |tag: &str| memmem::find(xml, format!("<{prefix}{tag}").as_bytes()).is_some();
    let (mut blocks, has_gaps) = cells(parser, &[])?;
    let mut formulas = Formulas::default();
    if (has_gaps || doubt_zeros) && (has("f>") || has("f ")) {
        formulas = unsaved_formulas(parser, doubt_zeros)?;
    }
    if !formulas.unsaved.is_empty() {
        (blocks, _) = cells(parser, &std::mem::take(&mut formulas.unsaved))?;
    }
    let merged = has("mergeCell ").then(|| parser.book.merge_cells_by_sheet_name(&parser.sheet));
    Ok(Piece { blocks, merges: merges(merged.transpose().map_err(Cause::damaged)?.unwrap_or_default()), formulas })
}

/// The values alone.
pub fn values(parser: &mut Parser) -> Result<Vec<Block>, Cause> {
    Ok(cells(parser, &[])?.0)
}

/// Also says whether any cell had no value.
fn cells(parser: &mut Parser, unsaved: &[((u32, u32), String)]) -> Result<(Vec<Block>, bool), Cause> {
    let mut cells = parser.book.worksheet_cells_reader(&parser.sheet).map_err(Cause::damaged)?;
    let (mut sheet, mut has_gaps) = (SheetBuilder::default(), false);
    let mut formats = vec![None; cells.styles().len()];
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Cause::damaged)? {
        let at = cell.get_position();
        if let Ok(found) = unsaved.binary_search_by_key(&at, |formula| formula.0) {
            sheet.add(at, &DataRef::SharedString(&unsaved[found].1), Format::Plain)?;
        } else if matches!(cell.get_value(), DataRef::Empty) {
            has_gaps = true;
        } else {
            let of_style =
                || cells.styles()[style].number_format.as_ref().map(|number| Format::of(&number.format_code));
            let format =
                formats.get_mut(style).map(|known| *known.get_or_insert_with(|| of_style().unwrap_or_default()));
            sheet.add(at, cell.get_value(), format.unwrap_or_default())?;
        }
    }
    Ok((sheet.blocks(), has_gaps))
}

fn unsaved_formulas(parser: &mut Parser, doubt_zeros: bool) -> Result<Formulas, Cause> {
    let mut cells = parser.book.worksheet_cells_reader(&parser.sheet).map_err(Cause::damaged)?;
    let mut formulas = Formulas::default();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(Cause::damaged)? {
        let Some(formula) = cell.formula else { continue };
        match cell.value {
            DataRef::Empty => {}
            DataRef::Float(0.0) if doubt_zeros => formulas.doubted_zero = true,
            _ => {
                formulas.any_result = true;
                continue;
            }
        }
        let text = match &formula {
            XlsxFormulaMetadata::Normal { formula } | XlsxFormulaMetadata::Shared { formula, .. } => formula,
            _ => "(as in an earlier cell)",
        };
        formulas.unsaved.push((cell.pos, format!("{FORMULA}={text}")));
    }
    formulas.unsaved.sort_unstable();
    Ok(formulas)
}
