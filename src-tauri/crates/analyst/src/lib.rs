//! Who writes the plan and the script: the built-in analyst or a model, behind one interface.

mod builtin;
mod model;

pub use builtin::Builtin;
pub use model::{Address, Connection, Model, ModelError};
use workings_analysis::{Analysis, Chart, Dashboard, Message, NamedTable, Plan, Run, Trial};
use workings_reader::Check;
use workings_sandbox::{Sandbox, Stop};

/// How the id of a check about meaning begins.
pub const MEANING: &str = "meaning";

/// What an analyst has to work with, for one request.
pub struct Desk<'a> {
    pub analysis: &'a Analysis,
    pub sandbox: &'a Sandbox,
    pub stop: &'a Stop,
    /// The open chat's id.
    pub chat: &'a str,
    /// A doubt about meaning that the user has left to its guess.
    pub guess: Option<&'a Check>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Desk<'a> {
    /// Runs a script for the card, whose charts appear as they are computed. Nothing is published yet.
    /// `trusted` is only for a script that the built-in analyst has just generated.
    pub fn try_on_card(&self, script: &str, trusted: bool) -> Result<Trial<'a>, Error> {
        Ok(self.on_card(trusted, |run| self.analysis.try_script(script, run))?)
    }

    /// Clears the card, and gives `work` a run whose charts appear on it.
    pub fn on_card<T>(&self, trusted: bool, work: impl FnOnce(&Run) -> T) -> T {
        (self.progress)(Progress::RunStarted);
        let on_chart = |chart| (self.progress)(Progress::Chart(Box::new(chart)));
        work(&Run { on_chart: &on_chart, trusted, ..Run::new(self.sandbox, self.stop) })
    }

    /// Runs a script and makes it the next version. The message gives its answer.
    pub fn publish(&self, script: &str, plan: &Plan, trusted: bool) -> Result<Message, Error> {
        commit(self.try_on_card(script, trusted)?, plan)
    }
}

/// Makes a trial the next version. The message gives its answer.
pub fn commit(trial: Trial, plan: &Plan) -> Result<Message, Error> {
    let Dashboard { answer, unverified, .. } = trial.dashboard.clone();
    let unverified = unverified.into_iter().filter(|number| number.place == "answer").collect();
    Ok(Message { text: answer, unverified, version: Some(trial.commit(plan)?), ..Message::default() })
}

pub enum Progress {
    Text(String),
    /// A run for the card begins, so whatever the card shows must go.
    RunStarted,
    Chart(Box<Chart>),
}

/// What an analyst says of the data before any question is asked.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Impression {
    pub one_row: String,
    pub questions: Vec<String>,
    /// A doubt about meaning, such as which of two columns is sales. Its id begins with [`MEANING`].
    pub check: Option<Check>,
}

/// A plan and what to say about it. With no plan the request was not understood, and the message says which part.
pub struct Draft {
    pub plan: Option<Plan>,
    pub message: Message,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Analysis(#[from] workings_analysis::Error),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("A prompt could not be filled in: {0}.")]
    Prompt(minijinja::Error),
}

pub trait Analyst: Send + Sync {
    fn impression(&self, desk: &Desk) -> Result<Impression, Error>;

    /// Plans the answer to a question, or the overview.
    fn plan(&self, desk: &Desk, question: Option<&str>) -> Result<Draft, Error>;

    fn edit_plan(&self, desk: &Desk, plan: &Plan, request: &str) -> Result<Draft, Error>;

    /// Fits the plan to tables that were `earlier` read otherwise, and keeps the user's edits to it.
    fn refit_plan(&self, desk: &Desk, plan: &Plan, earlier: &[NamedTable]) -> Result<Draft, Error>;

    /// Writes `analysis.py` for the plan, runs it and commits the run.
    fn analyze(&self, desk: &Desk, plan: &Plan) -> Result<Message, Error>;

    /// Answers in the chat, changes the analysis, or makes a table in `exports/`.
    fn follow_up(&self, desk: &Desk, request: &str) -> Result<Message, Error>;
}
