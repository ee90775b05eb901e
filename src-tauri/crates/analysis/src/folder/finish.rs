//! `results.xlsx` follows a commit, so that the card need not wait for it.

use std::path::Path;

use super::tables;
use crate::disk::layout::{self, EXPORTS, WORKBOOK};
use crate::error::{OnFile, Result};
use crate::run::evidence::Saved;
use crate::{Analysis, Run, disk, locked, workbook};

/// In a version: the hash of the workbook that was written for it.
const WRITTEN: &str = "results.xlsx.hash";

impl Analysis {
    /// Whether `results.xlsx` is there and belongs to the last run, or there has been no run.
    fn is_finished(&self) -> Result<bool> {
        let written = |number| layout::version(&self.dir, number).join(WRITTEN).exists();
        Ok(self.version()?.is_none_or(|number| written(number) && self.dir.join(WORKBOOK).exists()))
    }

    /// Writes `results.xlsx` if it is missing or belongs to an earlier run. Call it after a commit and after opening.
    /// If the cache was cleared, the script is run again for its cleaned table.
    pub fn finish(&self, run: &Run) -> Result<()> {
        let _finishing = locked(&self.finishing);
        if self.is_finished()? {
            return Ok(());
        }
        self.publish_workbook(run)?;
        self.locker.if_idle(&self.dir, || self.manifest().iter().for_each(|manifest| self.sweep(manifest)));
        Ok(())
    }

    fn publish_workbook(&self, run: &Run) -> Result<()> {
        let _lock = self.lock()?;
        let saved = self.latest()?;
        let path = self.dir.join(WORKBOOK);
        let hash = disk::replace(&path, |fresh| {
            self.write_workbook(&saved, fresh.path(), run)?;
            self.keep_what_is_the_users(fresh.path())?;
            disk::hash(fresh.path())
        })?;
        let marker = layout::version(&self.dir, saved.number).join(WRITTEN);
        std::fs::write(&marker, hash).writing(&marker)
    }

    fn write_workbook(&self, saved: &Saved, path: &Path, run: &Run) -> Result<()> {
        let tables = self.load_all(&saved.manifest, &run.until_stopped())?;
        let evidence = self.evidence(saved, &tables, run)?;
        let results = workbook::Results {
            cleaned: &evidence.cleaned,
            columns: &tables::columns(&tables),
            dashboard: &saved.dashboard,
            exports: &self.dir.join(EXPORTS),
        };
        let notice =
            workbook::write(path, &results, run.stop).map_err(|error| error.writing(&self.dir.join(WORKBOOK)))?;
        notice.into_iter().for_each(|notice| self.notice(notice));
        Ok(())
    }

    /// Carries the user's own sheets into the fresh workbook, and keeps the present one if it holds anything else.
    fn keep_what_is_the_users(&self, fresh: &Path) -> Result<()> {
        let path = self.dir.join(WORKBOOK);
        if !path.exists() {
            return Ok(());
        }
        let carried = workbook::carry_over(&path, fresh);
        let hash = disk::hash(&path)?;
        let written = |number| disk::read_text(&layout::version(&self.dir, number).join(WRITTEN)).ok().flatten();
        let unedited = layout::versions(&self.dir).into_iter().rev().filter_map(written).any(|written| written == hash);
        if !unedited || carried.is_err() {
            self.keep_edited(WORKBOOK)?;
        }
        let failed = |error| vec![format!("Any sheets of your own are only in that copy. {error}")];
        carried.unwrap_or_else(failed).into_iter().for_each(|notice| self.notice(notice));
        Ok(())
    }
}
