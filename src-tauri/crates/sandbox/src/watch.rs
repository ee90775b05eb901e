//! Holds a worker to its memory and scratch limits for its whole life, since a script's threads can go on between
//! requests.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use crate::process::Process;
use crate::{Limits, SandboxError, TICK, lock, platform};

/// Added for each file, so that a flood of empty ones ends too.
const BYTES_PER_FILE: u64 = 100_000;

pub(crate) struct Watched {
    pub process: Process,
    pub limits: Limits,
    /// Why the watch ended the process, if it did.
    pub breach: Option<SandboxError>,
}

/// The watch lasts until the process ends.
pub(crate) fn watch(process: Process, limits: Limits, scratch: PathBuf) -> Arc<Mutex<Watched>> {
    let id = process.id();
    let watched = Arc::new(Mutex::new(Watched { process, limits, breach: None }));
    let shared = Arc::clone(&watched);
    thread::spawn(move || {
        loop {
            thread::sleep(TICK * 5);
            let (memory, files) = (platform::memory_in_use(id), size_of_folder(&scratch));
            let Watched { process, limits, breach } = &mut *lock(&shared);
            if process.status().is_some() {
                return;
            }
            if memory.is_some_and(|bytes| bytes > limits.memory) {
                *breach = Some(SandboxError::MemoryLimit(limits.memory));
            } else if !files.is_ok_and(|bytes| bytes <= limits.scratch) {
                // A folder that cannot be measured could hide any amount.
                *breach = Some(SandboxError::ScratchLimit(limits.scratch));
            }
            if breach.is_some() {
                return process.end();
            }
        }
    });
    watched
}

fn size_of_folder(folder: &Path) -> io::Result<u64> {
    fs::read_dir(folder)?.try_fold(0, |total: u64, entry| {
        let entry = entry?;
        let size =
            entry.metadata().and_then(|it| if it.is_dir() { size_of_folder(&entry.path()) } else { Ok(it.len()) });
        match size {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(total),
            size => Ok(total.saturating_add(size?).saturating_add(BYTES_PER_FILE)),
        }
    })
}
