//! Comma-separated text with a header, as numbers and text.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, StringArray};

use crate::{Cause, Column, Kind, Look, Progress, ReadError, Reading, Table};

pub fn read(files: &[PathBuf], _: &Reading, progress: Progress, limit: u64) -> Result<Table, ReadError> {
    let (mut header, mut records, mut source_rows) = (csv::StringRecord::new(), Vec::new(), Vec::new());
    for (done, path) in files.iter().enumerate() {
        let damaged = |error: csv::Error| Cause::Damaged(error.to_string()).of(path);
        let file = File::open(path).map_err(|error| Cause::from(error).of(path))?;
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file.take(limit));
        header = reader.headers().map_err(damaged)?.clone();
        if header.is_empty() {
            return Err(Cause::Empty.of(path));
        }
        for (index, record) in reader.records().enumerate() {
            records.push(record.map_err(damaged)?);
            source_rows.push(index + 2);
        }
        if progress((done + 1) as f32 / files.len() as f32).is_break() {
            return Err(ReadError::Stopped);
        }
    }
    let typed = header.iter().enumerate().map(|(index, name)| {
        column(name, records.iter().map(|record| record.get(index).filter(|cell| !cell.is_empty())).collect())
    });
    let (about, columns): (Vec<_>, _) = typed.unzip();
    let look = Look {
        rows: records.len(),
        exact: true,
        summary: format!("{} rows · {} columns", records.len(), about.len()),
        first_rows: records.iter().take(10).map(|record| record.iter().map(String::from).collect()).collect(),
        columns: about,
        ..Look::default()
    };
    Ok(Table { look, columns, source_rows })
}

fn column(name: &str, cells: Vec<Option<&str>>) -> (Column, ArrayRef) {
    let about = Column {
        name: name.to_owned(),
        blanks: cells.iter().filter(|cell| cell.is_none()).count(),
        distinct: cells.iter().flatten().collect::<BTreeSet<_>>().len(),
        ..Column::default()
    };
    match cells.iter().map(|cell| cell.map(str::parse).transpose()).collect::<Result<Float64Array, _>>() {
        Ok(numbers) => {
            (Column { kind: Kind::Number, sum: Some(numbers.iter().flatten().sum()), ..about }, Arc::new(numbers))
        }
        Err(_) => (about, Arc::new(StringArray::from(cells))),
    }
}
