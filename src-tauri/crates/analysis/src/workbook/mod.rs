//! `results.xlsx`: the one place that writes it.

mod error;
mod write;

pub use error::WorkbookError;
pub use write::{Results, write, write_table};

/// Higher deflate levels take several times as long, for a slightly smaller file.
const COMPRESSION: u8 = 2;

/// A sheet with more cells than this is too large for the editor.
const EDITABLE_CELLS: usize = 250_000;
