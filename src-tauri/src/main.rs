//! The window's host: it carries commands to the guide and events back, opens dialogs, and prints.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod dialogs;
mod pdf;

use std::sync::Arc;

use tauri::{Url, Webview};
use workings_guide::Guide;

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri::plugin::Builder::<_, ()>::new("stay").on_navigation(is_own_page).build())
        .manage(Arc::new(Guide::new()))
        .manage(commands::Given::from_command_line())
        .invoke_handler(tauri::generate_handler![
            commands::send,
            commands::take_given_files,
            dialogs::choose_files,
            dialogs::choose_place,
            dialogs::save_file,
            pdf::save_pdf,
        ])
        .run(tauri::generate_context!())
}

/// The content security policy does not cover leaving the page, as a dropped or clicked link would.
fn is_own_page(_: &Webview, url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}
