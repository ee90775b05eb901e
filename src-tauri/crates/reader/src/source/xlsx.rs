//! An xlsx file, cell by cell, with its number formats and the formulas that were never worked out.

use std::io::{Cursor, Read};
use std::sync::mpsc::sync_channel;

use calamine::{DataRef, Reader, Xlsx};
use memchr::memmem;
use zip::ZipArchive;

use super::sheet_cell::Format;
use super::sheets::{self, Chosen, Sheet};
use super::workbook::{Bytes, SheetBuilder, merges, worksheets};
use crate::Cause;
use crate::error::Halt;
use crate::grid::Grid;
use crate::notes::Stage;
use crate::value::FORMULA;

/// How much of a sheet is read to tell whether it holds a table.
const FIRST_ROWS: u32 = 500;

/// Merges and formulas each cost calamine another pass over a sheet, so it is asked only if there are any.
#[derive(Clone, Copy, Default)]
struct Extras {
    merges: bool,
    formulas: bool,
    /// Set by programs that write formulas without working them out.
    recalculates: bool,
}

impl Extras {
    fn find(mut zip: ZipArchive<Bytes>) -> Self {
        const STEP: u64 = 256 << 10;
        const OVERLAP: usize = 20;
        let mut extras = Self::default();
        for index in 0..zip.len() {
            let Ok(mut entry) = zip.by_index(index) else { continue };
            let mut xml = Vec::new();
            let is_sheet = entry
                .name()
                .is_ok_and(|name| ["sheet", "workbook"].iter().any(|part| name.to_lowercase().contains(part)));
            // A part that cannot be unpacked is reported when calamine reaches it.
            while is_sheet && entry.by_ref().take(STEP).read_to_end(&mut xml).is_ok_and(|count| count > 0) {
                let has = |tags: &[&str]| tags.iter().any(|tag| memmem::find(&xml, tag.as_bytes()).is_some());
                extras.merges |= has(&["mergeCell "]);
                extras.formulas |= has(&["</f>", ":f>"]);
                extras.recalculates |= has(&["fullCalcOnLoad=\"1"]);
                xml.drain(..xml.len().saturating_sub(OVERLAP));
            }
        }
        extras
    }
}

pub fn read(bytes: &[u8], zip: ZipArchive<Bytes>, wanted: Option<&str>, stage: Stage) -> Result<Chosen, Halt> {
    let cells = || -> Result<_, Halt> {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(Cause::damaged)?;
        let (names, mut sheets) = (worksheets(&book), Vec::new());
        for (name, hidden) in names {
            let (grid, _) = stream(&mut book, &name, Some(FIRST_ROWS), &[], stage.between(0.0, 0.0))?;
            sheets.push(Sheet { name, hidden, grid });
        }
        let mut chosen = sheets::choose(sheets, wanted)?;
        let (count, mut gaps) = (chosen.sheets.len(), Vec::new());
        for (index, sheet) in chosen.sheets.iter_mut().enumerate() {
            let (grid, has_gaps) = stream(&mut book, &sheet.name, None, &[], stage.step(index, count))?;
            sheet.grid = grid;
            gaps.push(has_gaps);
        }
        Ok((book, chosen, gaps))
    };
    let (cells, extras) = rayon::join(cells, || Extras::find(zip));
    let (mut book, mut chosen, gaps) = cells?;
    for (sheet, has_gaps) in chosen.sheets.iter_mut().zip(gaps) {
        let unsaved = if extras.formulas && (has_gaps || extras.recalculates) {
            unsaved_formulas(&mut book, &sheet.name, extras.recalculates)?
        } else {
            Vec::new()
        };
        if !unsaved.is_empty() {
            (sheet.grid, _) = stream(&mut book, &sheet.name, None, &unsaved, stage.between(1.0, 1.0))?;
        }
        if extras.merges {
            sheet.grid.merges = merges(book.merge_cells_by_sheet_name(&sheet.name).map_err(Cause::damaged)?);
        }
    }
    Ok(chosen)
}

type Formula = ((u32, u32), String);

/// The formulas that were saved without their results, by position. Some programs store 0 for every one.
fn unsaved_formulas(book: &mut Xlsx<Bytes>, name: &str, recalculates: bool) -> Result<Vec<Formula>, Cause> {
    let mut cells = book.worksheet_cells_reader(name).map_err(Cause::damaged)?;
    let (mut empty, mut zero, mut any_result) = (Vec::new(), Vec::new(), false);
    while let Some(cell) = cells.next_cell_with_formula().map_err(Cause::damaged)? {
        let Some(formula) = cell.formula else { continue };
        match cell.value {
            DataRef::Empty => empty.push((cell.pos, format!("{FORMULA}={formula}"))),
            DataRef::Float(0.0) if recalculates && !any_result => zero.push((cell.pos, format!("{FORMULA}={formula}"))),
            _ => any_result = true,
        }
    }
    empty.extend(zero.into_iter().filter(|_| !any_result));
    empty.sort_unstable();
    Ok(empty)
}

/// A sheet's cells, stored on one thread while another parses them. Also says whether any had no value.
fn stream(
    book: &mut Xlsx<Bytes>,
    name: &str,
    rows: Option<u32>,
    unsaved: &[Formula],
    stage: Stage,
) -> Result<(Grid, bool), Halt> {
    const BATCH: usize = 4096;
    let mut cells = book.worksheet_cells_reader(name).map_err(Cause::damaged)?;
    let codes = cells.styles().iter().map(|style| style.number_format.as_ref());
    let formats: Vec<_> = codes.map(|code| code.map_or(Format::Plain, |code| Format::of(&code.format_code))).collect();
    let last_row = cells.dimensions().end.0.max(1);
    let (send, batches) = sync_channel::<Vec<(_, DataRef, Format)>>(16);
    std::thread::scope(|scope| {
        let store = scope.spawn(move || {
            let mut sheet = SheetBuilder::default();
            batches.into_iter().flatten().try_for_each(|(at, cell, format)| sheet.add(at, &cell, format))?;
            sheet.finish()
        });
        let (mut batch, mut has_gaps, mut first_row) = (Vec::new(), false, None);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(Cause::damaged)? {
            let (at, mut value) = (cell.get_position(), cell.get_value().clone());
            if let Ok(found) = unsaved.binary_search_by_key(&at, |formula| formula.0) {
                value = DataRef::String(unsaved[found].1.clone());
            } else if value == DataRef::Empty {
                has_gaps = true;
                continue;
            }
            if rows.is_some_and(|rows| at.0.saturating_sub(*first_row.get_or_insert(at.0)) > rows) {
                break;
            }
            batch.push((at, value, formats.get(style).copied().unwrap_or_default()));
            if batch.len() == BATCH {
                stage.report(at.0 as f32 / last_row as f32)?;
                // The other thread hangs up only with a refusal, which joining it brings out.
                if send.send(std::mem::replace(&mut batch, Vec::with_capacity(BATCH))).is_err() {
                    break;
                }
            }
        }
        _ = send.send(batch);
        drop(send);
        Ok((store.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?, has_gaps))
    })
}
