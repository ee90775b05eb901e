use std::io::read_to_string;
use std::process::Command;
use std::thread;

use crate::error::{Result, SandboxError};
use crate::pipes::Tail;
use crate::process::Process;
use crate::{Stop, TICK};

/// Runs one program of the set-up to its end, and returns what it printed.
pub(super) fn run(step: &'static str, command: &mut Command, stop: &Stop) -> Result<String> {
    let failed = |output| SandboxError::Setup { step, output };
    let (mut process, streams) = Process::spawn(command)
        .map_err(|error| failed(format!("Could not start {}: {error}", command.get_program().display())))?;
    drop(streams.stdin);
    let printed = thread::spawn(|| read_to_string(streams.stdout));
    let mut errors = Tail::of(streams.stderr);
    let status = loop {
        if stop.is_stopped() {
            return Err(SandboxError::Stopped);
        }
        match process.status() {
            Some(status) => break status,
            None => thread::sleep(TICK),
        }
    };
    let printed = printed.join().ok().and_then(|text| text.ok()).unwrap_or_default();
    if status.success() {
        return Ok(printed);
    }
    // `venv` explains itself on standard output.
    let said = [errors.take(), printed.trim().to_owned()].into_iter().find(|text| !text.is_empty());
    Err(failed(said.unwrap_or_else(|| status.to_string())))
}
