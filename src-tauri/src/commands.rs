//! What the page may call.

use std::fmt::Display;
use std::sync::Arc;

use tauri::State;
use tauri::async_runtime::spawn_blocking;
use tauri::ipc::Channel;
use workings_guide::{Command, Event, Guide, Problem, ProblemCode, Reply};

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

pub fn failed(cause: impl Display) -> Problem {
    Problem { code: ProblemCode::Failed, message: cause.to_string() }
}
