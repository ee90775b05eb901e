//! A user's file as one typed table, with its profile, its open checks and what was set aside.
//!
//! Every file takes the same road. `source` turns it into a `grid` of cells as written; `layout` finds the
//! table among them; `stack` joins several; `column` decides each column's rule from what `value` makes of
//! its cells. `notes` gathers the ledger and the questions on the way.

mod assemble;
mod column;
mod distribution;
mod error;
mod grid;
mod layout;
mod limits;
mod look;
mod notes;
mod origins;
mod source;
mod stack;
mod stage;
mod store;
mod table;
mod value;
mod wording;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use assemble::assemble;
pub use error::{Cause, ReadError};
pub use look::*;
use notes::Notes;
pub use notes::is_correction;
use stage::Stage;
pub use table::Table;
pub use value::naming::are_periods;

/// Raised whenever the same file and answers could give a different table.
pub const READER_VERSION: u32 = 4;

/// The sheet that stacks a workbook's matching sheets.
pub const ALL_SHEETS: &str = "All of them";

/// Hears the fraction done, from any thread, and may stop the read.
pub type Progress<'a> = &'a (dyn Fn(f32) -> ControlFlow<()> + Sync);

/// Reads the files whole. Several are stacked by their columns' names.
pub fn read(files: &[PathBuf], reading: &Reading, progress: Progress) -> Result<Table, ReadError> {
    const SOURCES: f32 = 0.7;
    let first = files.first().ok_or_else(|| Cause::Empty.of(Path::new("The choice of files")))?;
    let mut notes = Notes::new(&reading.answers).map_err(|cause| cause.of(first))?;
    let (stage, mut sources) = (Stage::new(progress), Vec::new());
    for (index, file) in files.iter().enumerate() {
        let stage = stage.between(0.0, SOURCES).step(index, files.len());
        let source = source::read(file, reading.sheet.as_deref(), &mut notes, stage).map_err(|halt| halt.of(file))?;
        sources.push((file.as_path(), source));
    }
    assemble(sources, notes, stage.between(SOURCES, 1.0))
}

/// A provisional look at the start of a big text file, with its row count estimated. `None` for any other file.
pub fn glance(file: &Path, reading: &Reading) -> Result<Option<Look>, ReadError> {
    let mut notes = Notes::new(&reading.answers).map_err(|cause| cause.of(file))?;
    let stage = Stage::new(&|_| ControlFlow::Continue(()));
    let source = source::glance(file, &mut notes, stage).map_err(|halt| halt.of(file))?;
    // The rest of the file may settle what its start leaves open, or mend what seems wrong with it.
    let table = source.and_then(|source| assemble(vec![(file, source)], notes, stage).ok());
    Ok(table.map(|table| Look { changes: Vec::new(), checks: Vec::new(), ..table.look().clone() }))
}
