//! What the user has changed in the folder since the last run.

use super::manifest::{DataFile, Manifest};
use crate::disk::layout::{self, DATA, SCRIPT};
use crate::disk::names;
use crate::error::{Refusal, Result};
use crate::text::format;
use crate::{Analysis, disk};

/// A file that `data/` no longer holds, and the name of the one in its place.
pub struct Replaced {
    pub old: DataFile,
    pub name: String,
}

impl Analysis {
    /// Why the card may no longer match the folder, a sentence for each reason.
    pub fn out_of_date(&self) -> Result<Vec<String>> {
        let manifest = self.manifest()?;
        let mut reasons = match self.replaced(&manifest) {
            Ok(replaced) => {
                let reason = |file: &Replaced| format!("data/{} has changed. Run again to use it.", file.name);
                replaced.iter().map(reason).collect()
            }
            Err(unclear) => vec![unclear.to_string()],
        };
        if self.is_corrected()? {
            reasons.push("These results are from before your correction to how the data is read.".into());
        }
        if self.is_edited(SCRIPT, &manifest)? {
            reasons.push(format!("{SCRIPT} has been edited. Run again to use it."));
        }
        Ok(reasons)
    }

    /// Whether a table is now read otherwise than for the card, as when the run after a correction was stopped.
    pub fn is_corrected(&self) -> Result<bool> {
        let now = self.manifest()?;
        let then = now.version.and_then(|number| Manifest::load(&layout::version(&self.dir, number)).ok());
        Ok(then.is_some_and(|then| then.tables.iter().zip(&now.tables).any(|(then, now)| then.reading != now.reading)))
    }

    pub(crate) fn is_edited(&self, name: &str, manifest: &Manifest) -> Result<bool> {
        let Some(published) = self.as_published(name, manifest)? else { return Ok(false) };
        Ok(disk::read_text(&self.dir.join(name))?.is_some_and(|found| found != published))
    }

    /// A file is replaced by one of the same name, or by the only newcomer if it alone has gone. One that has merely
    /// gone is still read, from the store.
    pub(crate) fn replaced(&self, manifest: &Manifest) -> Result<Vec<Replaced>> {
        let (mut replaced, mut gone) = (Vec::new(), Vec::new());
        for file in manifest.files() {
            match self.store.shown_hash(&file.name)? {
                Some(hash) if hash == file.hash => {}
                Some(_) => replaced.push(Replaced { old: file.clone(), name: file.name.clone() }),
                None => gone.push(file),
            }
        }
        match (gone.as_slice(), self.strangers(manifest).as_slice()) {
            ([], _) | (_, []) => {}
            ([old], [name]) => replaced.push(Replaced { old: (*old).clone(), name: name.clone() }),
            ([old, ..], found) => {
                return Err(Refusal::WhichFile { gone: old.name.clone(), found: format::list(found) }.into());
            }
        }
        Ok(replaced)
    }

    /// The files in `data/` that no table reads.
    pub(crate) fn strangers(&self, manifest: &Manifest) -> Vec<String> {
        let files = disk::entries(&self.dir.join(DATA)).into_iter().filter(|path| path.is_file());
        let names = files.map(|path| names::of(&path));
        names.filter(|name| !names::is_litter(name) && manifest.files().all(|file| file.name != *name)).collect()
    }
}
