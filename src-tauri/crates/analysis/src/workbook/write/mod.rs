//! Makes new workbooks: a run's results, or one table.

mod answer;
mod cell;
mod changes;
mod chart;
mod chart_table;
mod csv;
mod format;
mod periods;
mod sheet;
mod stopping;
mod table;

use std::io::{self, Write};
use std::path::Path;

use rust_xlsxwriter::{DocProperties, Workbook};
use workings_reader::Column;
use workings_sandbox::Stop;

pub use table::Excess;

use super::error::{Result, WorkbookError};
use super::names::SheetNames;
use super::{COMPRESSION, GENERATED_PROPERTY};
use crate::{Dashboard, disk};
use stopping::write_file;
use table::Table;

const DATA_SHEET: &str = "Data";
const ANSWER_SHEET: &str = "Answer";
const CHANGES_SHEET: &str = "Changes";
const NOTICE_PIXELS: u32 = 560;

/// What a run computed.
pub struct Results<'a> {
    /// The cleaned table, as an Arrow IPC file.
    pub cleaned: &'a Path,
    /// The first look's columns, which lend their currency or percent sign to cleaned columns of the same name.
    pub columns: &'a [Column],
    pub dashboard: &'a Dashboard,
    /// The analysis's `exports/`, for a table that no sheet can hold.
    pub exports: &'a Path,
}

/// Writes the cleaned data, the answer, each chart with its table, and the changes. Returns a notice if the data went
/// to `exports/`.
pub fn write(path: &Path, results: &Results, stop: &Stop) -> Result<Option<String>> {
    let table = Table::survey(results.cleaned, results.columns, stop)?;
    let mut book = Workbook::new();
    let notice = match table.excess() {
        Some(excess) => {
            // Part of a table would give wrong totals to anyone who missed the note, so the sheet holds none of it.
            let file = export_whole(results, stop)?;
            let notice = format!("The cleaned table {excess}. All of it is in exports/{file}.");
            let sheet = book.add_worksheet().set_name(DATA_SHEET)?.set_column_width_pixels(0, NOTICE_PIXELS)?;
            sheet::write_sentence(sheet, 0, &notice, sheet::warning_style(), NOTICE_PIXELS)?;
            Some(notice)
        }
        None => {
            table.add_to(&mut book, DATA_SHEET)?;
            None
        }
    };
    if answer::is_needed(results.dashboard) {
        answer::write(book.add_worksheet().set_name(ANSWER_SHEET)?, results.dashboard)?;
    }
    let mut names = SheetNames::without([DATA_SHEET, ANSWER_SHEET, CHANGES_SHEET]);
    for (index, chart) in results.dashboard.charts.iter().enumerate() {
        chart::add(&mut book, &mut names, chart, results.dashboard.warning("chart", index))?;
    }
    changes::write(book.add_worksheet().set_name(CHANGES_SHEET)?, results.dashboard)?;

    let generated = book.worksheets().iter().zip(1..).fold(DocProperties::new(), |properties, (sheet, number)| {
        properties.set_custom_property(format!("{GENERATED_PROPERTY}{number}"), sheet.name())
    });
    save(book.set_properties(&generated), path, stop)?;
    Ok(notice)
}

/// Saves an Arrow IPC file as a workbook if `path` ends in `.xlsx`, and otherwise as CSV. Returns its number of rows.
pub fn write_table(path: &Path, arrow: &Path, columns: &[Column], stop: &Stop) -> Result<usize> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        return write_file(path, stop, |file| csv::write(arrow, file));
    }
    let table = Table::survey(arrow, columns, stop)?;
    if let Some(excess) = table.excess() {
        return Err(WorkbookError::DoesNotFit(excess));
    }
    let mut book = Workbook::new();
    table.add_to(&mut book, DATA_SHEET)?;
    save(&mut book, path, stop)?;
    Ok(table.rows)
}

/// The file is named after its content, so the workbook of an earlier version still names the rows that it rests on.
fn export_whole(results: &Results, stop: &Stop) -> Result<String> {
    let hash = blake3::Hasher::new().update_mmap_rayon(results.cleaned)?.finalize();
    let name = format!("cleaned-data-{}.csv", &hash.to_hex()[..8]);
    let path = results.exports.join(&name);
    if !path.exists() {
        let partial = disk::unfinished(&path)?;
        write_table(partial.path(), results.cleaned, results.columns, stop)?;
        partial.persist(path).map_err(io::Error::from)?;
    }
    Ok(name)
}

fn save(book: &mut Workbook, path: &Path, stop: &Stop) -> Result<()> {
    write_file(path, stop, |file| {
        book.set_zip_compression_level(COMPRESSION).save_to_writer(&mut *file)?;
        file.flush()?;
        Ok(file.get_ref().file.sync_all()?)
    })
}
