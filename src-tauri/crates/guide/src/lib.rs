//! The guided steps and chats, as commands in and events out. The window and the CLI call only this.

mod analyses;
mod analysts;
mod chats;
mod command;
mod data;
mod guide;
mod memory;
mod problem;
mod query;
mod reading;
mod request;
mod revising;
mod settings;
mod state;
mod steps;
mod view;
mod workbook;

pub use command::*;
pub use guide::Guide;
pub use problem::{Problem, ProblemCode};
pub use query::Query;
pub use settings::{Connected, KeyKept, Preset, SettingsAction, SettingsReply, SettingsView};
pub use view::*;
pub use workbook::{WorkbookAction, WorkbookReply};
pub use workings_analysis as analysis;
pub use workings_reader as reader;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Hears a command's events, from any thread.
pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

type Result<T> = std::result::Result<T, Problem>;

/// No value behind this crate's mutexes can be left half changed, so a panic elsewhere need not spread.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
