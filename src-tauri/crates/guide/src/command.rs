//! What a host can ask for, and what it hears back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use workings_analysis::Chart;
use workings_reader::Look;

use crate::{Summary, View, WorkbookAction, WorkbookReply};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Command {
    /// Prepares Python, with `Event::Setup` on the way.
    Setup,
    /// The earlier analyses, newest first.
    List,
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
    Workbook {
        analysis: PathBuf,
        action: WorkbookAction,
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
    /// Runs `analysis.py` as it stands.
    Rerun,
    /// Lets the present script run where nothing can confine it.
    AllowScript,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Reply {
    Done,
    Analyses(Vec<Summary>),
    View(Box<View>),
    Workbook(WorkbookReply),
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
    /// The start of a file, before all of it is read.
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
