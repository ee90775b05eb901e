//! The app's Python environment, and a confined process that can be stopped.
//!
//! A [`Sandbox`] prepares the environment and hands out [`Worker`]s: Python processes that speak JSON Lines, read the
//! tables lent to them and write one scratch folder. This crate knows nothing of tables or of what the messages mean.

mod environment;
mod error;
mod job;
mod limits;
mod pipes;
mod platform;
mod process;
mod sandbox;
mod stop;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod watch;
mod worker;

pub use error::SandboxError;
pub use limits::Limits;
pub use sandbox::{Sandbox, app_dir};
pub use stop::Stop;
pub use worker::Worker;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How often a wait looks at Stop and at the limits.
const TICK: Duration = Duration::from_millis(10);

/// No value behind this crate's mutexes can be left half changed, so a panic elsewhere need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file name that stands for this content.
fn fingerprint(content: &[u8]) -> String {
    blake3::hash(content).to_hex()[..32].to_owned()
}
