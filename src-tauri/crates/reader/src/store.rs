//! A table's copy on disk: an uncompressed Arrow IPC file of the user's columns, with the rest in its metadata.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::reader::FileReader;
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, Field, Schema};
use rayon::prelude::*;

use crate::table::LazyArray;
use crate::{Look, ReadError, Table};

const METADATA: &str = "workings";

impl Table {
    /// The caller makes it atomic.
    pub fn save(&self, path: &Path) -> Result<(), ReadError> {
        let columns = &self.look().columns;
        let arrays: Vec<_> = (0..columns.len()).into_par_iter().map(|index| self.column(index).clone()).collect();
        let fields =
            columns.iter().zip(&arrays).map(|(about, array)| Field::new(&about.name, array.data_type().clone(), true));
        let metadata = serde_json::to_string(&(self.look(), &self.origins)).map_err(external)?;
        let schema =
            Schema::new_with_metadata(fields.collect::<Vec<_>>(), HashMap::from([(METADATA.to_owned(), metadata)]));
        let mut writer = FileWriter::try_new_buffered(File::create(path).map_err(external)?, &schema)?;
        writer.write(&RecordBatch::try_new(Arc::new(schema), arrays)?)?;
        Ok(writer.finish()?)
    }

    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let mut reader = FileReader::try_new_buffered(File::open(path).map_err(external)?, None)?;
        let schema = reader.schema();
        let metadata = schema.metadata().get(METADATA).map_or("", |metadata| metadata.as_str());
        let (look, origins): (Look, _) = serde_json::from_str(metadata).map_err(external)?;
        let whole = |batch: &RecordBatch| (batch.num_rows(), batch.num_columns()) == (look.rows, look.columns.len());
        let batch = reader.next().transpose()?.filter(whole).ok_or(ArrowError::IpcError("rows are missing".into()))?;
        let ready = |array: ArrayRef| LazyArray::new(Box::new(|| array));
        Ok(Self::new(look, batch.columns().iter().cloned().map(ready).collect(), origins))
    }
}

fn external(error: impl std::error::Error + Send + Sync + 'static) -> ArrowError {
    ArrowError::from_external_error(Box::new(error))
}
