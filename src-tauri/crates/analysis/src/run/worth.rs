//! What a change or a guess is worth: the script is run the other way, and nothing is published.

use serde::Serialize;
use ts_rs::TS;

use super::evidence::Saved;
use crate::error::{Error, Refusal, Result};
use crate::text::format::{count, signed_percent};
use crate::{Analysis, Change, ChangeKind, Dashboard, Kpi, Run, Value};

/// How many key figures a sentence names.
const NAMED: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Worth {
    /// Such as "With these 3 rows, Sales would be €48,262 (+0.1%)."
    pub sentence: String,
    /// The key figures that would move.
    pub figures: Vec<Moved>,
    /// The answer, if it would differ.
    pub answer: Option<String>,
    /// Why the script cannot run the other way.
    pub blocked: Option<String>,
}

/// A key figure in two runs. It has no value in a run that lacks it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Moved {
    pub label: String,
    pub format: Option<String>,
    pub from: Option<Value>,
    pub to: Option<Value>,
}

impl Analysis {
    /// What the card would say with this change switched the other way.
    pub fn change_worth(&self, id: &str, run: &Run) -> Result<Worth> {
        let mut saved = self.latest()?;
        let change = saved.dashboard.change(id)?;
        change.require_switchable()?;
        let premise = premise(change, &saved.dashboard);
        self.switch(&mut saved.manifest.off, id, change.off)?;
        self.worth(&premise, &saved, run)
    }

    /// What the card would say with another answer to a check.
    pub fn answer_worth(&self, table: &str, check: &str, option: &str, run: &Run) -> Result<Worth> {
        let mut saved = self.latest()?;
        let position = saved.manifest.position(table).map_err(|_| Refusal::NotRun)?;
        saved.manifest.tables[position].reading.answers.insert(check.into(), option.into());
        self.worth("With this answer", &saved, run)
    }

    /// `saved` holds the card's dashboard, and the inputs to try in place of the card's.
    fn worth(&self, premise: &str, saved: &Saved, run: &Run) -> Result<Worth> {
        let tables = self.load_all(&saved.manifest, &run.until_stopped())?;
        let (now, otherwise) = match saved.run(&tables, run) {
            Ok((outcome, _)) => (&saved.dashboard, outcome.dashboard),
            Err(Error::Script(error)) => {
                let sentence = format!("{premise}, the later steps cannot run.");
                return Ok(Worth { sentence, blocked: Some(error.to_string()), ..Worth::default() });
            }
            Err(error) => return Err(error),
        };
        let figures = now.moved_to(&otherwise);
        let named: Vec<_> = figures.iter().take(NAMED).map(Moved::would_be).collect();
        let effect = match figures.len() {
            0 if now.chart_tables() == otherwise.chart_tables() => "no key figure or chart would change".into(),
            0 => "the key figures would stay as they are, but a chart would change".into(),
            1..=NAMED => named.join(" and "),
            all => format!("{}, and {} would move", named.join(", "), count(all - NAMED, "more key figure")),
        };
        let answer = (otherwise.answer != now.answer).then_some(otherwise.answer);
        Ok(Worth { sentence: format!("{premise}, {effect}."), figures, answer, blocked: None })
    }
}

fn premise(change: &Change, dashboard: &Dashboard) -> String {
    let of_step = |other: &&Change| dashboard.step_id(&other.id) == dashboard.step_id(&change.id);
    let does_more = dashboard.changes.iter().filter(of_step).count() > 1;
    let rows = if change.rows == 1 { "this row".into() } else { format!("these {}", count(change.rows, "row")) };
    match (if does_more { ChangeKind::Edited } else { change.kind }, change.off) {
        (ChangeKind::Removed, false) | (ChangeKind::Added, true) => format!("With {rows}"),
        (ChangeKind::Removed, true) | (ChangeKind::Added, false) => format!("Without {rows}"),
        (_, true) => "With this change".into(),
        (_, false) => "Without this change".into(),
    }
}

impl Dashboard {
    pub(crate) fn kpi(&self, label: &str) -> Option<&Kpi> {
        self.kpis.iter().find(|kpi| kpi.label == label)
    }

    /// The key figures that `other` shows differently, or that only one of the two has.
    pub(crate) fn moved_to(&self, other: &Self) -> Vec<Moved> {
        let value = |dashboard: &Self, label| dashboard.kpi(label).and_then(|kpi| kpi.value.clone());
        let all = self.kpis.iter().chain(other.kpis.iter().filter(|kpi| self.kpi(&kpi.label).is_none()));
        let moved = all.map(|Kpi { label, format, .. }| Moved {
            label: label.clone(),
            format: format.clone(),
            from: value(self, label),
            to: value(other, label),
        });
        moved.filter(Moved::has_moved).collect()
    }

    /// The first key figures that `now` shows differently or not at all, each as "Sales was €5,853.80".
    pub fn figures_before(&self, now: &Self) -> Vec<String> {
        let was = |Moved { label, format, from, .. }| Some(format!("{label} was {}", from?.display(format.as_deref())));
        self.moved_to(now).into_iter().filter_map(was).take(NAMED).collect()
    }

    pub(crate) fn chart_tables(&self) -> Vec<Vec<Vec<String>>> {
        self.charts.iter().map(crate::Chart::table).collect()
    }
}

impl Moved {
    /// The move as a signed percentage, where it is between numbers that allow one.
    pub fn percent(&self) -> Option<String> {
        // A percentage of a percentage would be taken for points.
        let is_share = self.format.as_deref().is_some_and(|format| format.starts_with("percent"));
        self.fraction().filter(|fraction| fraction.is_finite() && !is_share).map(signed_percent)
    }

    fn fraction(&self) -> Option<f64> {
        match (&self.from, &self.to) {
            (Some(Value::Number(from)), Some(Value::Number(to))) => Some((to - from) / from.abs()),
            _ => None,
        }
    }

    /// A move too small to show in the figure's format is none.
    fn has_moved(&self) -> bool {
        let shown = |value: &Option<Value>| value.as_ref().map(|value| value.display(self.format.as_deref()));
        shown(&self.from) != shown(&self.to)
    }

    fn would_be(&self) -> String {
        let Some(value) = &self.to else { return format!("{} would not be shown", self.label) };
        let percent = self.percent().map(|percent| format!(" ({percent})")).unwrap_or_default();
        format!("{} would be {}{percent}", self.label, value.display(self.format.as_deref()))
    }
}
