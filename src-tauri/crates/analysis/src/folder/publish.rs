//! The commit point, and the top-level files that follow from it.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use workings_reader::Progress;

use super::manifest::{DataFile, Manifest};
use crate::disk::layout::{self, DASHBOARD, KEPT, MANIFEST, PLAN, REPORT, SCRIPT};
use crate::disk::names;
use crate::error::{Error, OnFile, Result};
use crate::progress::unheard;
use crate::text::report;
use crate::{Analysis, Dashboard, Plan, disk, locked};

/// The files that each version has, besides `analysis.json`.
pub const RESULTS: [&str; 4] = [SCRIPT, PLAN, REPORT, DASHBOARD];

impl Analysis {
    /// Makes the next version. Until the rename nothing that the user sees has changed; after it, opening the folder
    /// would finish what is left.
    pub(crate) fn commit(&self, mut manifest: Manifest, script: &str, dashboard: &Dashboard) -> Result<usize> {
        let (_lock, _writing) = (self.lock()?, locked(&self.writing));
        let current = self.catch_up()?;
        let number = layout::versions(&self.dir).last().copied().max(current.version).unwrap_or(0) + 1;
        manifest.version = Some(number);
        manifest.ran = Some(Timestamp::now());

        let version = layout::version(&self.dir, number);
        let partial = version.with_extension(layout::PARTIAL);
        let files = [
            (SCRIPT, script.into()),
            (PLAN, manifest.plan.clone().unwrap_or_default().to_markdown()),
            (REPORT, report::markdown(&self.name(), dashboard)?),
            (DASHBOARD, disk::json(dashboard)),
            (MANIFEST, disk::json(&manifest)),
        ];
        disk::discard(&partial);
        files
            .iter()
            .try_for_each(|(name, contents)| disk::write(&partial.join(name), contents))
            .and_then(|()| fs::rename(&partial, &version).writing(&version))
            .inspect_err(|_| disk::discard(&partial))?;

        self.publish(number, &current).map_err(|cause| Error::Unpublished { number, cause: cause.into() })?;
        Ok(number)
    }

    /// Publishes the last commit if that was interrupted, and gives `analysis.json` as it then is. Needs the lock.
    pub(crate) fn catch_up(&self) -> Result<Manifest> {
        let manifest = self.manifest()?;
        match layout::versions(&self.dir).pop().filter(|latest| Some(*latest) > manifest.version) {
            Some(latest) => self.publish(latest, &manifest).and_then(|()| self.manifest()),
            None => Ok(manifest),
        }
    }

    /// Refreshes the top of the folder from a version. `analysis.json` goes last, so that it marks the work as done.
    fn publish(&self, number: usize, current: &Manifest) -> Result<()> {
        let version = layout::version(&self.dir, number);
        let manifest = Manifest::load(&version)?;
        self.publish_data(&manifest, current)?;
        for name in RESULTS {
            let Some(contents) = disk::read_text(&version.join(name))? else { continue };
            self.refresh(name, &contents, self.as_published(name, current)?.as_deref())?;
        }
        manifest.save(&self.dir)
    }

    /// What a top-level file holds unless it was edited by hand.
    pub(crate) fn as_published(&self, name: &str, manifest: &Manifest) -> Result<Option<String>> {
        match manifest.version {
            _ if name == PLAN => Ok(manifest.plan.as_ref().map(Plan::to_markdown)),
            Some(number) => disk::read_text(&layout::version(&self.dir, number).join(name)),
            None => Ok(None),
        }
    }

    /// Replaces a top-level file, keeping it first if it is not as `published`.
    pub(crate) fn refresh(&self, name: &str, contents: &str, published: Option<&str>) -> Result<()> {
        let path = self.dir.join(name);
        match disk::read_text(&path)? {
            Some(found) if found == contents => return Ok(()),
            Some(found) if Some(found.as_str()) != published => self.keep_edited(name)?,
            _ => {}
        }
        disk::write(&path, contents)
    }

    pub(crate) fn keep_edited(&self, name: &str) -> Result<()> {
        let kept = self.keep(name)?;
        self.notice(format!("{name} had been edited. Your copy is kept as {}.", kept.display()));
        Ok(())
    }

    /// Copies a file to among the versions, and says where. A relative path is from the top of the folder.
    pub(crate) fn keep(&self, file: impl AsRef<Path>) -> Result<PathBuf> {
        let (path, folder) = (self.dir.join(file), self.dir.join(KEPT));
        let kept = PathBuf::from(KEPT).join(names::free(&names::of(&path), |name| folder.join(name).exists()));
        disk::copy(&path, &self.dir.join(&kept), &unheard)?;
        Ok(kept)
    }

    /// Makes `data/` hold the files that a version read.
    pub(crate) fn publish_data(&self, manifest: &Manifest, current: &Manifest) -> Result<()> {
        manifest.files().try_for_each(|file| self.publish_file(file, current, &unheard))?;
        for DataFile { name, .. } in current.files().filter(|old| manifest.files().all(|new| new.name != old.name)) {
            self.preserve(name, current)?;
            disk::discard(&self.store.shown(name));
        }
        Ok(())
    }

    pub(crate) fn publish_file(&self, file: &DataFile, current: &Manifest, progress: Progress) -> Result<()> {
        if self.store.shown_hash(&file.name)?.as_ref() != Some(&file.hash) {
            self.preserve(&file.name, current)?;
            self.store.show(file, progress)?;
        }
        Ok(())
    }

    /// Sees that a file about to leave `data/` exists somewhere else.
    fn preserve(&self, name: &str, current: &Manifest) -> Result<()> {
        let Some(hash) = self.store.shown_hash(name)? else { return Ok(()) };
        let file = DataFile { name: name.into(), hash };
        if current.files().any(|known| *known == file) {
            let stored = self.store.path(&file)?;
            return fs::File::options().append(true).open(&stored).and_then(|file| file.sync_data()).writing(&stored);
        }
        let shown = format!("{}/{}", layout::DATA, names::of(&self.store.shown(name)));
        let kept = self.keep(&shown)?;
        self.notice(format!("{shown} had been put there by hand. It is kept as {}.", kept.display()));
        Ok(())
    }
}
