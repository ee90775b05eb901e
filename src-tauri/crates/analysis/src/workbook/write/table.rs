//! An Arrow file as a sheet. It is read twice, a batch at a time: to choose the formats, then to write the rows.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use arrow_array::RecordBatch;
use arrow_ipc::reader::FileReader;
use rayon::prelude::*;
use rust_xlsxwriter::Workbook;
use workings_reader::Column;
use workings_sandbox::Stop;

use super::cell::{Cells, cells};
use super::format::{Shape, Unit};
use super::sheet::{MOST_CHARACTERS, start_column, write_cell};
use super::stopping::go_on;
use crate::workbook::EDITABLE_CELLS;
use crate::workbook::error::Result;

/// Excel's rows, less the heading.
const MOST_ROWS: usize = 1_048_575;
const MOST_COLUMNS: usize = 16_384;
/// More would be too small to read on one page.
const COLUMNS_A_PAGE: usize = 12;

/// Why no sheet can hold a table.
#[derive(Debug, thiserror::Error)]
pub enum Excess {
    #[error("has more than the 1,048,575 rows that fit an Excel sheet")]
    Rows,
    #[error("has more than the 16,384 columns that fit an Excel sheet")]
    Columns,
    #[error("has text in “{0}” longer than the 32,767 characters that fit an Excel cell")]
    Text(String),
}

pub struct Table<'a> {
    arrow: &'a Path,
    stop: &'a Stop,
    columns: Vec<(String, Shape)>,
    /// Counted only as far as a sheet could hold them.
    pub rows: usize,
}

impl<'a> Table<'a> {
    pub fn survey(arrow: &'a Path, look: &[Column], stop: &'a Stop) -> Result<Self> {
        let batches = batches(arrow)?;
        let column = |name: &String| {
            let unit = look.iter().find(|column| column.name == *name).map(Unit::of_column);
            (name.clone(), Shape::new(unit.unwrap_or_default()))
        };
        let columns = batches.schema().fields().iter().map(|field| column(field.name())).collect();
        let mut table = Self { arrow, stop, columns, rows: 0 };
        for batch in batches {
            let batch = batch?;
            go_on(stop)?;
            table.rows += batch.num_rows();
            if table.rows > MOST_ROWS {
                break;
            }
            table.columns.par_iter_mut().zip(&columns_of(&batch)?).for_each(|((_, shape), cells)| {
                (0..batch.num_rows()).for_each(|row| shape.see(&cells(row)));
            });
        }
        Ok(table)
    }

    pub fn excess(&self) -> Option<Excess> {
        if self.rows > MOST_ROWS {
            return Some(Excess::Rows);
        }
        if self.columns.len() > MOST_COLUMNS {
            return Some(Excess::Columns);
        }
        let (name, _) = self.columns.iter().find(|(_, shape)| shape.longest_text > MOST_CHARACTERS)?;
        Some(Excess::Text(name.clone()))
    }

    /// The table must have no excess.
    pub fn add_to(&self, book: &mut Workbook, name: &str) -> Result<()> {
        // The editor is quick only with shared strings, which a large table would have to keep in memory.
        let sheet = if self.columns.iter().map(|(_, shape)| shape.filled + 1).sum::<usize>() > EDITABLE_CELLS {
            book.add_worksheet_with_constant_memory()?
        } else {
            book.add_worksheet()
        };
        sheet.set_name(name)?.set_repeat_rows(0, 0)?;
        for ((heading, shape), column) in self.columns.iter().zip(0..) {
            start_column(sheet, column, heading, shape, true)?;
        }
        let mut sheet_row = 0;
        for batch in batches(self.arrow)? {
            let batch = batch?;
            let columns = columns_of(&batch)?;
            for row in 0..batch.num_rows() {
                go_on(self.stop)?;
                sheet_row += 1;
                for (cells, column) in columns.iter().zip(0..) {
                    write_cell(sheet, sheet_row, column, cells(row))?;
                }
            }
        }
        if self.columns.len() <= COLUMNS_A_PAGE {
            sheet.set_print_fit_to_pages(1, 0);
        }
        if let Some(last) = self.columns.len().checked_sub(1) {
            sheet.autofilter(0, 0, sheet_row, last as u16)?;
        }
        Ok(())
    }
}

pub fn batches(arrow: &Path) -> Result<FileReader<BufReader<File>>> {
    Ok(FileReader::try_new_buffered(File::open(arrow)?, None)?)
}

pub fn columns_of(batch: &RecordBatch) -> Result<Vec<Cells<'_>>> {
    batch.columns().iter().map(|array| cells(array)).collect()
}
