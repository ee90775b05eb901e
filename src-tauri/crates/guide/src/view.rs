//! An analysis as a host shows it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use workings_analysis::{Chat, Dashboard, Listed, Message, NamedTable, Plan};
use workings_reader::{Check, Look, Reading};

use crate::request::Request;
use crate::{Problem, Result, locked};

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
    /// Checks that the user has answered, each with that answer in the place of its guess.
    pub answered: Vec<TableCheck>,
    /// Suggested questions.
    pub questions: Vec<String>,
    /// `Suggest` would ask the model for better ones.
    pub may_suggest: bool,
    /// The connected model's name.
    pub model: Option<String>,
    /// The user has chosen the built-in analyst over it.
    pub builtin: bool,
    pub plan: Option<Plan>,
    pub dashboard: Option<Dashboard>,
    pub script: Option<String>,
    pub version: Option<usize>,
    /// Oldest first.
    pub chats: Vec<Chat>,
    /// The open chat's id.
    pub chat: String,
    /// The open chat.
    pub messages: Vec<Message>,
    /// What the user should know, such as a file that was repaired.
    pub notices: Vec<String>,
    /// Why the card may no longer be true, such as a script edited by hand. `Rerun` mends it.
    pub out_of_date: Vec<String>,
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
    /// The answers and corrections in force.
    pub reading: Reading,
    pub look: Look,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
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

impl Request<'_> {
    /// The step follows from what the folder holds, so it is the same after a restart.
    pub fn view(&self) -> Result<View> {
        let tables: Vec<_> = self.analysis.tables()?.into_iter().map(TableView::from).collect();
        let (state, impression, plan) = (self.state(), self.impression()?, self.analysis.plan()?);
        let (version, running) = (self.analysis.version()?, self.is_running());
        let mut guesses = doubts(&tables, impression.check);
        let waiting = locked(&self.opened.pending).as_ref().and_then(|pending| pending.question.clone());
        let step = match waiting.or_else(|| tables.iter().find_map(TableView::sheet_question)) {
            _ if running => Step::Running,
            Some(question) => question,
            None if version.is_some() => Step::Card,
            None if plan.is_some() => Step::Plan,
            None if state.asked || guesses.is_empty() => Step::Question,
            None => Step::Check { check: guesses.remove(0) },
        };
        Ok(View {
            analysis: self.analysis.dir().into(),
            name: self.analysis.name(),
            may_suggest: self.may_suggest(&step),
            model: self.guide.settings.connected().map(|connected| connected.model),
            builtin: state.builtin,
            step,
            answered: answered(&tables, state.answered),
            tables,
            one_row: impression.one_row,
            guesses,
            questions: impression.questions,
            plan,
            dashboard: if running { None } else { self.analysis.dashboard()? },
            script: self.analysis.script()?,
            version,
            messages: self.analysis.messages(&state.chat)?,
            chats: self.analysis.chats()?,
            chat: state.chat,
            out_of_date: if running { Vec::new() } else { self.analysis.out_of_date()? },
            notices: self.analysis.take_notices(),
        })
    }
}

/// Every open check, the one that matters most first: how a file is read comes before what a column means.
pub(crate) fn doubts(tables: &[TableView], meaning: Option<Check>) -> Vec<TableCheck> {
    let of = |table: &TableView, check: Check| TableCheck { table: table.name.clone(), check };
    let reading = tables.iter().flat_map(|table| table.look.checks.iter().map(move |check| of(table, check.clone())));
    let meaning = tables.first().zip(meaning).filter(|(table, check)| !table.reading.answers.contains_key(&check.id));
    reading.chain(meaning.map(|(table, check)| of(table, check))).collect()
}

fn answered(tables: &[TableView], meanings: Vec<TableCheck>) -> Vec<TableCheck> {
    let of = |table: &TableView| {
        let meanings = meanings.iter().filter(|meaning| meaning.table == table.name).map(|meaning| &meaning.check);
        let as_answered = |check: &Check| {
            let guess = table.reading.answers.get(&check.id)?.clone();
            let is_in_force = table.look.contradicted.iter().all(|unused| unused.id != check.id);
            is_in_force.then(|| TableCheck { table: table.name.clone(), check: Check { guess, ..check.clone() } })
        };
        table.look.settled.iter().chain(meanings).filter_map(as_answered).collect::<Vec<_>>()
    };
    tables.iter().flat_map(of).collect()
}

impl TableView {
    pub(crate) fn sheet_question(&self) -> Option<Step> {
        let is_open = self.reading.sheet.is_none() && self.look.sheets.len() > 1;
        is_open.then(|| Step::Sheet { table: self.name.clone(), sheets: self.look.sheets.clone() })
    }
}

impl View {
    pub fn table(&self, name: &str) -> Result<&TableView> {
        let table = self.tables.iter().find(|table| table.name == name);
        table.ok_or_else(|| Problem::refused(format!("This analysis has no table called “{name}”.")))
    }
}

impl From<NamedTable> for TableView {
    fn from(named: NamedTable) -> Self {
        Self { look: named.table.look().clone(), name: named.name, files: named.files, reading: named.reading }
    }
}

impl From<Listed> for Summary {
    fn from(listed: Listed) -> Self {
        Self { analysis: listed.dir, name: listed.name, changed: listed.changed.to_string(), answer: listed.answer }
    }
}
