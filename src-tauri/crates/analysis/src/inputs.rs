//! What a run reads.

use workings_reader::Progress;

use crate::error::Result;
use crate::layout::DATA;
use crate::manifest::{DataFile, Manifest};
use crate::{Analysis, disk, names};

impl Analysis {
    /// Takes in the files that were replaced by hand in `data/`.
    pub(crate) fn adopt_replaced(&self, manifest: &mut Manifest, progress: Progress) -> Result<()> {
        let replaced = self.replaced(manifest)?;
        for record in &mut manifest.tables {
            let before = record.files.clone();
            for file in &mut record.files {
                if let Some((_, name)) = replaced.iter().find(|(old, _)| old == file) {
                    *file = self.store.take(&self.store.shown(name), name.clone())?;
                }
            }
            if record.files != before {
                self.read_anew(record, progress)?;
            }
        }
        Ok(())
    }

    /// Each file that `data/` no longer holds, with the name of the one in its place: the same name, or that of the
    /// only newcomer if only one file has gone.
    pub(crate) fn replaced(&self, manifest: &Manifest) -> Result<Vec<(DataFile, String)>> {
        let (mut replaced, mut gone) = (Vec::new(), Vec::new());
        for file in manifest.files() {
            match self.store.shown_hash(&file.name)? {
                Some(hash) if hash == file.hash => {}
                Some(_) => replaced.push((file.clone(), file.name.clone())),
                None => gone.push(file),
            }
        }
        if let ([gone], [newcomer]) = (gone.as_slice(), self.strangers(manifest).as_slice()) {
            replaced.push(((*gone).clone(), newcomer.clone()));
        }
        Ok(replaced)
    }

    /// The files in `data/` that no table reads, leaving out those of the system and of an open spreadsheet.
    pub(crate) fn strangers(&self, manifest: &Manifest) -> Vec<String> {
        let files = disk::entries(&self.dir.join(DATA)).into_iter().filter(|path| path.is_file());
        let is_litter = |name: &str| name.starts_with(['.', '~']) || ["Thumbs.db", "desktop.ini"].contains(&name);
        let names = files.map(|path| names::of(&path));
        names.filter(|name| !is_litter(name) && manifest.files().all(|file| file.name != *name)).collect()
    }
}
