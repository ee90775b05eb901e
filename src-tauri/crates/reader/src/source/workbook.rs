//! Spreadsheets, through calamine.

use std::io::{Cursor, Read};
use std::sync::mpsc::sync_channel;

use calamine::{
    Data, DataRef, Dimensions, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError, Xlsb, XlsbError,
    Xlsx, XlsxError,
};
use memchr::memmem;
use zip::ZipArchive;

use super::nested;
use super::sheet_cell::{self, Format};
use super::sheets::{self, Chosen, Sheet};
use crate::error::Halt;
use crate::grid::{Grid, GridBuilder, Merge};
use crate::notes::Stage;
use crate::value::FORMULA;
use crate::{Cause, limits};

type Bytes<'a> = Cursor<&'a [u8]>;

/// How much of a sheet is read to tell whether it holds a table.
const FIRST_ROWS: u32 = 500;

/// An xlsx, xlsb or ods file, told apart by what is in it.
pub fn read_zip(bytes: &[u8], wanted: Option<&str>, stage: Stage) -> Result<Chosen, Halt> {
    let mut zip =
        ZipArchive::new(Cursor::new(bytes)).map_err(|_| Cause::damaged("it is cut short, or its index is broken"))?;
    let mut unpacked = 0_u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(Cause::damaged)?;
        if entry.encrypted() {
            return Err(Cause::Password.into());
        }
        unpacked = unpacked.saturating_add(entry.size());
    }
    limits::check_unpacked(bytes.len() as u64, unpacked)?;
    limits::check_memory(unpacked)?;
    let has = |end: &str| zip.file_names().flatten().any(|name| name.to_lowercase().ends_with(end));
    if has("workbook.bin") {
        whole_sheets(&mut Xlsb::new(Cursor::new(bytes)).map_err(xlsb_cause)?, |_, _| Vec::new(), xlsb_cause, wanted)
    } else if has("content.xml") && has("mimetype") {
        whole_sheets(&mut Ods::new(Cursor::new(bytes)).map_err(ods_cause)?, |_, _| Vec::new(), ods_cause, wanted)
    } else if has("workbook.xml") || has("sheet1.xml") {
        read_xlsx(bytes, zip, wanted, stage)
    } else if has("document.xml") || has("presentation.xml") {
        Err(Cause::OtherKind { what: "a document", next: "Copy its table, and paste that instead." }.into())
    } else if has(".iwa") {
        Err(Cause::OtherKind { what: "an Apple iWork file", next: "Export it to Excel or CSV." }.into())
    } else {
        Err(Cause::OtherKind { what: "a zip archive", next: "Unpack it, and choose a file from it." }.into())
    }
}

/// An xls file, or a newer one that a password has wrapped in the same container.
pub fn read_xls(bytes: &[u8], wanted: Option<&str>) -> Result<Chosen, Halt> {
    if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) {
        return Err(Cause::Password.into());
    }
    let merges = |book: &Xls<_>, name: &str| book.merge_cells_by_sheet_name(name).unwrap_or_default();
    whole_sheets(&mut Xls::new(Cursor::new(bytes)).map_err(xls_cause)?, merges, xls_cause, wanted)
}

fn xls_cause(error: XlsError) -> Cause {
    if matches!(error, XlsError::Password) { Cause::Password } else { Cause::damaged(error) }
}

fn xlsb_cause(error: XlsbError) -> Cause {
    if matches!(error, XlsbError::Password) { Cause::Password } else { Cause::damaged(error) }
}

fn ods_cause(error: OdsError) -> Cause {
    match error {
        OdsError::Password => Cause::Password,
        OdsError::CellLimitExceeded { .. } => Cause::TooSparse,
        _ => Cause::damaged(error),
    }
}

/// The name of each sheet of cells, and whether it is hidden.
fn worksheets<'a>(book: &impl Reader<Bytes<'a>>) -> Vec<(String, bool)> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect()
}

fn merges(areas: Vec<Dimensions>) -> Vec<Merge> {
    let merge = |Dimensions { start, end }| Merge {
        rows: start.0 as usize + 1..=end.0 as usize + 1,
        columns: start.1 as usize..=end.1 as usize,
    };
    areas.into_iter().map(merge).collect()
}

/// Cells as a sheet lists them: row by row, with gaps.
#[derive(Default)]
struct SheetBuilder {
    grid: GridBuilder,
    row: u32,
    buffer: String,
}

impl SheetBuilder {
    fn add(&mut self, (row, column): (u32, u32), cell: &DataRef, format: Format) -> Result<(), Cause> {
        if row != self.row {
            self.grid.end_row(self.row as usize + 1);
            self.row = row;
        }
        self.grid.cell(column as usize, sheet_cell::text(cell, format, &mut self.buffer))
    }

    fn finish(mut self) -> Result<Grid, Cause> {
        self.grid.end_row(self.row as usize + 1);
        nested::unfold(Grid::new(self.grid.finish()))
    }
}

/// For the formats that calamine reads a sheet at a time.
fn whole_sheets<'a, B: Reader<Bytes<'a>>>(
    book: &mut B,
    merged: impl Fn(&B, &str) -> Vec<Dimensions>,
    cause: fn(B::Error) -> Cause,
    wanted: Option<&str>,
) -> Result<Chosen, Halt> {
    let mut sheets = Vec::new();
    for (name, hidden) in worksheets(book) {
        let mut grid = range_grid(&book.worksheet_range(&name).map_err(cause)?)?;
        grid.merges = merges(merged(book, &name));
        sheets.push(Sheet { name, hidden, grid });
    }
    sheets::choose(sheets, wanted)
}

fn range_grid(range: &Range<Data>) -> Result<Grid, Cause> {
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = SheetBuilder::default();
    for (row, column, cell) in range.used_cells() {
        let cell = match cell {
            Data::Int(whole) => DataRef::Int(*whole),
            Data::Float(number) => DataRef::Float(*number),
            Data::String(text) | Data::DateTimeIso(text) => DataRef::SharedString(text),
            Data::Bool(truth) => DataRef::Bool(*truth),
            Data::DateTime(moment) => DataRef::DateTime(*moment),
            Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
            Data::Error(error) => DataRef::Error(error.clone()),
            Data::Empty => DataRef::Empty,
        };
        sheet.add((top + row as u32, left + column as u32), &cell, Format::Plain)?;
    }
    sheet.finish()
}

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

fn read_xlsx(bytes: &[u8], zip: ZipArchive<Bytes>, wanted: Option<&str>, stage: Stage) -> Result<Chosen, Halt> {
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
