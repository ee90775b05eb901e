//! Running a script, and making its results the analysis's own.

use std::ops::ControlFlow;

use workings_sandbox::{Sandbox, Stop, Worker};

use crate::error::{Error, Refusal, Result};
use crate::folder::Lock;
use crate::manifest::Manifest;
use crate::protocol::{Job, Ticked};
use crate::{Analysis, Chart, Dashboard, Plan, Tick, ledger, locked, verify};

/// How to run a script.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub sandbox: &'a Sandbox,
    pub stop: &'a Stop,
    /// Hears each chart as it is computed.
    pub on_chart: &'a (dyn Fn(Chart) + Sync),
    /// The built-in analyst has just generated the script, so it may run where nothing can confine it.
    pub trusted: bool,
}

impl<'a> Run<'a> {
    /// For a script of unknown origin, whose charts nobody is waiting for.
    pub fn new(sandbox: &'a Sandbox, stop: &'a Stop) -> Self {
        Self { sandbox, stop, on_chart: &drop, trusted: false }
    }

    pub(crate) fn permit(&self, script: &str) -> Result<()> {
        let permitted = self.trusted || self.sandbox.is_confined() || self.sandbox.is_allowed(script);
        if permitted { Ok(()) } else { Err(Error::Unconfined) }
    }

    /// Lets Stop end the reading of a file.
    pub(crate) fn until_stopped(&self) -> impl Fn(f32) -> ControlFlow<()> + Sync + use<'a> {
        let stop = self.stop;
        move |_| if stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A run that has been checked but not published. Dropping it leaves the analysis as it was.
pub struct Trial<'a> {
    pub dashboard: Dashboard,
    /// What the script printed.
    pub output: String,
    analysis: &'a Analysis,
    manifest: Manifest,
    script: String,
    ticks: Vec<Ticked>,
    worker: Worker,
    _lock: Lock,
}

impl Analysis {
    /// Runs a script on what `data/` now holds. Numbers in the saved plan's question may appear in it unflagged.
    pub fn try_script(&self, script: &str, run: &Run) -> Result<Trial<'_>> {
        let lock = self.lock()?;
        let mut manifest = self.manifest()?;
        self.adopt_replaced(&mut manifest, &run.until_stopped())?;
        let tables = self.load_all(&manifest, &run.until_stopped())?;
        let rows = tables.first().ok_or(Refusal::NoData)?.table.look().rows;
        let (outcome, worker) =
            Job { script, tables: &tables, off: &manifest.off, question: manifest.question() }.run(run)?;
        let mut dashboard = outcome.dashboard;
        verify::dashboard(&dashboard, rows)?;
        ledger::add_reading(&mut dashboard, &tables);
        let (output, ticks, script) = (outcome.output, outcome.ticks, script.into());
        Ok(Trial { dashboard, output, analysis: self, manifest, script, ticks, worker, _lock: lock })
    }
}

impl Trial<'_> {
    /// The plan with the ticks that this run earned, and no others.
    pub fn ticked(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        for (item, number) in plan.items.iter_mut().zip(1..) {
            let ticked = self.ticks.iter().rfind(|ticked| ticked.item == number);
            (item.tick, item.note) = ticked.map_or((Tick::Open, None), |ticked| (ticked.tick, ticked.note.clone()));
        }
        plan
    }

    /// Publishes the run as the next version, and gives its number. [`Analysis::finish`] should follow.
    pub fn commit(mut self, plan: &Plan) -> Result<usize> {
        self.manifest.plan = Some(self.ticked(plan));
        let version = self.analysis.commit(self.manifest, &self.script, &self.dashboard)?;
        *locked(&self.analysis.uncollected) = Some((version, self.worker));
        Ok(version)
    }
}
