//! The window's host: it carries commands to the guide and events back.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;

use std::sync::Arc;

use workings_guide::Guide;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Arc::new(Guide::new()))
        .invoke_handler(tauri::generate_handler![commands::send])
        .run(tauri::generate_context!())
}
