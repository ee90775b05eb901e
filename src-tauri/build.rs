use tauri_build::{AppManifest, Attributes};

/// Naming the commands puts them under `capabilities/`, like Tauri's own.
const COMMANDS: &[&str] = &["send", "take_given_files", "choose_files", "choose_place", "save_file", "save_pdf"];

fn main() {
    let attributes = Attributes::new().app_manifest(AppManifest::new().commands(COMMANDS));
    tauri_build::try_build(attributes).expect("the Tauri configuration is valid");
}
