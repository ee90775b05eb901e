//! What differs between systems. Each has the same four functions:
//!
//! - `can_confine()`: whether `confined` does anything on this computer;
//! - `confined(program, grants)`: a command that runs the program with those grants and no others;
//! - `total_memory()` and `memory_in_use(process id)`, in bytes.

use std::path::PathBuf;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "unconfined.rs")]
mod system;

pub(crate) use system::*;

/// All that a confined process may touch, beyond the system's libraries.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux enforces every grant"))]
pub(crate) struct Grants {
    pub read: Vec<PathBuf>,
    pub scratch: PathBuf,
    /// Bounds a temporary file with no name, which measuring the scratch folder cannot see.
    pub largest_file: u64,
}
