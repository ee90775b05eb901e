//! Talking to the kit's worker. The messages are set out at the top of `workings/_worker.py`.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use workings_sandbox::{Stop, Worker};

use crate::error::{Error, Result};
use crate::{Chart, Dashboard, Flaw, NamedTable, Run, ScriptError, Tick, verify};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reply {
    Chart { chart: Box<Chart> },
    Result(Box<Outcome>),
    Files { cleaned: String, rows: String },
    Error(ScriptError),
}

/// What a script emitted.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Outcome {
    pub dashboard: Dashboard,
    pub ticks: Vec<Ticked>,
    pub output: String,
}

#[derive(Deserialize)]
pub struct Ticked {
    /// Counted from 1.
    pub item: usize,
    pub tick: Tick,
    pub note: Option<String>,
}

pub struct Job<'a> {
    pub script: &'a str,
    pub tables: &'a [NamedTable],
    pub off: &'a BTreeSet<String>,
    pub question: Option<&'a str>,
}

impl Job<'_> {
    /// Runs the script in a fresh worker, which goes on to write its bulky output.
    pub fn run(&self, run: &Run) -> Result<(Outcome, Worker)> {
        run.permit(self.script)?;
        let mut worker = run.sandbox.worker(run.stop)?;
        let Self { script, off, question, .. } = self;
        let tables = lend(&mut worker, self.tables)?;
        worker.send(&json!({ "op": "run", "script": script, "tables": tables, "off": off, "question": question }))?;
        loop {
            match receive(&mut worker, run.stop)? {
                Reply::Chart { chart } => {
                    verify::chart(&chart)?;
                    (run.on_chart)(*chart);
                }
                Reply::Result(outcome) => return Ok((*outcome, worker)),
                _ => return Err(Flaw::OutOfTurn.into()),
            }
        }
    }
}

pub fn lend(worker: &mut Worker, tables: &[NamedTable]) -> Result<Vec<Json>> {
    tables.iter().map(|table| Ok(json!({ "name": table.name, "path": worker.lend(&table.cached)? }))).collect()
}

pub fn receive(worker: &mut Worker, stop: &Stop) -> Result<Reply> {
    match serde_json::from_value(worker.recv(stop)?)? {
        Reply::Error(error) => Err(Error::Script(error)),
        reply => Ok(reply),
    }
}
