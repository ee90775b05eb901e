use tauri_build::{AppManifest, Attributes};

fn main() {
    // Naming the commands puts them under `capabilities/`, like Tauri's own.
    let manifest = AppManifest::new().commands(&["send"]);
    tauri_build::try_build(Attributes::new().app_manifest(manifest)).expect("the Tauri configuration is valid");
}
