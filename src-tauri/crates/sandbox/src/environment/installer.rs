//! The two ways to make an environment: uv, or Python's own `venv` and pip.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{python_in, step};
use crate::Stop;
use crate::error::{Result, SandboxError};

/// The versions that the pinned packages have wheels for.
const OLDEST: (u32, u32) = (3, 11);
const NEWEST: (u32, u32) = (3, 15);

pub(super) enum Installer {
    Uv(PathBuf),
    /// Holds the Python to make the environment from.
    Pip(PathBuf),
}

impl Installer {
    pub fn find(folders: &[PathBuf], stop: &Stop) -> Result<Self> {
        // The packaged uv has a name of its own, so that it displaces nobody's.
        if let Some(uv) = programs("workings-uv", folders).chain(programs("uv", folders)).next() {
            return Ok(Self::Uv(uv));
        }
        let versioned = (OLDEST.1..=NEWEST.1).rev().map(|minor| format!("python3.{minor}"));
        let names = ["python3".to_owned(), "python".to_owned()].into_iter().chain(versioned);
        let mut unfit = None;
        for python in names.flat_map(|name| programs(&name, folders)) {
            let problem = match version_of(&python, stop) {
                Some(version) if (OLDEST..=NEWEST).contains(&version) => return Ok(Self::Pip(python)),
                Some((major, minor)) => format!("is version {major}.{minor}"),
                None if stop.is_stopped() => return Err(SandboxError::Stopped),
                None => "does not run".to_owned(),
            };
            unfit.get_or_insert(format!("{} {problem}", python.display()));
        }
        Err(SandboxError::NoPython {
            wanted: format!("3.{} to 3.{}", OLDEST.1, NEWEST.1),
            found: unfit.unwrap_or_else(|| "found none on this computer".to_owned()),
        })
    }

    /// uv fetches a Python of its own if the computer has none that fits.
    pub fn create(&self, root: &Path) -> Command {
        let mut command = self.command(root);
        match self {
            Self::Uv(_) => {
                let versions = format!(">=3.{},<3.{}", OLDEST.1, NEWEST.1 + 1);
                command.args(["venv", "--quiet", "--no-project", "--python", &versions])
            }
            Self::Pip(_) => command.args(["-I", "-m", "venv"]),
        };
        command.arg(root);
        command
    }

    /// Wheels only, and only those listed: nothing is built, and nothing unpinned comes along.
    pub fn install(&self, root: &Path, requirements: &Path) -> Command {
        let mut command;
        match self {
            Self::Uv(_) => {
                command = self.command(root);
                // Links into uv's cache would share any damage with it, and setting up afresh would mend nothing.
                command.args(["pip", "install", "--link-mode", "copy", "--python"]).arg(python_in(root));
            }
            Self::Pip(_) => {
                command = Command::new(python_in(root));
                command.args([
                    "-I",
                    "-m",
                    "pip",
                    "install",
                    "--no-compile",
                    "--no-user",
                    "--disable-pip-version-check",
                ]);
            }
        }
        command.args(["--quiet", "--no-deps", "--only-binary", ":all:", "-r"]).arg(requirements);
        command
    }

    /// Runs beside the environment, where no project's own Python settings apply.
    fn command(&self, root: &Path) -> Command {
        let (Self::Uv(program) | Self::Pip(program)) = self;
        let mut command = Command::new(program);
        command.current_dir(root.parent().unwrap_or(root));
        command
    }
}

/// Where to look for uv and Python: beside the app, then on the PATH.
pub(super) fn program_folders() -> Vec<PathBuf> {
    let beside_app = std::env::current_exe().ok().and_then(|app| Some(app.parent()?.to_owned()));
    let path = std::env::var_os("PATH").unwrap_or_default();
    beside_app.into_iter().chain(std::env::split_paths(&path)).filter(|folder| folder.is_absolute()).collect()
}

fn programs<'a>(name: &str, folders: &'a [PathBuf]) -> impl Iterator<Item = PathBuf> + use<'a> {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    folders.iter().map(move |folder| folder.join(&name)).filter(|path| path.is_file())
}

fn version_of(python: &Path, stop: &Stop) -> Option<(u32, u32)> {
    let mut command = Command::new(python);
    command.args(["-E", "-c", "import sys; print('%d %d' % sys.version_info[:2])"]);
    let printed = step::run("asking Python its version", &mut command, stop).ok()?;
    let (major, minor) = printed.trim().split_once(' ')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}
