use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;

use super::*;
use crate::SandboxError;

/// Deaf to every signal that can be ignored, and to the end of its input.
const STUBBORN: &str = "
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
print(os.getpid(), flush=True)
time.sleep(600)";

fn make_stubborn(worker: &mut Worker) -> Value {
    let id = ask(worker, STUBBORN).unwrap();
    assert!(is_running(&id));
    id
}

#[test]
fn stop_ends_a_script() {
    under_each_landlock(|mut worker| {
        let id = make_stubborn(&mut worker);
        // It is not reading, and this is more than a pipe holds.
        worker.send(&json!("#".repeat(1 << 20))).unwrap();
        let stop = Stop::default();
        let error = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(TICK * 5);
                stop.stop();
            });
            worker.recv(&stop).unwrap_err()
        });
        assert!(matches!(error, SandboxError::Stopped), "{error}");
        assert!(!is_running(&id));
    });
}

#[test]
fn dropping_a_worker_ends_it_and_removes_its_folder() {
    let mut worker = worker();
    let scratch = scratch_of(&mut worker);
    let id = make_stubborn(&mut worker);
    drop(worker);
    assert!(!is_running(&id));
    assert!(!scratch.parent().unwrap().exists());
}

#[test]
fn a_script_has_ended_before_its_output_is_moved() {
    let dir = temp_dir();
    let mut worker = worker();
    let id = value(&mut worker, "out = open('out', 'w'); out.write('rows'); out.flush(); os.getpid()");
    worker.move_output("out", &dir.path().join("kept")).unwrap();
    assert!(!is_running(&id));
    assert_eq!(std::fs::read_to_string(dir.path().join("kept")).unwrap(), "rows");
}

#[test]
fn a_worker_outlives_the_thread_that_started_it() {
    let mut worker = thread::spawn(worker).join().unwrap();
    assert_eq!(value(&mut worker, "time.sleep(0.1); 1 + 1"), 2);
}

#[test]
fn a_script_does_not_outlive_a_killed_app() {
    let (mut app, report) = start_app();
    assert!(is_running(&report["id"]));
    app.kill().unwrap();
    app.wait().unwrap();
    wait_until(|| !is_running(&report["id"]));
}

#[test]
fn a_script_sees_none_of_the_apps_variables() {
    let (mut app, report) = start_app();
    app.wait().unwrap();
    assert_eq!(report["appKey"], "sk-invented");
    let variables = report["variables"].as_object().unwrap();
    assert!(variables.contains_key("PYTHONPATH") && !variables.contains_key("PATH"));
    assert!(!report["variables"].to_string().contains("sk-invented"));
}

/// Runs `act_as_the_app` in a process of its own, with a key in its environment.
fn start_app() -> (Child, Value) {
    let mut app = Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "act_as_the_app"])
        .env("WORKINGS_API_KEY", "sk-invented")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(app.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    (app, serde_json::from_str(&line).unwrap())
}

#[test]
#[ignore = "a part played for the tests above"]
fn act_as_the_app() {
    let Ok(key) = std::env::var("WORKINGS_API_KEY") else { return };
    let mut worker = worker();
    let variables = value(&mut worker, "dict(os.environ)");
    eprintln!("{}", json!({"appKey": key, "variables": variables, "id": make_stubborn(&mut worker)}));
    std::io::stdin().read_line(&mut String::new()).unwrap();
}
