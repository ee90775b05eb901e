//! The page's way to the guide and to the command line.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tauri::State;
use tauri::async_runtime::spawn_blocking;
use tauri::ipc::Channel;
use workings_guide::{Command, Event, Guide, Problem, Reply};

/// Runs one command off the window's thread. `None` on the channel follows the last event, since Tauri does not
/// order a channel against the reply.
#[tauri::command]
pub async fn send(
    guide: State<'_, Arc<Guide>>,
    command: Command,
    events: Channel<Option<Event>>,
) -> Result<Reply, Problem> {
    let guide = Arc::clone(&guide);
    let heard = events.clone();
    // A page that has gone hears nothing, and the work still finishes.
    let outcome = spawn_blocking(move || guide.send(command, &|event| drop(heard.send(Some(event))))).await;
    events.send(None).map_err(failed)?;
    outcome.map_err(failed)?
}

/// The files named on the command line.
pub struct Given(Mutex<Vec<PathBuf>>);

impl Given {
    pub fn from_command_line() -> Self {
        Self(Mutex::new(std::env::args_os().skip(1).map(PathBuf::from).collect()))
    }
}

/// Gives them once, so that reloading the page starts no second analysis.
#[tauri::command]
pub fn take_given_files(given: State<'_, Given>) -> Result<Vec<PathBuf>, Problem> {
    Ok(std::mem::take(&mut *given.0.lock().map_err(failed)?))
}

pub fn failed(cause: impl Display) -> Problem {
    Problem::failed(cause.to_string())
}
