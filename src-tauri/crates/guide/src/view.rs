//! An analysis as a host shows it.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;
use workings_analysis::{Dashboard, Message, Plan};
use workings_reader::{Check, Look};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The folder, which is also the analysis's id.
    pub analysis: PathBuf,
    pub name: String,
    pub step: Step,
    pub tables: Vec<TableView>,
    /// One sentence on what a row is.
    pub one_row: String,
    /// Doubts settled by a guess, which one tap corrects.
    pub guesses: Vec<TableCheck>,
    /// Suggested questions.
    pub questions: Vec<String>,
    pub plan: Option<Plan>,
    pub dashboard: Option<Dashboard>,
    pub script: Option<String>,
    pub version: Option<usize>,
    /// The open chat.
    pub messages: Vec<Message>,
    /// What the user should know, such as a file that was repaired.
    pub notices: Vec<String>,
}

/// What the user is asked for now.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Step {
    Sheet { table: String, sheets: Vec<String> },
    Check { check: TableCheck },
    Question,
    Plan,
    Running,
    Card,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableView {
    pub name: String,
    pub files: Vec<String>,
    pub look: Look,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TableCheck {
    pub table: String,
    #[serde(flatten)]
    pub check: Check,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Summary {
    pub analysis: PathBuf,
    pub name: String,
    /// An ISO timestamp.
    pub changed: String,
    pub answer: Option<String>,
}
