//! A user's file as one typed table, with its profile, its open checks and what was set aside.

mod error;
mod look;
mod plain;
mod table;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use error::{Cause, ReadError};
pub use look::*;
pub use table::Table;

/// Raised whenever the same file and answers could give a different table.
pub const READER_VERSION: u32 = 1;

/// The sheet that stacks a workbook's matching sheets.
pub const ALL_SHEETS: &str = "All of them";

/// Hears the fraction done, from any thread, and may stop the read.
pub type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// Reads the files whole. Several are stacked, and must have the same columns.
pub fn read(files: &[PathBuf], reading: &Reading, progress: Progress) -> Result<Table, ReadError> {
    plain::read(files, reading, progress, u64::MAX)
}

/// A provisional look at the start of a big text file. `None` for any other file.
pub fn glance(file: &Path, reading: &Reading) -> Result<Option<Look>, ReadError> {
    const START: u64 = 1 << 18;
    if file.metadata().map_err(|error| Cause::from(error).of(file))?.len() <= START {
        return Ok(None);
    }
    let table = plain::read(&[file.to_owned()], reading, &|_| ControlFlow::Continue(()), START)?;
    Ok(Some(Look { exact: false, ..table.look().clone() }))
}
