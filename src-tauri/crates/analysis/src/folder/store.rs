//! The user's files, one copy of each, by hash. Tables are read from here, so that a file in `data/` can be
//! overwritten by hand without taking an earlier version's data with it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use workings_reader::Progress;

use super::manifest::DataFile;
use crate::disk::layout::{DATA, STORE};
use crate::disk::names;
use crate::error::{OnFile, Refusal, Result};
use crate::progress::unheard;
use crate::{disk, locked};

#[derive(Debug)]
pub struct Store {
    dir: PathBuf,
    /// The hashes of the files in `data/`, so that each is hashed once for as long as it is untouched.
    hashes: Mutex<HashMap<String, (Stamp, String)>>,
}

type Stamp = (u64, SystemTime);

impl Store {
    pub fn new(analysis: &Path) -> Self {
        Self { dir: analysis.into(), hashes: Mutex::default() }
    }

    /// Copies a file in, to be known as `name`.
    pub fn take(&self, source: &Path, name: String, progress: Progress) -> Result<DataFile> {
        let original =
            open_plain(source).map_err(|error| Refusal::Unreadable { path: source.into(), source: error })?;
        let store = self.dir.join(STORE);
        let copy = disk::unfinished(&store.join("new")).writing(&store)?;
        disk::pour(&original, copy.as_file(), &store, progress)?;
        let file = DataFile { name, hash: disk::hash(copy.path())? };
        let (folder, path) = self.place(&file);
        fs::create_dir_all(&folder).writing(&folder)?;
        // The same contents under another name are linked. Nothing in the store is ever written to again.
        let twin = disk::entries(&folder).into_iter().next();
        if !path.exists() && twin.is_none_or(|twin| fs::hard_link(twin, &path).is_err()) {
            copy.persist(&path).writing(&path)?;
        }
        Ok(file)
    }

    /// The stored copy, which is taken afresh from `data/` if the store was cleared.
    pub fn path(&self, file: &DataFile) -> Result<PathBuf> {
        let (_, path) = self.place(file);
        if !path.exists() {
            if self.shown_hash(&file.name)?.as_ref() != Some(&file.hash) {
                return Err(Refusal::DataMissing(file.name.clone()).into());
            }
            self.take(&self.shown(&file.name), file.name.clone(), &unheard)?;
        }
        Ok(path)
    }

    /// The name ends the path, because the reader goes by it. `analysis.json` may come from anyone, so neither part
    /// is trusted to stay inside the folder.
    fn place(&self, file: &DataFile) -> (PathBuf, PathBuf) {
        let folder = self.dir.join(STORE).join(names::safe(&file.hash));
        let path = folder.join(names::of(Path::new(&file.name)));
        (folder, path)
    }

    /// Where the user sees a file.
    pub fn shown(&self, name: &str) -> PathBuf {
        self.dir.join(DATA).join(names::of(Path::new(name)))
    }

    /// `None` if `data/` has no such file.
    pub fn shown_hash(&self, name: &str) -> Result<Option<String>> {
        let path = self.shown(name);
        let Ok(now) = stamp(&path) else { return Ok(None) };
        let mut hashes = locked(&self.hashes);
        if hashes.get(name).is_none_or(|(then, _)| *then != now) {
            hashes.insert(name.into(), (now, disk::hash(&path)?));
        }
        Ok(hashes.get(name).map(|(_, hash)| hash.clone()))
    }

    /// Puts a stored file in `data/`, in place of whatever has its name.
    pub fn show(&self, file: &DataFile, progress: Progress) -> Result<()> {
        let (stored, shown) = (self.path(file)?, self.shown(&file.name));
        disk::copy(&stored, &shown, progress)?;
        locked(&self.hashes).insert(file.name.clone(), (stamp(&shown).reading(&shown)?, file.hash.clone()));
        Ok(())
    }
}

/// Looks before opening, since opening a pipe would wait for ever.
fn open_plain(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

fn stamp(path: &Path) -> io::Result<Stamp> {
    let metadata = path.metadata()?;
    Ok((metadata.len(), metadata.modified()?))
}
