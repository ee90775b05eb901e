//! The app's own Python: a virtual environment with pinned packages, and the kit beside them.
//!
//! `python/<fingerprint of the pins>/` is the environment, and counts only once it holds [`READY`].
//! `kits/<fingerprint of the kit>/` inside it counts once it has that name. So whatever is interrupted is done again.

mod installer;
mod kit;
mod setup;
mod step;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) use setup::Setup;

use crate::Stop;

/// Written last. Holds, as JSON, the paths outside the environment that its interpreter reads.
const READY: &str = "ready.json";

pub(crate) struct Environment {
    root: PathBuf,
    interpreter_paths: Vec<PathBuf>,
}

impl Environment {
    /// `None` if set-up never finished, or the Python that it was made from has since been removed or replaced.
    fn open(root: &Path) -> Option<Self> {
        let interpreter_paths: Vec<PathBuf> = serde_json::from_slice(&fs::read(root.join(READY)).ok()?).ok()?;
        let python = python_in(root).canonicalize().ok()?;
        let is_the_same = interpreter_paths.iter().flat_map(fs::canonicalize).any(|path| path == python);
        is_the_same.then(|| Self { root: root.to_owned(), interpreter_paths })
    }

    pub fn python(&self) -> PathBuf {
        python_in(&self.root)
    }

    fn kit(&self) -> PathBuf {
        self.root.join("kits").join(&*kit::FINGERPRINT)
    }

    /// What Python must read to run.
    pub fn readable(&self) -> impl Iterator<Item = PathBuf> {
        self.interpreter_paths.iter().chain([&self.root]).cloned()
    }

    /// Replaces the app's environment variables, which may hold keys, with those that a script needs.
    pub fn isolate<'a>(&self, command: &'a mut Command, scratch: &Path) -> &'a mut Command {
        // More threads than this cost start-up time and memory, and gain little on tables.
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(4).to_string();
        command
            .env_clear()
            .current_dir(scratch)
            .envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, scratch)))
            .envs(["OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"].map(|name| (name, &threads)))
            // Windows cannot start Python without it.
            .envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)))
            .env("PYTHONPATH", self.kit())
            .envs([
                ("PYTHONUTF8", "1"),
                ("PYTHONDONTWRITEBYTECODE", "1"),
                ("PYTHONNOUSERSITE", "1"),
                // A file in scratch must not stand in for a module.
                ("PYTHONSAFEPATH", "1"),
                // Sets keep one order, so that a script gives the same result twice.
                ("PYTHONHASHSEED", "0"),
                // A script cannot start processes, so scikit-learn's `n_jobs` must not try to.
                ("JOBLIB_MULTIPROCESSING", "0"),
                // Its idle threads spin, which takes a core from the reader and gains nothing on small matrices.
                ("OPENBLAS_NUM_THREADS", "1"),
                // One pool for Arrow and NumPy, so that each can use what the other has freed.
                ("ARROW_DEFAULT_MEMORY_POOL", "system"),
            ])
    }

    /// After a crash: if the libraries or the kit do not load even unconfined, has the next run put them back.
    pub fn discard_if_broken(&self) -> bool {
        let loads = |code| {
            let mut command = Command::new(self.python());
            self.isolate(&mut command, &self.root).args(["-c", code]);
            step::run("checking it", &mut command, &Stop::default()).is_ok()
        };
        if loads("import pandas, pyarrow, workings._worker") {
            false
        } else if loads("import pandas, pyarrow") {
            fs::remove_dir_all(self.kit()).is_ok()
        } else {
            fs::remove_file(self.root.join(READY)).is_ok()
        }
    }
}

fn python_in(root: &Path) -> PathBuf {
    root.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}
