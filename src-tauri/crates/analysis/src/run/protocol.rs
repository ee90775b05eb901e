//! Talking to the kit's worker. The messages are set out at the top of `workings/_worker.py`.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use workings_sandbox::{Stop, Worker};

use super::verify;
use crate::error::{Error, Result};
use crate::folder::manifest::Manifest;
use crate::next_file::overlap;
use crate::{Chart, Dashboard, Executed, Flaw, NamedTable, Run, ScriptError, Tick};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reply {
    Chart { chart: Box<Chart> },
    Result(Box<Outcome>),
    Files { cleaned: String, rows: String },
    Opened { variables: Vec<String> },
    Cell(Box<Executed>),
    Error(ScriptError),
}

/// What a script emitted.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Outcome {
    pub dashboard: Dashboard,
    pub ticks: Vec<Ticked>,
    /// Every change that the script made, even to no rows.
    pub change_ids: Vec<String>,
    /// Sentences in fixed words that carry no condition.
    pub unchecked_claims: Vec<String>,
    pub output: String,
}

#[derive(Deserialize)]
pub struct Ticked {
    /// Counted from 1.
    pub item: usize,
    pub tick: Tick,
    pub note: Option<String>,
}

/// Runs a script in a fresh worker, which goes on to write its bulky output.
pub fn run(script: &str, manifest: &Manifest, tables: &[NamedTable], run: &Run) -> Result<(Outcome, Worker)> {
    run.permit(script)?;
    let mut worker = run.sandbox.worker(run.stop)?;
    let (lent, off, question) = (lend(&mut worker, tables)?, &manifest.off, manifest.question());
    worker.send(&json!({ "op": "run", "script": script, "tables": lent, "off": off, "question": question }))?;
    loop {
        match receive(&mut worker, run.stop)? {
            Reply::Chart { chart } => {
                verify::chart(&chart)?;
                (run.on_chart)(*chart);
            }
            Reply::Result(outcome) => {
                verify::dashboard(&outcome.dashboard, tables.first().map_or(0, |first| first.table.look().rows))?;
                return Ok((*outcome, worker));
            }
            _ => return Err(Flaw::OutOfTurn.into()),
        }
    }
}

pub fn lend(worker: &mut Worker, tables: &[NamedTable]) -> Result<Vec<Json>> {
    let lend = |(position, table): (usize, &NamedTable)| {
        let listed = overlap::listed(table, &if position == 0 { String::new() } else { format!("-{}", table.name) });
        let names = table.table.look().columns.iter().map(|column| &column.name);
        let words: Json = names.map(|name| (name, crate::heading::in_words(name))).collect();
        Ok(json!({ "name": table.name, "path": worker.lend(&table.cached)?, "listed": listed, "words": words }))
    };
    tables.iter().enumerate().map(lend).collect()
}

pub fn receive(worker: &mut Worker, stop: &Stop) -> Result<Reply> {
    match serde_json::from_value(worker.recv(stop)?)? {
        Reply::Error(error) => Err(Error::Script(error)),
        reply => Ok(reply),
    }
}
