//! An analysis folder: runs its script, checks what that emitted, and keeps the results and their versions.
//!
//! A run has three steps. [`Analysis::try_script`] gives a [`Trial`] and changes nothing. [`Trial::commit`] makes it the
//! next version, and the card can go up. [`Analysis::finish`] then writes the workbook.

mod chat;
mod chats;
mod dashboard;
mod disk;
mod error;
mod evidence;
mod finish;
mod folder;
pub mod format;
mod home;
mod inputs;
mod layout;
mod ledger;
mod manifest;
mod markdown;
mod names;
mod plan;
mod protocol;
mod publish;
mod repair;
mod report;
mod run;
mod salvage;
mod store;
mod tables;
mod verify;
pub mod workbook;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use chat::*;
pub use chats::{Chat, FIRST_CHAT};
pub use dashboard::*;
pub use error::{Error, Refusal, ScriptError};
pub use folder::Analysis;
pub use home::{Listed, home, list};
pub use plan::*;
pub use run::{Run, Trial};
pub use tables::NamedTable;
pub use verify::Flaw;

/// What these mutexes guard is whole between statements, so a panic elsewhere need not spread.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
