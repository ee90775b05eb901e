//! A version's bulky output: its cleaned table, and the rows behind its changes and figures.
//!
//! It is kept in the cache and not in the version, since the version's script and data can always make it again.

use std::path::PathBuf;

use workings_sandbox::{Stop, Worker};

use super::protocol::{self, Outcome, Reply};
use crate::disk::layout::{self, DASHBOARD, RUN_CACHE, SCRIPT};
use crate::error::{Error, Refusal, Result};
use crate::folder::manifest::Manifest;
use crate::{Analysis, Change, Dashboard, Flaw, ListedBy, NamedTable, Run, disk, locked};

/// A committed run, as its own folder records it.
pub struct Saved {
    pub number: usize,
    pub manifest: Manifest,
    pub script: String,
    pub dashboard: Dashboard,
}

impl Saved {
    /// Runs its script again, out of sight. Only a script that has just been generated is ever trusted.
    pub fn run(&self, tables: &[NamedTable], run: &Run) -> Result<(Outcome, Worker)> {
        protocol::run(&self.script, &self.manifest, tables, &Run::new(run.sandbox, run.stop))
    }
}

pub struct Evidence {
    /// An Arrow file.
    pub cleaned: PathBuf,
    /// JSON, as the worker wrote it.
    pub rows: PathBuf,
}

impl Analysis {
    pub(crate) fn saved(&self, number: usize) -> Result<Saved> {
        let dir = layout::version(&self.dir, number);
        let text = |name| disk::read_text(&dir.join(name))?.ok_or(Error::Refused(Refusal::NoVersion(number)));
        let dashboard = Dashboard::salvage(&text(DASHBOARD)?).ok_or(Refusal::NoVersion(number))?;
        Ok(Saved { number, script: text(SCRIPT)?, manifest: Manifest::load(&dir)?, dashboard })
    }

    /// The run that the card shows.
    pub(crate) fn latest(&self) -> Result<Saved> {
        self.saved(self.version()?.ok_or(Refusal::NotRun)?)
    }

    pub(crate) fn evidence(&self, saved: &Saved, tables: &[NamedTable], run: &Run) -> Result<Evidence> {
        let dir = self.dir.join(RUN_CACHE).join(saved.number.to_string());
        let evidence = Evidence { cleaned: dir.join("cleaned.arrow"), rows: dir.join("rows.json") };
        let mut uncollected = locked(&self.uncollected);
        let waiting = uncollected.take_if(|(version, _)| *version == saved.number);
        let collected = match waiting {
            Some((_, worker)) => collect(worker, &evidence, run.stop).is_ok(),
            None => evidence.cleaned.exists() && evidence.rows.exists(),
        };
        if !collected {
            collect(replay(saved, tables, run)?, &evidence, run.stop)?;
        }
        Ok(evidence)
    }
}

fn collect(mut worker: Worker, into: &Evidence, stop: &Stop) -> Result<()> {
    let Reply::Files { cleaned, rows } = protocol::receive(&mut worker, stop)? else {
        return Err(Flaw::OutOfTurn.into());
    };
    let take = |name: &str, path| disk::replace(path, |file| Ok(worker.move_output(name, file.path())?));
    take(&cleaned, &into.cleaned)?;
    take(&rows, &into.rows)
}

fn replay(saved: &Saved, tables: &[NamedTable], run: &Run) -> Result<Worker> {
    let (outcome, worker) = saved.run(tables, run)?;
    if outline(&outcome.dashboard) == outline(&saved.dashboard) { Ok(worker) } else { Err(Error::NotRepeatable) }
}

/// What must come out the same for a second run's rows to be those behind the first one's figures.
fn outline(dashboard: &Dashboard) -> impl PartialEq {
    let by_script = dashboard.changes.iter().filter(|change| change.listed_by != ListedBy::Reader);
    let changes: Vec<_> = by_script.map(|Change { id, rows, .. }| (id.clone(), *rows)).collect();
    let figures: Vec<_> = dashboard.kpis.iter().map(crate::Kpi::display).collect();
    (changes, figures, dashboard.chart_tables(), dashboard.findings.len())
}
