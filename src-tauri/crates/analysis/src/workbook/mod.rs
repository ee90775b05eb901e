//! `results.xlsx`: the one place that writes it.
//!
//! `write` makes a new workbook. From then on it may be edited here or in Excel, and may hold anything that Excel can
//! put there. So `editor` and `carry` never write one afresh: they change the parts of the `file` that they must, and
//! leave the rest as they found it.

mod area;
mod carry;
mod editor;
mod error;
mod file;
mod formulas;
mod held;
mod names;
mod write;

pub use carry::carry_over;
pub use editor::{Edit, Edited, Editor, SheetSummary, ShownCell};
pub use error::WorkbookError;
pub use write::{Results, write, write_table};

/// Higher deflate levels take several times as long, for a slightly smaller file.
const COMPRESSION: u8 = 2;

/// A sheet with more cells than this is too large for the editor.
const EDITABLE_CELLS: usize = 250_000;

/// Each sheet that a run makes is named in a document property that starts so. All other sheets are the user's.
const GENERATED_PROPERTY: &str = "Workings sheet ";
