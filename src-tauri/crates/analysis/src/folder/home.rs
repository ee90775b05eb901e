//! The folder that holds every analysis.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::disk::layout::{CHATS, DASHBOARD, MANIFEST, VERSIONS};
use crate::disk::names;
use crate::{Dashboard, disk};

/// Where new analyses go: `Documents/Workings/Analyses`, or `Analyses` in `WORKINGS_HOME`.
pub fn home() -> PathBuf {
    let documents = || dirs::document_dir().unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join("Documents"));
    let chosen = std::env::var_os("WORKINGS_HOME").filter(|home| !home.is_empty());
    chosen.map_or_else(|| documents().join("Workings"), PathBuf::from).join("Analyses")
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub dir: PathBuf,
    pub name: String,
    pub changed: Timestamp,
    pub answer: Option<String>,
}

/// The analyses in `parent`, the last changed first. None is opened, so a damaged one is listed too.
pub fn list(parent: &Path) -> Vec<Listed> {
    let mut analyses: Vec<_> = disk::entries(parent).iter().filter_map(|dir| listed(dir)).collect();
    analyses.sort_by_key(|analysis| Reverse(analysis.changed));
    analyses
}

fn listed(dir: &Path) -> Option<Listed> {
    let modified = |path: &PathBuf| Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok();
    let saved = [dir.join(MANIFEST), dir.join(VERSIONS)].iter().find_map(modified)?;
    let changed = disk::entries(&dir.join(CHATS)).iter().filter_map(modified).fold(saved, Timestamp::max);
    let dashboard = disk::read_text(&dir.join(DASHBOARD)).ok().flatten().and_then(|text| Dashboard::salvage(&text));
    let answer = dashboard.map(|dashboard| dashboard.answer);
    Some(Listed { dir: dir.canonicalize().ok()?, name: names::of(dir), changed, answer })
}
