//! Who writes the plan and the script: the built-in analyst or a model, behind one interface.

use workings_analysis::{Chart, Message, Plan};
use workings_reader::Check;
use workings_sandbox::Stop;

/// What an analyst has to work with, for one request.
pub struct Desk<'a> {
    pub stop: &'a Stop,
    /// The open chat's id.
    pub chat: &'a str,
    pub progress: &'a (dyn Fn(Progress) + Sync),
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
    /// A doubt about meaning, such as which of two columns is sales. Its id begins with `meaning`.
    pub check: Option<Check>,
}

/// A plan and what to say about it. With no plan the request was not understood, and the message says which part.
pub struct Draft {
    pub plan: Option<Plan>,
    pub message: Message,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Stopped.")]
    Stopped,
}

pub trait Analyst: Send + Sync {
    fn impression(&self, desk: &Desk) -> Result<Impression, Error>;

    /// Plans the answer to a question, or the overview.
    fn plan(&self, desk: &Desk, question: Option<&str>) -> Result<Draft, Error>;

    fn edit_plan(&self, desk: &Desk, plan: &Plan, request: &str) -> Result<Draft, Error>;

    /// Writes `analysis.py` for the plan, runs it and commits the run.
    fn analyze(&self, desk: &Desk, plan: &Plan) -> Result<Message, Error>;

    /// Answers in the chat, changes the analysis, or makes a table in `exports/`.
    fn follow_up(&self, desk: &Desk, request: &str) -> Result<Message, Error>;
}
