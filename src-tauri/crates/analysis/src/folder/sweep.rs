//! Clears away what interrupted runs and earlier data have left behind.

use std::path::Path;
use std::time::Duration;

use super::manifest::Manifest;
use crate::disk::layout::{self, DATA, EXPORTS, KEPT, RUN_CACHE, STORE, TABLE_CACHE, VERSIONS};
use crate::disk::names;
use crate::error::Result;
use crate::{Analysis, disk, locked};

/// Caches and exports are written without the lock, so a file touched more lately than this may be in use.
const ABANDONED: Duration = Duration::from_secs(60);

impl Analysis {
    /// The caller must be alone in holding the lock: an uncommitted run's data looks like litter.
    pub(crate) fn sweep(&self, manifest: &Manifest) {
        let discard = |folder: &str, is_litter: &dyn Fn(&Path, &str) -> bool| {
            // A folder that is reached through a link may hold anything.
            let folder = self.dir.join(folder);
            if folder.canonicalize().is_ok_and(|real| real != folder) {
                return;
            }
            for path in disk::entries(&folder) {
                let name = names::of(&path);
                let is_unfinished = name.starts_with(disk::UNFINISHED);
                if is_unfinished && is_abandoned(&path) || !is_unfinished && is_litter(&path, &name) {
                    disk::discard(&path);
                }
            }
        };
        for folder in ["", "analysis", DATA, EXPORTS, KEPT] {
            discard(folder, &|_, _| false);
        }
        discard(VERSIONS, &|_, name| name.ends_with(layout::PARTIAL));
        discard(RUN_CACHE, &|_, name| name.parse().ok() != manifest.version);

        let in_use: Vec<_> = manifest.tables.iter().map(|record| self.cache_path(record)).collect();
        discard(TABLE_CACHE, &|path, _| !in_use.iter().any(|used| used == path));
        locked(&self.loaded).retain(|path, _| in_use.contains(path));

        // A version that cannot be read may need any of the stored files.
        let version = |number| Manifest::load(&layout::version(&self.dir, number));
        if let Ok(versions) = layout::versions(&self.dir).into_iter().map(version).collect::<Result<Vec<_>>>() {
            discard(STORE, &|_, hash| {
                versions.iter().chain([manifest]).flat_map(Manifest::files).all(|it| it.hash != hash)
            });
        }
    }
}

fn is_abandoned(path: &Path) -> bool {
    let touched = path.metadata().and_then(|metadata| metadata.modified());
    touched.is_ok_and(|touched| touched.elapsed().is_ok_and(|idle| idle > ABANDONED))
}
