//! What opening an analysis puts right.

use super::manifest::Manifest;
use super::publish::RESULTS;
use crate::disk::layout::{self, DASHBOARD, MANIFEST};
use crate::error::{Error, Refusal, Result};
use crate::{Analysis, disk};

impl Analysis {
    pub(crate) fn repair(&self) -> Result<()> {
        match self.manifest() {
            Err(error @ Error::Refused(Refusal::Damaged { .. } | Refusal::NotAnAnalysis(_))) => {
                self.restore_manifest(layout::versions(&self.dir).pop().ok_or(error)?)?;
            }
            manifest => drop(manifest?),
        }
        // A folder that is busy or read-only can still be looked at.
        self.locker.if_idle(&self.dir, || {
            let mended = self.catch_up().inspect(|manifest| self.sweep(manifest));
            if let Err(error) = mended.and_then(|manifest| self.restore_results(&manifest)) {
                self.notice(format!("This analysis could not be fully repaired. {error}"));
            }
        });
        Ok(())
    }

    fn restore_manifest(&self, version: usize) -> Result<()> {
        let manifest = Manifest::load(&layout::version(&self.dir, version))?;
        let _lock = self.lock()?;
        let fault = self.keep_if_present(MANIFEST)?;
        manifest.save(&self.dir)?;
        self.notice(format!("{MANIFEST} was restored from version {version}, because it {fault}."));
        Ok(())
    }

    fn restore_results(&self, manifest: &Manifest) -> Result<()> {
        for name in RESULTS {
            let Some(published) = self.as_published(name, manifest)? else { continue };
            let is_lost = if name == DASHBOARD { self.dashboard()?.is_none() } else { !self.dir.join(name).exists() };
            if is_lost {
                let fault = self.keep_if_present(name)?;
                disk::write(&self.dir.join(name), published)?;
                self.notice(format!("{name} was restored, because it {fault}."));
            }
        }
        Ok(())
    }

    /// Keeps a damaged file, and says what was wrong.
    fn keep_if_present(&self, name: &str) -> Result<String> {
        if !self.dir.join(name).exists() {
            return Ok("was missing".into());
        }
        Ok(format!("was damaged. The damaged file is kept as {}", self.keep(name)?.display()))
    }
}
