//! An Arrow file as CSV that a spreadsheet opens safely.

use std::io::{self, Write};
use std::path::Path;

use arrow_array::RecordBatch;
use jiff::civil::{DateTime, Time};
use rayon::prelude::*;

use super::cell::{Cell, reads_as_formula};
use super::table::{batches, columns_of};
use crate::workbook::error::Result;

/// Without this mark, Excel reads UTF-8 as a local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const ROWS_A_TASK: usize = 4096;

/// Returns the number of rows.
pub fn write(arrow: &Path, mut file: impl Write + Send) -> Result<usize> {
    let mut batches = batches(arrow)?;
    let header = lines([batches.schema().fields().iter().map(|field| Cell::text(field.name()))])?;
    let (mut texts, mut next, mut rows) = (vec![BYTE_ORDER_MARK.into(), header], batches.next(), 0);
    let mut write = |texts: &[Vec<u8>]| texts.iter().try_for_each(|text| file.write_all(text));
    while let Some(batch) = next.transpose()? {
        // While one batch is put into words, the one before is written and the one after is read.
        let (worded, after) = rayon::join(|| texts_of(&batch), || write(&texts).map(|()| batches.next()));
        (texts, next) = (worded?, after?);
        rows += batch.num_rows();
    }
    write(&texts)?;
    Ok(rows)
}

fn texts_of(batch: &RecordBatch) -> Result<Vec<Vec<u8>>> {
    let columns = &columns_of(batch)?;
    let tasks = (0..batch.num_rows()).into_par_iter().step_by(ROWS_A_TASK).map(|first| {
        let rows = first..batch.num_rows().min(first + ROWS_A_TASK);
        lines(rows.map(|row| columns.iter().map(move |cells| cells(row))))
    });
    Ok(tasks.collect::<io::Result<_>>()?)
}

fn lines<'a>(rows: impl IntoIterator<Item = impl Iterator<Item = Cell<'a>>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let (mut record, mut field) = (csv::ByteRecord::new(), Vec::new());
    for row in rows {
        record.clear();
        for cell in row {
            field.clear();
            write_field(&mut field, cell)?;
            record.push_field(&field);
        }
        writer.write_byte_record(&record)?;
    }
    writer.into_inner().map_err(|failed| failed.into_error())
}

fn write_field(field: &mut Vec<u8>, cell: Cell) -> io::Result<()> {
    match cell {
        Cell::Blank => Ok(()),
        Cell::Number(value) if value.fract() == 0.0 && value.abs() < 1e15 => {
            Ok(serde_json::to_writer(field, &(value as i64))?)
        }
        Cell::Number(value) => Ok(serde_json::to_writer(field, &value)?),
        Cell::Text(text) if reads_as_formula(&text) => write!(field, "'{text}"),
        Cell::Text(text) => field.write_all(text.as_bytes()),
        Cell::Boolean(value) => field.write_all(if value { b"TRUE" } else { b"FALSE" }),
        Cell::Date(date) if date.time() == Time::midnight() => write!(field, "{}", date.date()),
        Cell::Date(date) => field.write_all(date_text(date).as_bytes()),
        Cell::Span(micros) => {
            let (sign, size) = (if micros < 0 { "-" } else { "" }, micros.unsigned_abs());
            let (minutes, seconds) = (size / 60_000_000, (size % 60_000_000) as f64 / 1e6);
            let padding = if seconds < 10.0 { "0" } else { "" };
            write!(field, "{sign}{}:{:02}:{padding}{seconds}", minutes / 60, minutes % 60)
        }
    }
}

pub fn date_text(date: DateTime) -> String {
    if date.time() == Time::midnight() { date.date().to_string() } else { format!("{} {}", date.date(), date.time()) }
}
