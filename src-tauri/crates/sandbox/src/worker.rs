use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use serde_json::Value;

use crate::environment::Environment;
use crate::error::{Result, SandboxError, failed_to};
use crate::job::Job;
use crate::pipes::{Meter, Tail, read_lines, write_lines};
use crate::platform::{self, Grants};
use crate::process::Process;
use crate::watch::{Watched, watch};
use crate::{Limits, Stop, TICK, lock};

/// A confined Python process. It serves any number of requests, and ends when dropped.
pub struct Worker {
    watched: Arc<Mutex<Watched>>,
    requests: Sender<String>,
    replies: Receiver<Vec<u8>>,
    errors: Tail,
    printed: Meter,
    asked_at: Instant,
    /// Before the allowance for big tables.
    base_limits: Limits,
    bytes_lent: u64,
    environment: Environment,
    job: Job,
}

impl Worker {
    /// Starts Python with `arguments`, confined to a new job folder.
    pub(crate) fn start(environment: Environment, app_dir: &Path, arguments: &[&str], limits: Limits) -> Result<Self> {
        let job = Job::create(app_dir)?;
        let grants = Grants {
            read: environment.readable().chain([job.tables()]).collect(),
            scratch: job.scratch(),
            largest_file: limits.memory.max(limits.scratch),
        };
        let python = environment.python();
        let (process, streams) = platform::confined(&python, &grants)
            .and_then(|mut command| Process::spawn(environment.isolate(&mut command, &grants.scratch).args(arguments)))
            .map_err(failed_to("start", &python))
            .map_err(|error| unless_broken(&environment, error))?;
        let printed = Meter::new(limits.output);
        Ok(Self {
            watched: watch(process, limits, job.scratch()),
            requests: write_lines(streams.stdin),
            replies: read_lines(printed.count(streams.stdout)),
            errors: Tail::of(printed.count(streams.stderr)),
            printed,
            asked_at: Instant::now(),
            base_limits: limits,
            bytes_lent: 0,
            environment,
            job,
        })
    }

    /// Lets the worker read this file, at the path returned. The file must not be rewritten in place meanwhile.
    pub fn lend(&mut self, table: &Path) -> Result<PathBuf> {
        let (lent, bytes) = self.job.lend(table).map_err(failed_to("give the script", table))?;
        self.bytes_lent += bytes;
        lock(&self.watched).limits = self.base_limits.for_tables(self.bytes_lent);
        Ok(lent)
    }

    /// Sends a request, without waiting, and starts its time and output limits.
    pub fn send(&mut self, request: &Value) -> Result<()> {
        if self.has_ended() || self.printed.is_over() {
            return Err(self.why_it_ended());
        }
        self.asked_at = Instant::now();
        self.printed.reset();
        self.requests.send(request.to_string()).map_err(|_| self.why_it_ended())
    }

    /// Waits for the next message. After any error, Stop included, the process has gone.
    pub fn recv(&mut self, stop: &Stop) -> Result<Value> {
        self.next_message(stop).inspect_err(|_| self.end())
    }

    /// Opens a plain file that the worker wrote directly in its scratch folder, never through a link.
    pub fn open_output(&self, name: &str) -> Result<File> {
        self.job.open_output(name)
    }

    /// Ends the process, and moves such a file to `to`, which spares copying a big one. Other outputs stay readable.
    pub fn move_output(&self, name: &str, to: &Path) -> Result<()> {
        self.end();
        self.job.move_output(name, to)
    }

    /// Whether the process has gone, as it may while idle.
    pub fn has_ended(&self) -> bool {
        lock(&self.watched).process.status().is_some()
    }

    fn next_message(&mut self, stop: &Stop) -> Result<Value> {
        let time = lock(&self.watched).limits.time;
        loop {
            if stop.is_stopped() {
                return Err(SandboxError::Stopped);
            }
            match self.replies.recv_timeout(TICK) {
                Ok(line) => return serde_json::from_slice(&line).map_err(SandboxError::Garbled),
                Err(RecvTimeoutError::Timeout) if !self.printed.is_over() => {}
                Err(_) => return Err(self.why_it_ended()),
            }
            if self.asked_at.elapsed() > time {
                return Err(SandboxError::TimeLimit(time));
            }
        }
    }

    fn why_it_ended(&mut self) -> SandboxError {
        if self.printed.is_over() {
            self.end();
            return SandboxError::OutputLimit(self.base_limits.output);
        }
        // A process closes its streams a moment before it exits, and its own status says more than "killed".
        let closed_at = Instant::now();
        while !self.has_ended() && closed_at.elapsed() < TICK * 50 {
            thread::sleep(TICK);
        }
        self.end();
        let mut watched = lock(&self.watched);
        if let Some(breach) = watched.breach.take() {
            return breach;
        }
        let status = watched.process.status().map_or_else(|| "no status".to_owned(), |status| status.to_string());
        drop(watched);
        unless_broken(&self.environment, SandboxError::Crashed { status, output: self.errors.take() })
    }

    fn end(&self) {
        lock(&self.watched).process.end();
    }
}

/// A script is not to blame for a failure that damage to Python explains.
fn unless_broken(environment: &Environment, error: SandboxError) -> SandboxError {
    if environment.discard_if_broken() { SandboxError::BrokenPython(Box::new(error)) } else { error }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Before the fields drop, so that nothing writes to the job's folder while it is removed.
        self.end();
    }
}
