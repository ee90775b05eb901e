//! An analysis folder: runs its script, checks what that emitted, and keeps the results and their versions.
//!
//! A run has three steps. [`Analysis::try_script`] gives a [`Trial`] and changes nothing. [`Trial::commit`] makes it the
//! next version, and the card can go up. [`Analysis::finish`] then writes the workbook.

mod by_hand;
mod chat;
mod chats;
mod dashboard;
mod disk;
mod error;
mod evidence;
mod export;
mod finish;
mod folder;
pub mod format;
mod home;
mod layout;
mod lock;
mod manifest;
mod markdown;
mod names;
mod next_file;
mod plan;
mod protocol;
mod publish;
mod remarks;
mod repair;
mod report;
mod revision;
mod rows;
mod run;
mod salvage;
mod session;
mod shape;
mod store;
mod sweep;
mod switches;
mod tables;
mod verify;
mod versions;
pub mod workbook;
mod worth;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use chat::*;
pub use chats::{Chat, FIRST_CHAT};
pub use dashboard::*;
pub use error::{Error, Refusal, ScriptError};
pub use folder::Analysis;
pub use home::{Listed, home, list};
pub use plan::*;
pub use revision::{Inputs, NewData, Revision};
pub use rows::{Figure, Page, Place, Row, Rows};
pub use run::{Run, Trial};
pub use session::{Executed, Session, Unsaved};
pub use tables::NamedTable;
pub use verify::Flaw;
pub use versions::{Comparison, Version};
pub use worth::{Moved, Worth};

/// What these mutexes guard is whole between statements, so a panic elsewhere need not spread.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
