//! The one way that a workbook on disk is replaced: whole, and only if it is still as it was read.

use std::fs;
use std::io::Write;
use std::path::Path;

use blake3::Hash;

use crate::disk;
use crate::workbook::error::{Result, WorkbookError};

pub fn read(path: &Path) -> Result<(Vec<u8>, Hash)> {
    let bytes = fs::read(path)?;
    let hash = blake3::hash(&bytes);
    Ok((bytes, hash))
}

/// Returns the new hash.
pub fn replace(path: &Path, as_read: Hash, bytes: &[u8]) -> Result<Hash> {
    let mut partial = disk::unfinished(path)?;
    partial.write_all(bytes)?;
    partial.as_file().sync_data()?;
    // Checked last, to leave another program the least time to slip in.
    if read(path)?.1 != as_read {
        return Err(WorkbookError::ChangedOnDisk);
    }
    partial.persist(path).map_err(|failed| WorkbookError::InUse(failed.error))?;
    Ok(blake3::hash(bytes))
}
