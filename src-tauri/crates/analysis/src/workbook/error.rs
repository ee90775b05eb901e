//! What can go wrong with a workbook, in the user's words.

use std::io;
use std::path::Path;

use rust_xlsxwriter::XlsxError;
use zip::result::ZipError;

use crate::Error;

pub(super) type Result<T> = std::result::Result<T, WorkbookError>;

#[derive(Debug, thiserror::Error)]
pub enum WorkbookError {
    #[error("Stopped.")]
    Stopped,
    #[error("The workbook could not be read or written: {}.", crate::error::cause(.0))]
    Io(#[from] io::Error),
    #[error("The workbook could not be written: {0}")]
    Xlsx(XlsxError),
    #[error("The table could not be read: {0}")]
    Arrow(#[from] arrow_schema::ArrowError),
    #[error("A spreadsheet cannot hold values of the type {0}. Turn that column into text or numbers.")]
    ColumnType(arrow_schema::DataType),
    #[error("The table {0}. Save it as CSV instead.")]
    DoesNotFit(super::write::Excess),
    #[error("The workbook is damaged, or protected by a password: {0}")]
    Zip(#[from] ZipError),
    #[error("The workbook is damaged: {0}")]
    Xml(#[from] quick_xml::Error),
    #[error("The workbook is damaged: it has no {0}.")]
    Missing(String),
    #[error("This workbook holds something that the editor cannot read ({0}). Open it in Excel instead.")]
    Unsupported(String),
    #[error("The workbook was changed somewhere else after it was opened here.")]
    ChangedOnDisk,
    #[error("The workbook could not be replaced ({0}). If it is open in Excel, close it there and try again.")]
    InUse(io::Error),
    #[error("The workbook has no sheet named “{0}”.")]
    NoSheet(String),
    #[error("The sheet “{0}” can be changed only in Excel.")]
    ReadOnly(String),
    #[error("There is already a sheet named “{0}”. Give yours another name.")]
    NameTaken(String),
    #[error("“{0}” is not a cell or a range, such as B2 or B2:D13.")]
    Range(String),
    #[error("That range has more than {0} cells. Take a part of it.")]
    RangeTooLarge(usize),
    #[error("The headings and columns of the Excel table “{0}” can be changed only in Excel. Undo that edit to save.")]
    TableChanged(String),
    #[error("The formula {0} would reach outside the workbook, so it can only be typed in by hand.")]
    ReachesOut(String),
    #[error("That edit could not be made: {0}")]
    Edit(String),
}

impl From<XlsxError> for WorkbookError {
    fn from(error: XlsxError) -> Self {
        match error {
            XlsxError::IoError(cause) | XlsxError::ZipError(ZipError::Io(cause)) => Self::Io(cause),
            error => Self::Xlsx(error),
        }
    }
}

impl WorkbookError {
    /// As a failure to write this file.
    pub(crate) fn writing(self, path: &Path) -> Error {
        match self {
            Self::Stopped => Error::Stopped,
            Self::Io(source) => Error::Disk { action: "write", path: path.into(), source },
            error => error.into(),
        }
    }
}
