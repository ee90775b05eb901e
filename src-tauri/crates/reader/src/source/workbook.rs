//! Spreadsheets, through calamine.

use std::io::{self, Cursor, Read};

use calamine::{
    Data, DataRef, Dimensions, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError, Xlsb, XlsbError,
    Xlsx, XlsxError,
};
use rayon::prelude::*;
use zip::ZipArchive;

use super::sheet_cell::{Format, SheetBuilder};
use super::sheets::{self, Chosen, Sheet};
use super::xlsx;
use crate::error::Halt;
use crate::grid::{Grid, Merge};
use crate::stage::Stage;
use crate::{Cause, limits};

pub type Bytes<'a> = Cursor<&'a [u8]>;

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
    let check_sizes = || (0..zip.len()).into_par_iter().try_for_each(|entry| check_size(&mut zip.clone(), entry));
    if has("workbook.bin") {
        check_sizes()?;
        read_xlsb(bytes, wanted)
    } else if has("content.xml") && has("mimetype") {
        check_sizes()?;
        whole_sheets(&mut Ods::new(Cursor::new(bytes)).map_err(ods_cause)?, |_, _| Vec::new(), ods_cause, wanted)
    } else if has("workbook.xml") || has("sheet1.xml") {
        xlsx::read(zip, wanted, stage)
    } else if has("document.xml") || has("presentation.xml") {
        Err(Cause::OtherKind { what: "a document", next: "Copy its table, and paste that instead." }.into())
    } else if has(".iwa") {
        Err(Cause::OtherKind { what: "an Apple iWork file", next: "Export it to Excel or CSV." }.into())
    } else {
        Err(Cause::OtherKind { what: "a zip archive", next: "Unpack it, and choose a file from it." }.into())
    }
}

/// The limits go by the size that an entry states, so one that unpacks to more is refused.
pub fn check_size(zip: &mut ZipArchive<Bytes>, entry: usize) -> Result<(), Cause> {
    let part = zip.by_index(entry).map_err(Cause::damaged)?;
    let stated = part.size();
    let size = io::copy(&mut part.take(stated + 1), &mut io::sink()).map_err(Cause::damaged)?;
    if size > stated { Err(Cause::damaged("a part of it is larger than it says")) } else { Ok(()) }
}

/// An xls file, or a newer one that a password has wrapped in the same container.
pub fn read_xls(bytes: &[u8], wanted: Option<&str>) -> Result<Chosen, Halt> {
    if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) {
        return Err(Cause::Password.into());
    }
    let merges = |book: &Xls<_>, name: &str| book.merge_cells_by_sheet_name(name).unwrap_or_default();
    whole_sheets(&mut Xls::new(Cursor::new(bytes)).map_err(xls_cause)?, merges, xls_cause, wanted)
}

/// Cell by cell, since a whole sheet at once would take memory for every blank up to a stray cell.
fn read_xlsb(bytes: &[u8], wanted: Option<&str>) -> Result<Chosen, Halt> {
    let (mut book, mut sheets) = (Xlsb::new(Cursor::new(bytes)).map_err(xlsb_cause)?, Vec::new());
    for (name, hidden) in worksheets(&book) {
        let areas = book.merge_cells_by_sheet_name(&name).map_err(xlsb_cause)?;
        let (mut cells, mut sheet) = (book.worksheet_cells_reader(&name).map_err(xlsb_cause)?, SheetBuilder::default());
        while let Some(cell) = cells.next_cell().map_err(xlsb_cause)? {
            sheet.add(cell.get_position(), cell.get_value(), Format::Plain)?;
        }
        let mut grid = sheet.finish()?;
        grid.merges = merges(areas);
        sheets.push(Sheet { name, hidden, grid });
    }
    sheets::choose(sheets, wanted)
}

fn xls_cause(error: XlsError) -> Cause {
    match error {
        XlsError::Password => Cause::Password,
        XlsError::CellLimitExceeded { .. } => Cause::TooSparse,
        _ => Cause::damaged(error),
    }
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
pub fn worksheets<'a>(book: &impl Reader<Bytes<'a>>) -> Vec<(String, bool)> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect()
}

pub fn merges(areas: Vec<Dimensions>) -> Vec<Merge> {
    let merge = |Dimensions { start, end }| Merge {
        rows: start.0 as usize + 1..=end.0 as usize + 1,
        columns: start.1 as usize..=end.1 as usize,
    };
    areas.into_iter().map(merge).collect()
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
