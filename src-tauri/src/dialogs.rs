//! The system's file dialogs. They are opened here, so that the page needs no permission to write files.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use tauri::WebviewWindow;
use tauri::async_runtime::spawn_blocking;
use tauri_plugin_dialog::DialogExt;
use workings_guide::Problem;

use crate::commands::failed;

/// Every file is offered: the reader goes by content, and says so when a file is not data.
#[tauri::command]
pub async fn choose_files(window: WebviewWindow) -> Result<Vec<PathBuf>, Problem> {
    let dialog = window.dialog().file().set_parent(&window).set_title("Choose your data");
    let chosen = spawn_blocking(|| dialog.blocking_pick_files()).await.map_err(failed)?;
    chosen.into_iter().flatten().map(|file| file.into_path().map_err(failed)).collect()
}

/// Where to save a file, with `name` as the suggestion.
#[tauri::command]
pub async fn choose_place(window: WebviewWindow, name: String) -> Result<Option<PathBuf>, Problem> {
    let dialog = window.dialog().file().set_parent(&window).set_title("Save as").set_file_name(&name);
    let chosen = spawn_blocking(|| dialog.blocking_save_file()).await.map_err(failed)?;
    chosen.map(|file| file.into_path().map_err(failed)).transpose()
}

#[tauri::command]
pub async fn save_file(window: WebviewWindow, name: String, bytes: Vec<u8>) -> Result<Option<PathBuf>, Problem> {
    let Some(path) = choose_place(window, name).await? else { return Ok(None) };
    std::fs::write(&path, bytes).map_err(|cause| not_saved(&path, cause))?;
    Ok(Some(path))
}

pub fn not_saved(path: &Path, cause: impl Display) -> Problem {
    failed(format!("{} could not be saved: {cause}", path.display()))
}
