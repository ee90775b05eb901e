use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::environment::Setup;
use crate::error::{Result, failed_to};
use crate::{Limits, Stop, Worker, fingerprint, lock, platform};

const KIT_WORKER: [&str; 2] = ["-m", "workings._worker"];

/// The app's own data: Python, settings, allowed scripts. `WORKINGS_APP_DIR` replaces it.
pub fn app_dir() -> PathBuf {
    let chosen = std::env::var_os("WORKINGS_APP_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let dir = chosen.unwrap_or_else(|| dirs::data_local_dir().unwrap_or_default().join("Workings"));
    // Workers start in another folder.
    std::path::absolute(&dir).unwrap_or(dir)
}

/// Hands out workers. Clones share one spare.
#[derive(Clone)]
pub struct Sandbox {
    dir: PathBuf,
    limits: Limits,
    spare: Arc<Mutex<Option<Worker>>>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    /// Writes nothing and starts nothing.
    pub fn new() -> Self {
        Self::at(app_dir(), Limits::default())
    }

    /// A sandbox that keeps its Python, jobs and allowed scripts in `dir`.
    pub fn at(dir: PathBuf, limits: Limits) -> Self {
        Self { dir, limits, spare: Arc::default() }
    }

    /// Sets Python up, or waits for whoever is doing so. `progress` gets a sentence and the fraction done, and is not
    /// called if there is nothing to do.
    pub fn prepare(&self, progress: &dyn Fn(&str, Option<f32>)) -> Result<()> {
        self.prepare_until(&Stop::default(), progress)
    }

    /// As `prepare`, for a request that the user can stop.
    pub fn prepare_until(&self, stop: &Stop, progress: &dyn Fn(&str, Option<f32>)) -> Result<()> {
        Setup::new(&self.dir).ensure(stop, progress).map(drop)
    }

    /// Whether this computer can confine a script. If not, the caller runs only one that it trusts or that
    /// [`is_allowed`](Self::is_allowed).
    pub fn is_confined(&self) -> bool {
        platform::can_confine()
    }

    /// Whether the user has allowed exactly this script to run unconfined.
    pub fn is_allowed(&self, script: &str) -> bool {
        self.allowed_dir().join(fingerprint(script.as_bytes())).exists()
    }

    /// Remembered in the app's data, so that an analysis from someone else cannot bring its own permission.
    pub fn allow(&self, script: &str) -> Result<()> {
        let dir = self.allowed_dir();
        fs::create_dir_all(&dir)
            .and_then(|()| fs::write(dir.join(fingerprint(script.as_bytes())), ""))
            .map_err(failed_to("write to", &dir))
    }

    /// Starts a spare worker, which imports pandas while the caller goes on. Does nothing if there is one, or if
    /// Python is not set up. A failure is left for `worker` to meet and report.
    pub fn warm(&self) {
        let mut spare = lock(&self.spare);
        if spare.as_ref().is_none_or(Worker::has_ended) {
            let environment = Setup::new(&self.dir).finished();
            *spare = environment.and_then(|it| Worker::start(it, &self.dir, &KIT_WORKER, self.limits).ok());
        }
    }

    /// A worker that has run nothing yet: the spare, if there is one. Sets Python up if need be. Call `warm` again
    /// when another is likely to be wanted.
    pub fn worker(&self, stop: &Stop) -> Result<Worker> {
        if let Some(spare) = lock(&self.spare).take().filter(|spare| !spare.has_ended()) {
            return Ok(spare);
        }
        let environment = Setup::new(&self.dir).ensure(stop, &|_, _| {})?;
        Worker::start(environment, &self.dir, &KIT_WORKER, self.limits)
    }

    fn allowed_dir(&self) -> PathBuf {
        self.dir.join("allowed-scripts")
    }
}
