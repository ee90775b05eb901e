//! The typed table, and its copy on disk.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_ipc::reader::FileReader;
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, Field, Schema};

use crate::{Look, ReadError};

const NOTES: &str = "workings";

/// Numbers are Float64, or Int64 if whole with no blanks. Dates are Timestamp(µs, no zone). Text is
/// Dictionary<Int32, Utf8> or Utf8. An empty column is all-null Utf8.
#[derive(Debug)]
pub struct Table {
    pub(crate) look: Look,
    pub(crate) columns: Vec<ArrayRef>,
    pub(crate) source_rows: Vec<usize>,
}

impl Table {
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The whole of `look().columns[index]`.
    pub fn column(&self, index: usize) -> &ArrayRef {
        &self.columns[index]
    }

    /// The row's number in the user's file, counted from 1 as a spreadsheet shows it.
    pub fn source_row(&self, position: usize) -> usize {
        self.source_rows[position]
    }

    /// These rows as text for display. Positions past the end are left out.
    pub fn rows(&self, positions: impl IntoIterator<Item = usize>) -> Vec<Vec<String>> {
        let cell = |column: &ArrayRef, row| match column.as_primitive_opt::<Float64Type>() {
            _ if column.is_null(row) => String::new(),
            Some(numbers) => numbers.value(row).to_string(),
            None => column.as_string::<i32>().value(row).to_owned(),
        };
        let rows = positions.into_iter().filter(|&row| row < self.look.rows);
        rows.map(|row| self.columns.iter().map(|column| cell(column, row)).collect()).collect()
    }

    /// Writes an uncompressed Arrow IPC file of the user's columns. The caller makes it atomic.
    pub fn save(&self, path: &Path) -> Result<(), ReadError> {
        let notes = serde_json::to_string(&(&self.look, &self.source_rows)).map_err(external)?;
        let named = self.look.columns.iter().zip(&self.columns);
        let fields: Vec<_> =
            named.map(|(about, cells)| Field::new(&about.name, cells.data_type().clone(), true)).collect();
        let schema = Arc::new(Schema::new_with_metadata(fields, HashMap::from([(NOTES.to_owned(), notes)])));
        let mut writer = FileWriter::try_new_buffered(File::create(path).map_err(external)?, &schema)?;
        writer.write(&RecordBatch::try_new(schema, self.columns.clone())?)?;
        Ok(writer.finish()?)
    }

    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let mut reader = FileReader::try_new_buffered(File::open(path).map_err(external)?, None)?;
        let schema = reader.schema();
        let notes = schema.metadata().get(NOTES).map_or("", |notes| notes.as_str());
        let (look, source_rows) = serde_json::from_str(notes).map_err(external)?;
        let batch = reader.next().unwrap_or_else(|| Ok(RecordBatch::new_empty(schema)))?;
        Ok(Self { look, columns: batch.columns().to_vec(), source_rows })
    }
}

fn external(error: impl std::error::Error + Send + Sync + 'static) -> ArrowError {
    ArrowError::from_external_error(Box::new(error))
}
