//! Running a script, and making its results the analysis's own.

pub mod evidence;
pub mod protocol;
pub mod remarks;
pub mod revision;
pub mod rows;
pub mod session;
mod switches;
pub mod verify;
pub mod worth;

use std::ops::ControlFlow;

use workings_sandbox::{Sandbox, Stop, Worker};

use self::protocol::{Outcome, Ticked};
use crate::disk::layout::SCRIPT;
use crate::error::{Error, Result};
use crate::folder::manifest::Manifest;
use crate::next_file::fit::{self, Misfit};
use crate::{Analysis, Chart, Dashboard, Inputs, Plan, Revision, Tick, locked};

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
    inputs: Inputs<'a>,
    script: String,
    ticks: Vec<Ticked>,
    worker: Worker,
}

impl Analysis {
    /// Runs a script on what `data/` now holds. Numbers in the saved plan's question may appear in it unflagged.
    pub fn try_script(&self, script: &str, run: &Run) -> Result<Trial<'_>> {
        self.revise(&Revision::default(), &run.until_stopped())?.try_script(script, run)
    }
}

impl<'a> Inputs<'a> {
    pub fn try_script(mut self, script: &str, run: &Run) -> Result<Trial<'a>> {
        let gone = self.check_columns(script)?;
        let (outcome, worker) = protocol::run(script, &self.proposed, &self.tables, run)?;
        let Outcome { mut dashboard, ticks, change_ids, unchecked_claims, output } = outcome;
        dashboard.caveats.extend(gone);
        self.drop_lost_switches(script, &change_ids, &mut dashboard)?;
        self.note_reading(&mut dashboard);
        self.note_files(&mut dashboard);
        self.note_earlier_data(script, &unchecked_claims, &mut dashboard);
        Ok(Trial { dashboard, output, inputs: self, script: script.into(), ticks, worker })
    }

    /// New files must have the columns that the script was written for. A script that has been edited since may do
    /// without one, and then there is a sentence to say that it has gone.
    fn check_columns(&self, script: &str) -> Result<Vec<String>> {
        let Some(last) = self.analysis.as_published(SCRIPT, &self.current)? else { return Ok(Vec::new()) };
        let mut gone = Vec::new();
        for (earlier, next) in self.current.tables.iter().zip(&self.proposed.tables).filter(|(a, b)| a.files != b.files)
        {
            let mut misfits = fit::misfits(earlier, next);
            misfits.retain(|misfit| match misfit {
                Misfit::Missing(was) | Misfit::Renamed { was, .. } if script != last => {
                    gone.push(format!("The column “{was}” is no longer in the data."));
                    false
                }
                _ => true,
            });
            fit::require(&misfits, next)?;
        }
        Ok(gone)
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
    pub fn commit(self, plan: &Plan) -> Result<usize> {
        let manifest = Manifest { plan: Some(self.ticked(plan)), restores: None, ..self.inputs.proposed };
        let version = self.inputs.analysis.commit(manifest, &self.script, &self.dashboard)?;
        *locked(&self.inputs.analysis.uncollected) = Some((version, self.worker));
        Ok(version)
    }
}
