//! Parquet files, whose cells pass through the same rules as any other's.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{DurationMicrosecondType, TimestampMicrosecondType};
use arrow_array::{Array, ArrayRef, RecordBatch, StringArray};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::DataType;
use arrow_schema::TimeUnit::Microsecond;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use rayon::prelude::*;

use crate::error::Halt;
use crate::grid::{Block, Grid, GridBuilder};
use crate::stage::Stage;
use crate::value::{Clock, STORED};
use crate::{Cause, limits};

const BATCH_ROWS: usize = 16_384;

pub fn read(bytes: Vec<u8>, stage: Stage) -> Result<Grid, Halt> {
    let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes)).map_err(Cause::damaged)?;
    let rows = builder.metadata().file_metadata().num_rows().unsigned_abs();
    let cells = rows.saturating_mul(builder.parquet_schema().num_columns() as u64);
    limits::check_memory(cells.saturating_mul(limits::ANALYSED_CELL_BYTES as u64))?;
    let names = columns(&RecordBatch::new_empty(builder.schema().clone())).into_iter().map(|(name, _)| name).collect();

    let mut batches = builder.with_batch_size(BATCH_ROWS).build().map_err(Cause::damaged)?;
    let (mut blocks, mut done) = (Vec::new(), 0);
    loop {
        let wave = batches
            .by_ref()
            .take(rayon::current_num_threads() * 2)
            .collect::<Result<Vec<_>, _>>()
            .map_err(Cause::damaged)?;
        if wave.is_empty() {
            return Ok(Grid::new(blocks).named(Some(names)));
        }
        for (batch, written) in wave.iter().zip(wave.par_iter().map(write).collect::<Vec<_>>()) {
            for mut block in written? {
                block.numbering.shift(done);
                blocks.push(block);
            }
            done += batch.num_rows();
        }
        stage.report(done as f32 / rows as f32)?;
    }
}

fn holds_numbers(kind: &DataType) -> bool {
    if let DataType::Dictionary(_, values) = kind { values.is_numeric() } else { kind.is_numeric() }
}

/// A struct spreads over columns named by path. The row numbers that pandas saves are not the user's.
fn columns(batch: &RecordBatch) -> Vec<(String, ArrayRef)> {
    fn spread(name: String, array: &ArrayRef) -> Vec<(String, ArrayRef)> {
        let Some((fields, arrays)) = array.as_struct_opt().map(|inner| inner.flatten()) else {
            return vec![(name, array.clone())];
        };
        fields
            .iter()
            .zip(&arrays)
            .flat_map(|(field, array)| spread(format!("{name}.{}", field.name()), array))
            .collect()
    }
    let is_index = |name: &str| name.starts_with("__index_level_");
    let named = batch.schema_ref().fields().iter().zip(batch.columns());
    named
        .filter(|(field, _)| !(is_index(field.name()) && field.data_type().is_integer()))
        .flat_map(|(field, array)| spread(if is_index(field.name()) { "index" } else { field.name() }.into(), array))
        .collect()
}

fn write(batch: &RecordBatch) -> Result<Vec<Block>, Cause> {
    let arrays = columns(batch).into_iter().map(|(_, array)| plain_times(array)).collect::<Result<Vec<_>, _>>()?;
    let options = FormatOptions::default();
    let formatters = arrays.iter().map(|array| ArrayFormatter::try_new(array, &options));
    let formatters = formatters.collect::<Result<Vec<_>, _>>().map_err(Cause::damaged)?;
    let (mut grid, mut text) = (GridBuilder::default(), String::new());
    for row in 0..batch.num_rows() {
        for (column, (array, formatter)) in
            arrays.iter().zip(&formatters).enumerate().filter(|(_, (array, _))| array.is_valid(row))
        {
            text.clear();
            formatter.value(row).write(&mut text).map_err(Cause::damaged)?;
            if holds_numbers(array.data_type()) && text.contains(['.', 'e']) {
                text.insert(0, STORED);
            }
            grid.cell(column, &text)?;
        }
        grid.end_record(row + 1);
    }
    Ok(grid.finish())
}

/// Moments as the clock of their own zone showed them, and durations as hours, minutes and seconds.
fn plain_times(array: ArrayRef) -> Result<ArrayRef, Cause> {
    let cast = |to| arrow_cast::cast(&array, &to).map_err(Cause::damaged);
    let texts: StringArray = match array.data_type() {
        DataType::Timestamp(_, Some(name)) if !name.starts_with(['+', '-']) => {
            let zone = TimeZone::get(name).unwrap_or(TimeZone::UTC);
            let local =
                |micros| Timestamp::from_microsecond(micros).ok().map(|moment| zone.to_datetime(moment).to_string());
            let moments = cast(DataType::Timestamp(Microsecond, Some(name.clone())))?;
            moments.as_primitive::<TimestampMicrosecondType>().iter().map(|micros| micros.and_then(local)).collect()
        }
        DataType::Duration(_) => {
            let durations = cast(DataType::Duration(Microsecond))?;
            durations
                .as_primitive::<DurationMicrosecondType>()
                .iter()
                .map(|micros| micros.map(Clock::write_duration))
                .collect()
        }
        _ => return Ok(array),
    };
    Ok(Arc::new(texts))
}
