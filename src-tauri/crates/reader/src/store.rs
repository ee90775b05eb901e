//! A table's copy on disk: an uncompressed Arrow IPC file of the user's columns, with the rest in its metadata.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::Buffer;
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{FileDecoder, read_footer_length};
use arrow_ipc::writer::FileWriter;
use arrow_ipc::{Block, root_as_footer};
use arrow_schema::{ArrowError, Field, Schema};
use bytes::Bytes;
use memmap2::Mmap;
use rayon::prelude::*;

use crate::table::LazyArray;
use crate::{Look, Progress, ReadError, Table};

const METADATA: &str = "workings";

impl Table {
    /// The caller makes it atomic.
    pub fn save(&self, path: &Path, progress: Progress) -> Result<(), ReadError> {
        let columns = &self.look().columns;
        let done = AtomicUsize::new(0);
        let array = |index| {
            let array = self.column(index).clone();
            let fraction = (done.fetch_add(1, Relaxed) + 1) as f32 / columns.len() as f32;
            progress(fraction).continue_value().map(|()| array).ok_or(ReadError::Stopped)
        };
        let arrays = (0..columns.len()).into_par_iter().map(array).collect::<Result<Vec<_>, _>>()?;
        let fields =
            columns.iter().zip(&arrays).map(|(about, array)| Field::new(&about.name, array.data_type().clone(), true));
        let metadata = serde_json::to_string(&(self.look(), &self.origins)).map_err(external)?;
        let schema =
            Schema::new_with_metadata(fields.collect::<Vec<_>>(), HashMap::from([(METADATA.to_owned(), metadata)]));
        let mut writer = FileWriter::try_new_buffered(File::create(path).map_err(external)?, &schema)?;
        writer.write(&RecordBatch::try_new(Arc::new(schema), arrays)?)?;
        Ok(writer.finish()?)
    }

    /// Maps the file, so that the table takes no memory that the system cannot take back.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path).map_err(external)?;
        // SAFETY: a saved table is replaced by renaming, and never written in place.
        let map = unsafe { Mmap::map(&file) }.map_err(external)?;
        let batch = decode(&Buffer::from(Bytes::from_owner(map)))?;
        let metadata = batch.schema_ref().metadata().get(METADATA).map_or("", |metadata| metadata.as_str());
        let (look, origins): (Look, _) = serde_json::from_str(metadata).map_err(external)?;
        if (batch.num_rows(), batch.num_columns()) != (look.rows, look.columns.len()) {
            return Err(cut_short().into());
        }
        let ready = |array: ArrayRef| LazyArray::new(Box::new(|| array));
        Ok(Self::new(look, batch.columns().iter().cloned().map(ready).collect(), origins))
    }
}

/// The file's one batch, whose arrays point into `file`.
fn decode(file: &Buffer) -> Result<RecordBatch, ArrowError> {
    let (body, &trailer) = file.split_last_chunk().ok_or_else(cut_short)?;
    let start = body.len().checked_sub(read_footer_length(trailer)?).ok_or_else(cut_short)?;
    let footer = root_as_footer(&body[start..]).map_err(|_| cut_short())?;
    let schema = try_fb_to_schema(footer.schema().ok_or_else(cut_short)?)?;
    let mut decoder = FileDecoder::new(Arc::new(schema), footer.version());
    let bytes = |block: &Block| {
        let (start, length) =
            (block.offset() as usize, (block.bodyLength() as usize).saturating_add(block.metaDataLength() as usize));
        (start.saturating_add(length) <= file.len())
            .then(|| file.slice_with_length(start, length))
            .ok_or_else(cut_short)
    };
    for block in footer.dictionaries().iter().flatten() {
        decoder.read_dictionary(block, &bytes(block)?)?;
    }
    let block = footer.recordBatches().iter().flatten().next().ok_or_else(cut_short)?;
    decoder.read_record_batch(block, &bytes(block)?)?.ok_or_else(cut_short)
}

fn cut_short() -> ArrowError {
    ArrowError::IpcError("the file is not whole".into())
}

fn external(error: impl std::error::Error + Send + Sync + 'static) -> ArrowError {
    ArrowError::from_external_error(Box::new(error))
}
