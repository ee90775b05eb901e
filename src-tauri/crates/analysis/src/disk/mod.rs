//! Files that are either whole or absent.

pub mod layout;
pub mod lock;
pub mod names;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use crate::error::{OnFile, Result};

/// Begins the name of every file that is still being written.
pub const UNFINISHED: &str = ".unfinished-";

/// A file beside `path`, with its extension, that vanishes unless it is persisted.
pub fn unfinished(path: &Path) -> Result<NamedTempFile> {
    let (folder, name) = (path.parent().unwrap_or(path), names::of(path));
    fs::create_dir_all(folder).writing(folder)?;
    // Made by `File`, so that it has the user's usual permissions and not a temporary file's private ones.
    tempfile::Builder::new()
        .prefix(UNFINISHED)
        .suffix(names::split(&name).1)
        .make_in(folder, |path| File::create_new(path))
        .writing(path)
}

/// Has `fill` write a file beside `path`, which then takes its place.
pub fn replace<T>(path: &Path, fill: impl FnOnce(&mut NamedTempFile) -> Result<T>) -> Result<T> {
    let mut file = unfinished(path)?;
    let filled = fill(&mut file)?;
    file.persist(path).writing(path)?;
    Ok(filled)
}

/// Writes a small file so that it survives a power cut.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| file.write_all(contents.as_ref()).and_then(|()| file.as_file().sync_data()).writing(path))
}

pub fn copy(from: &mut File, to: &Path) -> Result<()> {
    replace(to, |file| io::copy(from, file.as_file_mut()).map(drop).writing(to))
}

pub fn hash(path: &Path) -> Result<String> {
    Ok(blake3::Hasher::new().update_mmap_rayon(path).reading(path)?.finalize().to_string())
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is text") + "\n"
}

/// Text as an editor saved it, with or without a byte-order mark. `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(encoding_rs::UTF_8.decode(&read.reading(path)?).0.into_owned())),
    }
}

/// What a folder holds, in order; nothing if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Clears away what is no longer needed. If that fails it only takes up room.
pub fn discard(path: &Path) {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).ok();
}
