//! A worker's own folder: `tables/`, which it may read, and `scratch/`, which it may write.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::error::{Result, SandboxError, failed_to};

/// A folder younger than this may be about to take its lock.
const SETTLED: Duration = Duration::from_secs(60);

pub(crate) struct Job {
    /// Held for the job's life, which tells its folder from one that a killed app left behind.
    _lock: File,
    folder: TempDir,
    tables_lent: usize,
}

impl Job {
    pub fn create(app_dir: &Path) -> Result<Self> {
        let jobs = app_dir.join("jobs");
        Self::create_in(&jobs).map_err(failed_to("make a folder in", &jobs))
    }

    fn create_in(jobs: &Path) -> io::Result<Self> {
        fs::create_dir_all(jobs)?;
        sweep(jobs)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("job-").tempdir_in(jobs)?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock()?;
        let job = Self { _lock: lock, folder, tables_lent: 0 };
        fs::create_dir(job.tables())?;
        fs::create_dir(job.scratch())?;
        Ok(job)
    }

    pub fn tables(&self) -> PathBuf {
        self.folder.path().join("tables")
    }

    pub fn scratch(&self) -> PathBuf {
        self.folder.path().join("scratch")
    }

    /// Returns the table's path in `tables/`, and its size.
    pub fn lend(&mut self, table: &Path) -> io::Result<(PathBuf, u64)> {
        let table = table.canonicalize()?;
        self.tables_lent += 1;
        let lent =
            self.tables().join(self.tables_lent.to_string()).with_extension(table.extension().unwrap_or_default());
        // A link costs nothing, but cannot cross disks.
        if fs::hard_link(&table, &lent).is_err() {
            fs::copy(&table, &lent)?;
        }
        Ok((lent, table.metadata()?.len()))
    }

    /// The app is not confined, so it must not follow the script's links, nor wait on its pipes.
    fn plain_output(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch().join(name);
        let is_plain = Path::new(name).file_name() == Some(name.as_ref())
            && path.symlink_metadata().map_err(failed_to("read", &path))?.is_file();
        if is_plain { Ok(path) } else { Err(SandboxError::NotAPlainFile(name.to_owned())) }
    }

    /// Only once the script has ended, or it could go on writing to the file in its new place.
    pub fn move_output(&self, name: &str, to: &Path) -> Result<()> {
        let path = self.plain_output(name)?;
        // A rename cannot cross disks.
        fs::rename(&path, to).or_else(|_| fs::copy(&path, to).map(drop)).map_err(failed_to("write", to))
    }

    pub fn open_output(&self, name: &str) -> Result<File> {
        let path = self.plain_output(name)?;
        let mut options = File::options();
        // The script may still be running, and swap the file after it was found to be plain.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW | libc::O_NONBLOCK);
        options.read(true).open(&path).map_err(failed_to("read", &path))
    }
}

/// Removes the folders of jobs whose app was killed. One that will not go is tried again next time.
fn sweep(jobs: &Path) -> io::Result<()> {
    for entry in fs::read_dir(jobs)?.flatten() {
        let age = entry.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
        let in_use = || File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        if age.is_some_and(|age| age > SETTLED) && !in_use() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}
