//! An analysis folder: runs its script, checks what that emitted, and keeps the results and their versions.
//!
//! A run has three steps. [`Analysis::try_script`] gives a [`Trial`] and changes nothing. [`Trial::commit`] makes it the
//! next version, and the card can go up. [`Analysis::finish`] then writes the workbook.

mod chat;
mod dashboard;
mod disk;
mod error;
mod folder;
pub mod heading;
mod next_file;
mod plan;
mod progress;
mod run;
mod salvage;
mod text;
pub mod workbook;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use chat::*;
pub use dashboard::*;
pub use error::{Error, Refusal, ScriptError};
pub use folder::Analysis;
pub use folder::chats::{Chat, FIRST_CHAT};
pub use folder::home::{Listed, home, list};
pub use folder::tables::NamedTable;
pub use folder::transcripts::{Transcript, transcripts};
pub use folder::versions::{Comparison, Version};
pub use plan::*;
pub use run::revision::{Inputs, NewData, Revision};
pub use run::rows::{Figure, Page, Place, Row, Rows};
pub use run::session::{Executed, Session, Unsaved};
pub use run::verify::Flaw;
pub use run::worth::{Moved, Worth};
pub use run::{Run, Trial};
pub use text::format;

/// What these mutexes guard is whole between statements, so a panic elsewhere need not spread.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
