//! Why a file was not read, in words that name the next step.

use std::io;
use std::path::Path;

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
    #[error("is empty. Choose a file that holds a table.")]
    Empty,
    #[error("is damaged ({0}). Save or download it again.")]
    Damaged(String),
}

impl Cause {
    pub(crate) fn of(self, file: &Path) -> ReadError {
        let file = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy().into_owned();
        ReadError::Refused { file, cause: self }
    }
}
