//! Making and opening an analysis, and its small files.

mod by_hand;
pub mod chats;
mod finish;
pub mod home;
pub mod manifest;
mod publish;
mod repair;
pub mod shape;
mod store;
mod sweep;
pub mod tables;
pub mod transcripts;
pub mod versions;

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;
use workings_reader::Table;
use workings_sandbox::Worker;

use self::manifest::Manifest;
use self::store::Store;
use crate::disk::layout::{DASHBOARD, GUIDE_STATE, PLAN, SCRIPT};
use crate::disk::lock::{Lock, Locker};
use crate::disk::names;
use crate::error::{OnFile, Refusal, Result};
use crate::{Dashboard, Plan, disk, locked};

/// An open analysis. The folder is the truth: only tables are remembered, so another process's work shows at once.
pub struct Analysis {
    pub(crate) dir: PathBuf,
    pub(crate) store: Store,
    /// Tables by their file in the cache.
    pub(crate) loaded: Mutex<HashMap<PathBuf, Arc<Table>>>,
    /// Held while `analysis.json` is read, changed and written.
    pub(crate) writing: Mutex<()>,
    /// The last committed run's worker, until its bulky output has been collected.
    pub(crate) uncollected: Mutex<Option<(usize, Worker)>>,
    /// Held while the workbook is written.
    pub(crate) finishing: Mutex<()>,
    pub(crate) locker: Locker,
    notices: Mutex<Vec<String>>,
}

impl Analysis {
    /// A new analysis in `parent`, under the nearest name that is safe and free.
    pub fn create(parent: &Path, name: &str) -> Result<Self> {
        Self::create_at(&claim(parent, name)?)
    }

    /// A new analysis in exactly this folder, which must be new or empty.
    pub fn create_at(dir: &Path) -> Result<Self> {
        fs::create_dir_all(dir).writing(dir)?;
        if disk::entries(dir).iter().any(|path| !names::is_litter(&names::of(path))) {
            return Err(Refusal::NotEmpty(dir.into()).into());
        }
        Manifest::new().save(dir)?;
        Self::at(dir)
    }

    /// Opens the folder, and mends whatever an interrupted run or a damaged file has left wrong.
    pub fn open(dir: &Path) -> Result<Self> {
        let analysis = Self::at(dir)?;
        analysis.repair()?;
        Ok(analysis)
    }

    fn at(dir: &Path) -> Result<Self> {
        let dir = dir.canonicalize().map_err(|source| Refusal::Unreadable { path: dir.into(), source })?;
        Ok(Self {
            store: Store::new(&dir),
            dir,
            loaded: Mutex::default(),
            writing: Mutex::default(),
            uncollected: Mutex::default(),
            finishing: Mutex::default(),
            locker: Locker::default(),
            notices: Mutex::default(),
        })
    }

    /// Absolute, with no links.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder's name.
    pub fn name(&self) -> String {
        names::of(&self.dir)
    }

    /// Moves the folder to the nearest name that is safe and free, and gives the analysis as it is there.
    pub fn rename(&self, name: &str) -> Result<Self> {
        if names::safe(name) == self.name() {
            return Self::open(&self.dir);
        }
        // Some systems will not move a folder in which a file is open, so the lock is only tested.
        drop(self.lock()?);
        let dir = claim(self.dir.parent().unwrap_or(&self.dir), name)?;
        fs::remove_dir(&dir).and_then(|()| fs::rename(&self.dir, &dir)).writing(&dir)?;
        Self::open(&dir)
    }

    /// The number of the last successful run.
    pub fn version(&self) -> Result<Option<usize>> {
        Ok(self.manifest()?.version)
    }

    pub fn plan(&self) -> Result<Option<Plan>> {
        Ok(self.manifest()?.plan)
    }

    pub fn save_plan(&self, plan: &Plan) -> Result<()> {
        self.amend(|manifest| {
            let earlier = manifest.plan.replace(plan.clone()).map(|plan| plan.to_markdown());
            self.refresh(PLAN, &plan.to_markdown(), earlier.as_deref())
        })
    }

    /// `analysis.py` as it stands, with any edits by hand.
    pub fn script(&self) -> Result<Option<String>> {
        disk::read_text(&self.dir.join(SCRIPT))
    }

    pub fn dashboard(&self) -> Result<Option<Dashboard>> {
        let mut dashboard = disk::read_text(&self.dir.join(DASHBOARD))?.and_then(|text| Dashboard::salvage(&text));
        if let Some(dashboard) = &mut dashboard
            && self.is_edited(DASHBOARD, &self.manifest()?)?
        {
            let caveat = format!("{DASHBOARD} was edited by hand, so these figures may not be the script's.");
            dashboard.caveats.insert(0, caveat);
        }
        Ok(dashboard)
    }

    /// Where the guided steps had got to. It holds nothing of the user's, so if it is lost they start from the default.
    pub fn guide_state<T: DeserializeOwned + Default>(&self) -> T {
        let saved = disk::read_text(&self.dir.join(GUIDE_STATE)).ok().flatten();
        saved.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn save_guide_state(&self, state: &impl Serialize) -> Result<()> {
        disk::write(&self.dir.join(GUIDE_STATE), disk::json(state))
    }

    /// What the user should be told since this was last called, such as a file that was repaired.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.notices))
    }

    pub(crate) fn notice(&self, text: String) {
        let mut notices = locked(&self.notices);
        if !notices.contains(&text) {
            notices.push(text);
        }
    }

    pub(crate) fn manifest(&self) -> Result<Manifest> {
        Manifest::load(&self.dir)
    }

    /// Saves `analysis.json` as `change` leaves it, unless that fails.
    pub(crate) fn amend<T>(&self, change: impl FnOnce(&mut Manifest) -> Result<T>) -> Result<T> {
        let (_lock, _writing) = (self.lock()?, locked(&self.writing));
        let mut manifest = self.catch_up()?;
        let result = change(&mut manifest)?;
        manifest.save(&self.dir)?;
        Ok(result)
    }

    pub(crate) fn lock(&self) -> Result<Lock> {
        self.locker.share(&self.dir)
    }

    /// The lock, and `analysis.json` as the last commit leaves it.
    pub(crate) fn lock_current(&self) -> Result<(Lock, Manifest)> {
        let (lock, _writing) = (self.lock()?, locked(&self.writing));
        Ok((lock, self.catch_up()?))
    }
}

/// Makes a new folder. Making it is the test of whether its name is free, so two processes never get the same one.
fn claim(parent: &Path, name: &str) -> Result<PathBuf> {
    fs::create_dir_all(parent).writing(parent)?;
    let name = names::safe(name);
    for dir in names::numbered(&name).map(|name| parent.join(name)) {
        match fs::create_dir(&dir) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made.writing(&dir).map(|()| dir),
        }
    }
    unreachable!("the names never run out")
}
