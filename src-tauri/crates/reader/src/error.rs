//! Why a file was not read, in words that name the next step.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::limits;
use crate::wording::{file_name, listed, size, thousands};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input cannot be used as it is.
    #[error("{file} {cause}")]
    Refused { file: String, cause: Cause },
    /// Saving or opening a table that was already read failed.
    #[error("The stored copy of the table could not be written or opened: {0}")]
    Store(#[from] arrow_schema::ArrowError),
    #[error("Stopped.")]
    Stopped,
}

/// Each message continues a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("could not be opened: {0}.")]
    Unreadable(#[from] io::Error),
    #[error("is a folder or a device, not a file. Choose a file that holds a table.")]
    NotAFile,
    #[error("is empty. Choose a file that holds a table.")]
    Empty,
    #[error("has column names but no rows under them. Export it again with its data.")]
    NoRows,
    #[error("holds prose, not a table. Choose a spreadsheet, or a CSV file with rows and columns.")]
    Prose,
    #[error("holds no table. Choose a file with rows and columns.")]
    NoTable,
    #[error("holds no list of records. Choose a JSON file with one object for each row.")]
    NoRecords,
    #[error("is {what}, not a table. {next}")]
    OtherKind { what: &'static str, next: &'static str },
    #[error("is neither text nor a spreadsheet. Save the table as CSV UTF-8 or xlsx.")]
    Binary,
    #[error("is protected by a password. Open it in its own program and save a copy without one.")]
    Password,
    #[error("is damaged ({0}). Save or download it again.")]
    Damaged(String),
    #[error("has no sheet named “{wanted}”. {}", sheets_to_choose(.sheets))]
    NoSuchSheet { wanted: String, sheets: Vec<String> },
    #[error("has other columns than {first}: {difference}. To stack them, give the columns the same names.")]
    OtherColumns { first: String, difference: String },
    #[error("cannot be read with the answer {id}={option}. {expected}")]
    Answer { id: String, option: String, expected: String },
    #[error("has more than {} columns. Export only those that you need.", thousands(limits::COLUMNS))]
    TooWide,
    #[error(
        "has a cell of more than {}, or a row of more than {}. Look for a quote that is never closed, or leave that column out.",
        size(limits::CELL_BYTES as u64),
        size(limits::ROW_BYTES as u64)
    )]
    TooLong,
    #[error("is nested more than {} levels deep. Export it as flat records.", limits::NESTING)]
    TooDeep,
    #[error("has a sheet with cells very far from its table. Delete them, or save the workbook as xlsx.")]
    TooSparse,
    #[error("would unpack to about {}, past the limit for a packed file. Unpack it first, or export it as CSV.", size(*.bytes))]
    Unpacked { bytes: u64 },
    #[error(
        "needs about {} of memory, and this computer has {}. Export fewer rows or columns.",
        size(*.needed),
        size(*.memory)
    )]
    Memory { needed: u64, memory: u64 },
}

fn sheets_to_choose(sheets: &[String]) -> String {
    if sheets.is_empty() { "It holds one table and no sheets.".into() } else { format!("It has {}.", listed(sheets)) }
}

impl Cause {
    pub(crate) fn damaged(error: impl Display) -> Self {
        Self::Damaged(error.to_string())
    }

    pub(crate) fn of(self, file: &Path) -> ReadError {
        ReadError::Refused { file: file_name(file), cause: self }
    }
}

/// Why work on one file ended early.
#[derive(Debug)]
pub(crate) enum Halt {
    Refused(Cause),
    Stopped,
    /// Text taken for UTF-8 turned out not to be, and must be read again.
    NotUtf8,
}

impl<E: Into<Cause>> From<E> for Halt {
    fn from(cause: E) -> Self {
        Self::Refused(cause.into())
    }
}

impl Halt {
    pub fn of(self, file: &Path) -> ReadError {
        match self {
            Self::Refused(cause) => cause.of(file),
            Self::Stopped => ReadError::Stopped,
            Self::NotUtf8 => Cause::Binary.of(file),
        }
    }
}
