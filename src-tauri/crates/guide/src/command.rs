//! What a host can ask for, and what it hears back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use workings_analysis::{Chart, Comparison, Rows, Transcript, Version, Worth};
use workings_reader::{Look, Reading, ValueCount};

use crate::{Query, SettingsAction, SettingsReply, Summary, View, WorkbookAction, WorkbookReply};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    /// Prepares Python, with `Event::Setup` on the way.
    Setup,
    Settings {
        action: SettingsAction,
    },
    /// The earlier analyses, newest first.
    List,
    /// What was said in every chat of every analysis, for searching.
    Transcripts,
    /// A new analysis of this data.
    Start {
        data: Data,
    },
    /// Ends whatever this analysis is doing; with none, a `Start` that has no folder yet.
    Stop {
        analysis: Option<PathBuf>,
    },
    In {
        analysis: PathBuf,
        action: Action,
    },
    /// Writes `results.xlsx` if it is not the card's. The analysis stays free for other actions.
    Finish {
        analysis: PathBuf,
    },
    Workbook {
        analysis: PathBuf,
        action: WorkbookAction,
    },
    Query {
        analysis: PathBuf,
        query: Query,
    },
    /// Moves the folder, so the analysis has a new id.
    Rename {
        analysis: PathBuf,
        name: String,
    },
    /// Moves the folder to the system's trash.
    Trash {
        analysis: PathBuf,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Data {
    Files { paths: Vec<PathBuf> },
    Pasted { text: String },
    Sample,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Open,
    ChooseSheet {
        table: String,
        sheet: String,
    },
    /// Answers a check, or corrects a guess or the reading. No option means "You choose".
    Answer {
        table: String,
        id: String,
        option: Option<String>,
    },
    /// Puts these in the place of all the table's answers and corrections.
    Correct {
        table: String,
        answers: BTreeMap<String, String>,
    },
    /// The user's own words: a question before there is a plan, then an edit to it, then a follow-up.
    Say {
        text: String,
    },
    Overview,
    /// Keeps these plan items, in this order, counted from 0.
    Arrange {
        items: Vec<usize>,
    },
    Analyze,
    /// Runs `analysis.py` as it stands, unless it was written before a correction that the card still lacks.
    Rerun,
    /// Runs `analysis.py` with other data, answers or switches. If new data leaves a question open, the step asks it,
    /// and its answer goes on from here.
    Revise {
        #[serde(flatten)]
        wish: Wish,
    },
    /// Switches a change on or off, and runs again.
    Switch {
        change: String,
        on: bool,
    },
    /// A further table, beside those there are.
    AddTable {
        data: Data,
    },
    Restore {
        version: usize,
    },
    /// Lets the present script run where nothing can confine it. `Rerun` then goes on where it was refused.
    AllowScript,
    /// Gives up a revision that waits for an answer.
    Cancel,
    /// Has the model say what a row is, and suggest questions. The analysis stays free for other actions.
    Suggest,
    /// Whether the built-in analyst works on this analysis, in the place of a connected model.
    UseBuiltin {
        on: bool,
    },
    NewChat,
    OpenChat {
        chat: String,
    },
    RenameChat {
        chat: String,
        title: String,
    },
    TrashChat {
        chat: String,
    },
}

/// What is to be different in the next run.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Wish {
    /// The first, if none is named.
    pub table: Option<String>,
    pub replace: Option<Data>,
    pub add: Option<Data>,
    #[ts(optional, as = "Option<Reading>")]
    pub reading: Reading,
    /// Changes by id, each to be switched on (true) or off.
    #[serde(skip)]
    pub switches: Vec<(String, bool)>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Reply {
    Done,
    Analyses(Vec<Summary>),
    Transcripts(Vec<Transcript>),
    View(Box<View>),
    Notices(Vec<String>),
    Workbook(WorkbookReply),
    /// None where the script gave no rows.
    Rows(Option<Rows>),
    Settings(SettingsReply),
    Distributions(Vec<Vec<ValueCount>>),
    Completions(Vec<String>),
    Worth(Worth),
    Versions(Vec<Version>),
    Comparison(Box<Comparison>),
}

impl From<View> for Reply {
    fn from(view: View) -> Self {
        Self::View(Box::new(view))
    }
}

/// Heard while a command works.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Setup {
        text: String,
        fraction: Option<f32>,
    },
    /// A first look at a table that is not ready yet: of a big file's start, and then of all of it.
    Glance {
        file: String,
        look: Box<Look>,
    },
    Progress {
        text: String,
        fraction: Option<f32>,
    },
    /// The analysis as it now stands. When a run begins it has no dashboard.
    View {
        view: Box<View>,
    },
    Chart {
        chart: Box<Chart>,
    },
}

impl Event {
    pub(crate) fn glance(file: &Path, look: &Look) -> Self {
        Self::Glance { file: file.file_name().unwrap_or_default().to_string_lossy().into(), look: look.clone().into() }
    }
}
