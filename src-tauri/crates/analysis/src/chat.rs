//! Conversations, kept as append-only JSON Lines.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Chart, Unverified};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    pub from: Speaker,
    pub text: String,
    /// Charts and tables that answer a question without changing the card.
    pub charts: Vec<Chart>,
    /// Tables made on request.
    pub exports: Vec<Export>,
    pub unverified: Vec<Unverified>,
    /// Questions to offer as the next step.
    pub suggestions: Vec<String>,
    /// The version that this message's run committed.
    pub version: Option<usize>,
    pub work: Option<Work>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Speaker {
    User,
    #[default]
    Analyst,
    /// Something went wrong, and the text says what.
    Problem,
}

/// A file in `exports/`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Export {
    pub file: String,
    pub rows: usize,
    pub rows_total: usize,
}

/// How an answer was reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Work {
    /// The version whose data and script the cells ran on.
    pub version: Option<usize>,
    pub cells: Vec<Cell>,
    pub rows_used: Option<usize>,
    pub rows_total: Option<usize>,
    pub assumptions: Vec<String>,
    /// A second opinion's objections that were not mended.
    pub objections: Vec<String>,
    pub tokens: usize,
    /// Each request to the model, exactly as sent.
    #[ts(type = "unknown[]")]
    pub sent: Vec<serde_json::Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Cell {
    pub code: String,
    pub output: String,
    /// Numbers in `output` that were typed, not computed.
    pub typed: Vec<String>,
    pub failed: bool,
}
