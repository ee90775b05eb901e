//! Where things are in an analysis's folder.

use std::path::{Path, PathBuf};

use super::names;
use crate::disk;

pub const MANIFEST: &str = "analysis.json";
pub const SCRIPT: &str = "analysis/analysis.py";
pub const DASHBOARD: &str = "dashboard.json";
pub const PLAN: &str = "plan.md";
pub const REPORT: &str = "report.md";
pub const WORKBOOK: &str = "results.xlsx";
pub const GUIDE_STATE: &str = "chats/guide.json";
pub const LOCK: &str = ".lock";

pub const DATA: &str = "data";
pub const CHATS: &str = "chats";
pub const EXPORTS: &str = "exports";
pub const VERSIONS: &str = "versions";
/// Ends the name of a version that is not yet committed.
pub const PARTIAL: &str = "partial";
/// One copy of each distinct data file, by its hash.
pub const STORE: &str = "versions/data";
/// Files that were edited by hand or damaged, from before they were replaced.
pub const KEPT: &str = "versions/kept";
pub const TABLE_CACHE: &str = ".cache/tables";
pub const RUN_CACHE: &str = ".cache/runs";

/// A version is laid out like the top of the folder.
pub fn version(dir: &Path, number: usize) -> PathBuf {
    dir.join(VERSIONS).join(number.to_string())
}

/// The committed versions, oldest first.
pub fn versions(dir: &Path) -> Vec<usize> {
    let entries = disk::entries(&dir.join(VERSIONS));
    let mut numbers: Vec<usize> = entries.iter().filter_map(|path| names::of(path).parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}
