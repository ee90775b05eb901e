//! The window's types are generated from these. `UPDATE_TYPES=1` rewrites them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ts_rs::{Config, TS};
use workings_guide::{Command, Event, Problem, Reply};

fn generate(into: &Path) {
    let config = Config::new().with_out_dir(into).with_large_int("number");
    Command::export_all(&config).unwrap();
    Reply::export_all(&config).unwrap();
    Event::export_all(&config).unwrap();
    Problem::export_all(&config).unwrap();
}

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn the_window_has_the_current_types() {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/src/types");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::remove_dir_all(&committed).ok();
        generate(&committed);
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path());
    assert!(contents(&committed) == contents(fresh.path()), "run this test with UPDATE_TYPES=1");
}
