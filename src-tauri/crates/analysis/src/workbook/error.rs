//! What can go wrong with a workbook, in the user's words.

use std::io;

pub(super) type Result<T> = std::result::Result<T, WorkbookError>;

#[derive(Debug, thiserror::Error)]
pub enum WorkbookError {
    #[error("The workbook could not be read or written: {0}")]
    Io(#[from] io::Error),
    #[error("The workbook could not be written: {0}")]
    Xlsx(#[from] rust_xlsxwriter::XlsxError),
    #[error("The table could not be read: {0}")]
    Arrow(#[from] arrow_schema::ArrowError),
    #[error("A spreadsheet cannot hold values of the type {0}. Turn that column into text or numbers.")]
    ColumnType(arrow_schema::DataType),
    #[error("The table {0}. Save it as CSV instead.")]
    DoesNotFit(super::write::Excess),
    #[error("A table can be saved as .xlsx or .csv, and “{0}” is neither.")]
    Extension(String),
}
