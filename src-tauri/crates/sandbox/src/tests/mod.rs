//! Real confined processes. They are tests inside the crate so that they can run a small driver in place of the kit,
//! and force an old Landlock, neither of which a release build can do.

mod confinement;
mod ending;
mod limits;
mod setup;
mod workers;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use landlock::ABI;
use serde_json::{Value, json};

use crate::environment::Setup;
use crate::error::Result;
use crate::{Limits, Stop, TICK, Worker, app_dir};

thread_local! {
    pub static FORCED_ABI: Cell<Option<ABI>> = const { Cell::new(None) };
}

const DRIVER: [&str; 2] = ["-c", include_str!("driver.py")];

fn start(limits: Limits) -> Worker {
    let environment = Setup::new(&app_dir()).ensure(&Stop::default(), &|_, _| {}).unwrap();
    Worker::start(environment, &app_dir(), &DRIVER, limits).unwrap()
}

fn worker() -> Worker {
    start(Limits::default())
}

/// Runs the test with this kernel's Landlock, and with the first version, which stops the least.
fn under_each_landlock(test: impl Fn(Worker)) {
    for abi in [None, Some(ABI::V1)] {
        println!("forced Landlock version: {abi:?}");
        FORCED_ABI.set(abi);
        test(worker());
    }
}

fn ask(worker: &mut Worker, code: &str) -> Result<Value> {
    worker.send(&json!(code))?;
    worker.recv(&Stop::default())
}

/// What the code's last line evaluates to.
#[track_caller]
fn value(worker: &mut Worker, code: &str) -> Value {
    let mut reply = ask(worker, code).unwrap();
    assert!(reply.get("value").is_some(), "{code}: {reply}");
    reply["value"].take()
}

/// The system must be what refuses it: a slip in the test's own Python does not count.
#[track_caller]
fn assert_refused(worker: &mut Worker, code: &str) {
    let reply = ask(worker, code).unwrap();
    let refusals = [libc::EPERM, libc::EACCES, libc::ENOSYS, libc::EXDEV].map(|number| json!(number));
    assert!(refusals.contains(&reply["errno"]), "{code}: {reply}");
}

fn set_path(worker: &mut Worker, name: &str, path: &Path) {
    value(worker, &format!("{name} = {}", json!(path)));
}

fn scratch_of(worker: &mut Worker) -> PathBuf {
    value(worker, "os.getcwd()").as_str().unwrap().into()
}

/// On the same disk as the jobs, so that lending makes a hard link.
fn temp_dir() -> tempfile::TempDir {
    std::fs::create_dir_all(app_dir()).unwrap();
    tempfile::tempdir_in(app_dir()).unwrap()
}

/// A zombie has ended, whether or not anything has collected it.
fn is_running(id: &Value) -> bool {
    std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[track_caller]
fn wait_until(done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(TICK);
    }
}
