//! The earlier runs: listing, comparing and restoring them.

use serde::Serialize;
use similar::TextDiff;
use ts_rs::TS;

use crate::disk::layout;
use crate::error::Result;
use crate::run::evidence::Saved;
use crate::text::format::{count, figure, list};
use crate::{Analysis, Change, Moved};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    pub number: usize,
    /// An ISO timestamp.
    pub ran: String,
    /// Whether it is the one on the card.
    pub current: bool,
    pub answer: String,
    pub rows_used: usize,
    pub rows_total: usize,
    pub files: Vec<String>,
    /// How it differs from the one before, in a few words each.
    pub what: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Comparison {
    pub from: Version,
    pub to: Version,
    /// The key figures that moved.
    pub figures: Vec<Moved>,
    /// Every other difference, a line each.
    pub differences: Vec<String>,
    /// A unified diff; empty if the script is the same.
    pub script: String,
}

impl Analysis {
    /// Newest first. One whose files are damaged is left out.
    pub fn versions(&self) -> Result<Vec<Version>> {
        let runs: Vec<_> =
            layout::versions(&self.dir).into_iter().filter_map(|number| self.saved(number).ok()).collect();
        let (current, before) = (self.version()?, std::iter::once(None).chain(runs.iter().map(Some)));
        let mut versions: Vec<_> = runs.iter().zip(before).map(|(run, before)| run.describe(before, current)).collect();
        versions.reverse();
        Ok(versions)
    }

    pub fn compare(&self, from: usize, to: usize) -> Result<Comparison> {
        let (current, from, to) = (self.version()?, self.saved(from)?, self.saved(to)?);
        let mut differences = to.inputs_since(&from);
        differences.extend(to.results_since(&from));
        Ok(Comparison {
            figures: from.dashboard.moved_to(&to.dashboard),
            differences,
            script: TextDiff::from_lines(&from.script, &to.script).unified_diff().to_string(),
            from: from.describe(self.saved(from.number.saturating_sub(1)).ok().as_ref(), current),
            to: to.describe(self.saved(to.number.saturating_sub(1)).ok().as_ref(), current),
        })
    }

    /// Brings back a version's data, script, plan and card as the next version, so that nothing since is lost. No script
    /// is run. [`Analysis::finish`] should follow.
    pub fn restore(&self, number: usize) -> Result<usize> {
        let (_lock, _) = self.lock_current()?;
        let Saved { mut manifest, script, dashboard, .. } = self.saved(number)?;
        manifest.files().try_for_each(|file| self.store.path(file).map(drop))?;
        manifest.restores = Some(number);
        self.commit(manifest, &script, &dashboard)
    }
}

impl Saved {
    fn describe(&self, before: Option<&Self>, current: Option<usize>) -> Version {
        let what = match (self.manifest.restores, before.map(|before| self.inputs_since(before))) {
            (Some(restored), _) => vec![format!("Restored version {restored}")],
            (None, None) => vec!["First run".into()],
            (None, Some(what)) if what.is_empty() => vec!["Run again".into()],
            (None, Some(what)) => what,
        };
        Version {
            number: self.number,
            ran: format!("{:.0}", self.manifest.ran.unwrap_or_default()),
            current: current == Some(self.number),
            answer: self.dashboard.answer.clone(),
            rows_used: self.dashboard.rows_used,
            rows_total: self.dashboard.rows_total,
            files: self.manifest.files().map(|file| file.name.clone()).collect(),
            what,
        }
    }

    fn inputs_since(&self, before: &Self) -> Vec<String> {
        let (now, then) = (&self.manifest, &before.manifest);
        let mut what = Vec::new();
        if !now.has_data_of(then) {
            what.push(format!("Other data: {}", list(now.files().map(|file| &file.name))));
        } else if !now.tables.iter().map(|it| &it.reading).eq(then.tables.iter().map(|it| &it.reading)) {
            what.push("Other answers about the data".into());
        }
        if self.script != before.script {
            what.extend(self.script_since(before));
        }
        let switched = self
            .dashboard
            .changes
            .iter()
            .filter(|it| self.dashboard.step_id(&it.id) == it.id && it.off != then.off.contains(&it.id));
        what.extend(switched.map(|it| format!("Switched {} “{}”", if it.off { "off" } else { "on" }, it.step)));
        what
    }

    /// What was asked of the script, where the plan says.
    fn script_since(&self, before: &Self) -> Vec<String> {
        let [now, then] = [self, before].map(|saved| {
            saved.manifest.plan.iter().flat_map(|plan| &plan.items).map(|item| &item.text).collect::<Vec<_>>()
        });
        let only_in = |lines: &[&String], others: &[&String], done: &str| {
            let only: Vec<_> = lines.iter().filter(|line| !others.contains(line)).collect();
            (!only.is_empty()).then(|| format!("{done} {}", list(only)))
        };
        let what: Vec<_> = only_in(&now, &then, "Added").into_iter().chain(only_in(&then, &now, "Dropped")).collect();
        if what.is_empty() { vec!["Script changed".into()] } else { what }
    }

    fn results_since(&self, before: &Self) -> Vec<String> {
        let (now, then) = (&self.dashboard, &before.dashboard);
        let mut differences = Vec::new();
        if now.rows_used != then.rows_used {
            let [then, now] = [then, now].map(|dashboard| figure(dashboard.rows_used as f64, None));
            differences.push(format!("Rows used went from {then} to {now}"));
        }
        let (now, then) = (self.statements(), before.statements());
        let mut came: Vec<_> = now.iter().filter(|it| !then.contains(it)).collect();
        let words = |statement: &str| statement.replace(|c: char| c.is_ascii_digit() || ".,".contains(c), "");
        for gone in then.iter().filter(|it| !now.contains(it)) {
            match came.iter().position(|it| words(it) == words(gone)) {
                Some(heir) => differences.extend([format!("Was: {gone}"), format!("Now: {}", came.remove(heir))]),
                None => differences.push(format!("No longer: {gone}")),
            }
        }
        differences.extend(came.iter().map(|it| format!("New: {it}")));
        differences
    }

    /// What the card says, besides its answer and key figures.
    fn statements(&self) -> Vec<String> {
        let dashboard = &self.dashboard;
        let change = |Change { step, rows, .. }: &Change| format!("{step} ({})", count(*rows, "row"));
        let changes = dashboard.changes.iter().filter(|change| !change.off).map(change);
        let findings = dashboard.findings.iter().map(|finding| finding.text.clone());
        let charts = dashboard.charts.iter().map(|chart| format!("the chart “{}”", chart.title));
        changes.chain(findings).chain(charts).chain(dashboard.caveats.clone()).collect()
    }
}
