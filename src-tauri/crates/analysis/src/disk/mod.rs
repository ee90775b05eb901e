//! Files that are either whole or absent.

pub mod layout;
pub mod lock;
pub mod names;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;
use workings_reader::Progress;

use crate::error::{OnFile, Result};
use crate::progress::report;

/// Begins the name of every file that is still being written.
pub const UNFINISHED: &str = ".unfinished-";

/// A file beside `path`, with its extension, that vanishes unless it is persisted.
pub fn unfinished(path: &Path) -> io::Result<NamedTempFile> {
    let (folder, name) = (path.parent().unwrap_or(path), names::of(path));
    fs::create_dir_all(folder)?;
    // Made by `File`, so that it has the user's usual permissions and not a temporary file's private ones.
    tempfile::Builder::new()
        .prefix(UNFINISHED)
        .suffix(names::split(&name).1)
        .make_in(folder, |path| File::create_new(path))
}

/// Has `fill` write a file beside `path`, which then takes its place.
pub fn replace<T>(path: &Path, fill: impl FnOnce(&mut NamedTempFile) -> Result<T>) -> Result<T> {
    let mut file = unfinished(path).writing(path)?;
    let filled = fill(&mut file)?;
    file.persist(path).writing(path)?;
    Ok(filled)
}

/// Writes a small file so that it survives a power cut.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, |file| file.write_all(contents.as_ref()).and_then(|()| file.as_file().sync_data()).writing(path))
}

pub fn copy(from: &Path, to: &Path, progress: Progress) -> Result<()> {
    let source = File::open(from).reading(from)?;
    replace(to, |file| pour(&source, file.as_file(), to, progress))
}

/// Copies a piece at a time, so that `progress` can stop it. An error names `to`.
pub fn pour(source: &File, mut file: &File, to: &Path, progress: Progress) -> Result<()> {
    const PIECE: u64 = 16 << 20;
    let (size, mut done) = (source.metadata().writing(to)?.len(), 0);
    while io::copy(&mut source.take(PIECE), &mut file).writing(to)? == PIECE {
        done += PIECE;
        report(progress, done as f32 / size.max(done) as f32)?;
    }
    Ok(())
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
