use std::cell::RefCell;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::thread;

use tempfile::TempDir;

use super::*;
use crate::SandboxError;
use crate::environment::Environment;

const MAKE_WHEEL: &str = "
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], 'w') as wheel:
    wheel.writestr('tiny.py', 'ANSWER = 42')
    wheel.writestr('tiny-1.dist-info/METADATA', 'Metadata-Version: 2.1\\nName: tiny\\nVersion: 1\\n')
    wheel.writestr('tiny-1.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n')
    wheel.writestr('tiny-1.dist-info/RECORD', '')";

fn real_python() -> PathBuf {
    value(&mut worker(), "os.path.realpath(sys.executable)").as_str().unwrap().into()
}

/// A real set-up of one small local package, which takes moments and no network.
fn tiny_setup() -> (TempDir, Setup) {
    let dir = temp_dir();
    let wheel = dir.path().join("tiny-1-py3-none-any.whl");
    assert!(Command::new(real_python()).args(["-c", MAKE_WHEEL]).arg(&wheel).status().unwrap().success());
    let requirements = format!("tiny @ file://{}", wheel.display().to_string().replace(' ', "%20")).leak();
    let setup = Setup { requirements, ..Setup::new(&dir.path().join("an app’s folder")) };
    (dir, setup)
}

fn ensure(setup: &Setup) -> Result<Environment> {
    setup.ensure(&Stop::default(), &|_, _| {})
}

#[track_caller]
fn assert_works(setup: &Setup) {
    let mut worker = Worker::start(ensure(setup).unwrap(), &app_dir(), &DRIVER, Limits::default()).unwrap();
    assert_eq!(value(&mut worker, "import tiny; tiny.ANSWER"), 42);
}

#[test]
fn python_alone_is_enough() {
    let (dir, mut setup) = tiny_setup();
    symlink(real_python(), dir.path().join("python3")).unwrap();
    setup.program_folders = vec![dir.path().to_owned()];
    assert_works(&setup);
}

#[test]
fn two_set_ups_at_once_install_once() {
    let (_dir, setup) = tiny_setup();
    let installed = || {
        let said = RefCell::new(Vec::new());
        setup.ensure(&Stop::default(), &|_, done| said.borrow_mut().extend(done)).unwrap();
        said.take()
    };
    let fractions =
        thread::scope(|scope| [scope.spawn(installed), scope.spawn(installed)].map(|it| it.join().unwrap()));
    assert_eq!(fractions.concat(), [0.0, 0.1, 0.6, 1.0]);
    assert_works(&setup);
}

#[test]
fn an_interrupted_set_up_mends_itself() {
    let (_dir, setup) = tiny_setup();
    for stop_at in [0.1, 0.6, 1.0] {
        let stop = Stop::default();
        let result = setup.ensure(&stop, &|_, done| {
            if done == Some(stop_at) {
                stop.stop();
            }
        });
        assert!(matches!(result, Err(SandboxError::Stopped)));
        assert!(setup.finished().is_none());
    }
    assert_works(&setup);
}

#[test]
fn a_python_that_was_removed_or_damaged_is_set_up_afresh() {
    let (_dir, setup) = tiny_setup();
    fs::remove_file(ensure(&setup).unwrap().python()).unwrap();
    assert_works(&setup);

    // Replaced, as by an upgrade: the rules that confine it would name the old place.
    let python = ensure(&setup).unwrap().python();
    fs::remove_file(&python).and_then(|()| fs::write(&python, "")).unwrap();
    assert_works(&setup);

    // This environment has no pandas, as if it had been deleted.
    let mut worker = Worker::start(ensure(&setup).unwrap(), &app_dir(), &["-c", "import pandas"], Limits::default());
    let message = worker.as_mut().unwrap().recv(&Stop::default()).unwrap_err().to_string();
    assert!(message.contains("is damaged") && message.contains("No module named 'pandas'"), "{message}");
    assert!(setup.finished().is_none());
}

#[test]
fn a_set_up_that_cannot_work_says_why() {
    for (program, script, expected) in [
        ("other", "", "needs Python 3.11 to 3.15, but found none"),
        ("python3", "echo 3 9", "python3 is version 3.9"),
        ("python3", "exit 1", "python3 does not run"),
        ("python3", "[ $1 = -E ] && echo 3 12 && exit; echo no ensurepip; exit 1", "again.\nno ensurepip"),
        ("uv", "echo no network >&2; exit 2", "making its environment failed. It is safe to try again.\nno network"),
    ] {
        let dir = temp_dir();
        // Written by another process: a file that this one has open while a thread forks is too busy to run.
        let path = dir.path().join(program);
        Command::new("sh")
            .args(["-c", "printf '#!/bin/sh\n%s' \"$1\" > \"$0\"; chmod +x \"$0\""])
            .arg(&path)
            .arg(script)
            .status()
            .unwrap();
        let setup = Setup { program_folders: vec![dir.path().to_owned()], ..Setup::new(dir.path()) };
        let message = ensure(&setup).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
