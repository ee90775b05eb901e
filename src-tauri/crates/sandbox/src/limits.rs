use std::time::Duration;

use crate::platform;

const MB: u64 = 1_000_000;

/// Each time this much has been lent, a worker gets its time and its scratch space once more.
const LENT_PER_ALLOWANCE: u64 = 250 * MB;

/// What a worker may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// For one request, from `send`. An idle worker has no deadline.
    pub time: Duration,
    /// Not counting the lent tables where they are mapped from disk.
    pub memory: u64,
    /// All the files in the scratch folder.
    pub scratch: u64,
    /// For one request: its messages and its standard error.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        let setting = |name| std::env::var(name).ok()?.parse::<u32>().ok().map(u64::from);
        let most_of_memory = || platform::total_memory().map_or(u64::MAX, |total| total / 4 * 3);
        Self {
            time: Duration::from_secs(setting("WORKINGS_SCRIPT_SECONDS").unwrap_or(120)),
            memory: setting("WORKINGS_SCRIPT_MEMORY_MB").map_or_else(most_of_memory, |megabytes| megabytes * MB),
            scratch: 2000 * MB,
            output: 64 * MB,
        }
    }
}

impl Limits {
    /// Big tables honestly take longer, and their cleaned copies more room.
    pub(crate) fn for_tables(self, lent: u64) -> Self {
        let allowances = u32::try_from(1 + lent / LENT_PER_ALLOWANCE).unwrap_or(u32::MAX);
        Self {
            time: self.time.saturating_mul(allowances),
            scratch: self.scratch.saturating_mul(allowances.into()),
            ..self
        }
    }
}
