use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use super::installer::{Installer, program_folders};
use super::{Environment, READY, kit, python_in, step};
use crate::error::{Result, SandboxError, failed_to};
use crate::{Stop, TICK, fingerprint};

const REQUIREMENTS: &str = include_str!("../../../../../resources/requirements.txt");
const FINISH: &str = include_str!("finish.py");

type Progress<'a> = &'a dyn Fn(&str, Option<f32>);

pub(crate) struct Setup {
    /// Holds the environments and the lock.
    pub folder: PathBuf,
    pub requirements: &'static str,
    pub program_folders: Vec<PathBuf>,
}

impl Setup {
    pub fn new(app_dir: &Path) -> Self {
        Self { folder: app_dir.join("python"), requirements: REQUIREMENTS, program_folders: program_folders() }
    }

    pub fn finished(&self) -> Option<Environment> {
        Environment::open(&self.root()).filter(|environment| environment.kit().exists())
    }

    pub fn ensure(&self, stop: &Stop, progress: Progress) -> Result<Environment> {
        if let Some(environment) = self.finished() {
            return Ok(environment);
        }
        let _turn = self.wait_for_turn(stop, progress)?;
        let environment = match Environment::open(&self.root()) {
            Some(environment) => environment,
            None => self.install(stop, progress)?,
        };
        if !environment.kit().exists() {
            add_kit(&environment, stop)?;
        }
        Ok(environment)
    }

    fn root(&self) -> PathBuf {
        self.folder.join(fingerprint(self.requirements.as_bytes()))
    }

    /// One set-up at a time, across threads and processes. The system frees the lock of one that is killed.
    fn wait_for_turn(&self, stop: &Stop, progress: Progress) -> Result<File> {
        let path = self.folder.join("lock");
        let lock = fs::create_dir_all(&self.folder).and_then(|()| File::create(&path));
        let lock = lock.map_err(failed_to("write to", &self.folder))?;
        let mut told = false;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(error)) => return Err(failed_to("lock", &path)(error)),
                Err(TryLockError::WouldBlock) if stop.is_stopped() => return Err(SandboxError::Stopped),
                Err(TryLockError::WouldBlock) => thread::sleep(TICK * 5),
            }
            if !std::mem::replace(&mut told, true) {
                progress("Waiting for Python to be set up", None);
            }
        }
    }

    fn install(&self, stop: &Stop, progress: Progress) -> Result<Environment> {
        let root = self.root();
        progress("Setting up Python, which is needed only once", Some(0.0));
        let installer = Installer::find(&self.program_folders, stop)?;
        clear(&root)?;
        step::run("making its environment", &mut installer.create(&root), stop)?;

        progress("Installing pandas and the statistics libraries", Some(0.1));
        let requirements = write(&root.join("requirements.txt"), self.requirements)?;
        step::run("downloading and installing its packages", &mut installer.install(&root, &requirements), stop)?;

        progress("Compiling the libraries, so that analyses start quickly", Some(0.6));
        let finish = write(&root.join("finish.py"), FINISH)?;
        let step = "compiling its packages";
        let paths = step::run(step, Command::new(python_in(&root)).arg("-I").arg(finish), stop)?;
        write(&root.join(READY), &paths)?;
        let environment = Environment::open(&root).ok_or(SandboxError::Setup { step, output: paths })?;
        progress("Python is ready", Some(1.0));
        Ok(environment)
    }
}

fn add_kit(environment: &Environment, stop: &Stop) -> Result<()> {
    let kit = environment.kit();
    let partial = kit.with_extension("partial");
    clear(&partial)?;
    kit::unpack(&partial).map_err(failed_to("write to", &partial))?;
    let mut compile = Command::new(environment.python());
    step::run("compiling the kit", compile.args(["-I", "-m", "compileall", "-q"]).arg(&partial), stop)?;
    fs::rename(&partial, &kit).map_err(failed_to("write to", &kit))
}

/// Removes what an interrupted set-up left.
fn clear(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(failed_to("remove", folder)(error)),
        _ => Ok(()),
    }
}

fn write(path: &Path, text: &str) -> Result<PathBuf> {
    fs::write(path, text).map_err(failed_to("write", path))?;
    Ok(path.to_owned())
}
