//! Keeps other processes from changing a folder. The system releases the lock if this one dies.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::layout::LOCK;
use crate::error::{Error, OnFile, Result};
use crate::locked;

/// Long enough for another process that is only opening the folder.
const PATIENCE: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_millis(20);

pub type Lock = Arc<File>;

#[derive(Default)]
pub struct Locker(Mutex<Weak<File>>);

impl Locker {
    /// Shared with this process's other holders, so that an analyst may keep one trial while it makes another.
    pub fn share(&self, dir: &Path) -> Result<Lock> {
        let mut held = locked(&self.0);
        let lock = held.upgrade().map_or_else(|| acquire(dir, PATIENCE), Ok)?;
        *held = Arc::downgrade(&lock);
        Ok(lock)
    }

    /// Does the work if nobody holds the lock, here or elsewhere, and the folder can be written.
    pub fn if_idle(&self, dir: &Path, work: impl FnOnce()) {
        let held = locked(&self.0);
        if held.strong_count() == 0
            && let Ok(_lock) = acquire(dir, Duration::ZERO)
        {
            work();
        }
    }
}

fn acquire(dir: &Path, patience: Duration) -> Result<Lock> {
    let file = File::options().create(true).append(true).open(dir.join(LOCK)).writing(dir)?;
    let began = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if began.elapsed() < patience => std::thread::sleep(RETRY),
            Err(TryLockError::WouldBlock) => return Err(Error::Busy),
            locked => return locked.writing(dir).map(|()| Arc::new(file)),
        }
    }
}
