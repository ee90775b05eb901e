//! A model's scripts. Each is tried out of the user's sight, and what the audit finds goes back to be mended.

use serde_json::{Value, json};
use workings_analysis::{Dashboard, ListedBy, Message, Plan, Run, Trial, Work};

use super::budget::ends;
use super::notebook::MOST_OUTPUT;
use super::{Model, planning, prompts};
use crate::{Desk, Error, Progress};

/// After this many tries at mending, the card shows what is left, marked.
const MENDS: usize = 2;
/// Points of each series that a model is shown.
const POINTS: usize = 12;

pub struct Drafts<'a> {
    model: &'a Model,
    desk: &'a Desk<'a>,
    request: &'a str,
    plan: Plan,
    /// The last script that ran, with its plan and what a second opinion had against it.
    best: Option<(Trial<'a>, Plan, Vec<String>)>,
    sent_back: usize,
    /// Why the last script did not run.
    pub failure: Option<String>,
}

impl<'a> Drafts<'a> {
    pub fn new(model: &'a Model, desk: &'a Desk<'a>, plan: Plan, request: &'a str) -> Self {
        Self { model, desk, request, plan, best: None, sent_back: 0, failure: None }
    }

    /// What the model is to mend; none once the script may be published.
    pub fn try_out(
        &mut self,
        script: &str,
        lines: Option<Vec<String>>,
        work: &mut Work,
    ) -> Result<Option<String>, Error> {
        if let Some(lines) = lines.filter(|lines| !lines.is_empty()) {
            self.plan.items = lines.iter().map(|line| planning::item(line)).collect();
        }
        let trial = match self.desk.analysis.try_script(script, &Run::new(self.desk.sandbox, self.desk.stop)) {
            Ok(trial) if trial.dashboard.answer.is_empty() => return prompts::reminder("no-answer", ()).map(Some),
            Ok(trial) => trial,
            Err(error) if super::is_for_the_model(&error) => {
                self.failure = Some(error.to_string());
                let detail = match error {
                    workings_analysis::Error::Script(error) => {
                        format!("{}\n{}\n{}", error.output, error.traceback, error.message)
                    }
                    error => error.to_string(),
                };
                return prompts::reminder("script-failed", ends(detail.trim(), MOST_OUTPUT)).map(Some);
            }
            Err(error) => return Err(error.into()),
        };
        let dashboard = &trial.dashboard;
        let unlisted: Vec<_> = dashboard.changes.iter().filter(|change| change.listed_by == ListedBy::Audit).collect();
        let is_clean = unlisted.is_empty() && dashboard.unverified.is_empty();
        let is_last = self.sent_back == MENDS;
        let objections = if is_clean || is_last { self.review(script, dashboard, work)? } else { Vec::new() };
        let faults = json!({ "unlisted": unlisted, "typed": dashboard.unverified, "objections": objections });
        let is_done = is_last || (is_clean && objections.is_empty());
        self.best = Some((trial, self.plan.clone(), objections));
        self.sent_back += 1;
        (!is_done).then(|| prompts::reminder("audit", faults)).transpose()
    }

    /// Publishes the last script that ran, if any did.
    pub fn publish(&mut self, work: &mut Work) -> Result<Option<Message>, Error> {
        let Some((trial, plan, objections)) = self.best.take() else { return Ok(None) };
        let dashboard = &trial.dashboard;
        (self.desk.progress)(Progress::RunStarted);
        dashboard.charts.iter().for_each(|chart| (self.desk.progress)(Progress::Chart(Box::new(chart.clone()))));
        (work.rows_used, work.rows_total) = (Some(dashboard.rows_used), Some(dashboard.rows_total));
        work.assumptions.clone_from(&dashboard.assumptions);
        let mut message = crate::commit(trial, &plan)?;
        if !objections.is_empty() {
            message.text += &format!("\n\nA second opinion objects:\n- {}", objections.join("\n- "));
        }
        work.objections = objections;
        Ok(Some(message))
    }

    /// A fresh call, which sees the script and its results but nothing of how they were reached.
    fn review(&self, script: &str, dashboard: &Dashboard, work: &mut Work) -> Result<Vec<String>, Error> {
        if !self.model.connection().second_opinion {
            return Ok(Vec::new());
        }
        (self.desk.progress)(Progress::Text("Getting a second opinion".into()));
        let mut conversation = self.model.converse(self.desk, "guide", self.request)?;
        conversation.history = Default::default();
        let values = json!({ "request": self.request, "plan": planning::lines(&self.plan), "script": script, "card": brief(dashboard) });
        conversation.say(&prompts::render("review", &values)?);
        let reply = conversation.reply()?;
        work.tokens += conversation.work.tokens;
        work.sent.append(&mut conversation.work.sent);
        Ok(reply.text().lines().filter_map(|line| line.trim().strip_prefix("- ")).take(5).map(Into::into).collect())
    }
}

/// What the card says, without what only drawing it needs.
pub fn brief(dashboard: &Dashboard) -> Value {
    let charts = dashboard.charts.iter().map(|chart| {
        let is_small = chart.series.iter().map(|series| series.points.len()).sum::<usize>() <= POINTS;
        json!({ "title": chart.title, "points": chart.series.iter().filter(|_| is_small).map(|it| &it.points).collect::<Vec<_>>() })
    });
    json!({
        "answer": dashboard.answer,
        "rows": [dashboard.rows_used, dashboard.rows_total],
        "kpis": dashboard.kpis.iter().map(|kpi| (&kpi.label, kpi.display())).collect::<Vec<_>>(),
        "charts": charts.collect::<Vec<_>>(),
        "findings": dashboard.findings.iter().map(|finding| &finding.text).collect::<Vec<_>>(),
        "changes": dashboard.changes.iter().map(|change| (&change.step, change.kind, change.rows, change.off)).collect::<Vec<_>>(),
        "remarks": dashboard.caveats.iter().chain(&dashboard.assumptions).collect::<Vec<_>>(),
    })
}
