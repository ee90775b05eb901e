//! `dashboard.json`: what the card draws. It holds no rows of the user's data.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Dashboard {
    pub answer: String,
    pub answer_source: Source,
    pub rows_used: usize,
    pub rows_total: usize,
    pub kpis: Vec<Kpi>,
    pub charts: Vec<Chart>,
    pub findings: Vec<Finding>,
    pub caveats: Vec<String>,
    pub assumptions: Vec<String>,
    /// Neutral remarks from the audit, such as rows that a grouping lost to a blank key.
    pub notes: Vec<String>,
    pub changes: Vec<Change>,
    pub unverified: Vec<Unverified>,
}

/// Where a figure came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    /// How many rows it rests on, where the script said.
    pub rows: Option<usize>,
    /// The plan item that it answers, counted from 1.
    pub item: Option<usize>,
    /// The lines of the script that made it, counted from 1.
    pub lines: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Value {
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Kpi {
    pub label: String,
    pub value: Option<Value>,
    /// `number`, `number:2` (decimals), `integer`, `percent` (of a fraction), `currency:EUR` or `currency:$`.
    pub format: Option<String>,
    /// A fraction, against what `compare` names.
    pub change: Option<f64>,
    pub compare: Option<String>,
    pub good_when: Option<Direction>,
    /// Its value before the data last changed.
    pub previous: Option<Value>,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    Up,
    Down,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Chart {
    pub title: String,
    #[serde(rename = "type")]
    pub form: Form,
    pub note: Option<String>,
    /// A heatmap has a series for each row; a table has one for each column.
    pub series: Vec<Series>,
    pub axis: Option<Axis>,
    pub stacked: bool,
    /// As a key figure's.
    pub format: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    Line,
    Area,
    #[default]
    Bar,
    Scatter,
    /// Each point is a bin's lower edge and its count; the bins are equally wide.
    Histogram,
    Heatmap,
    Table,
}

/// What the first half of a point is. Time is text: `2025`, `2025-Q1`, `2025-01`, `2025-01-31` or `2025-01-31T14:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Axis {
    Time,
    Category,
    Number,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Series {
    pub name: String,
    /// A missing value is a gap. Only a table holds text values.
    pub points: Vec<(Value, Option<Value>)>,
    /// Takes the place of the chart's format.
    pub format: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Finding {
    pub text: String,
    pub confidence: Confidence,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Confidence {
    High,
    Medium,
    #[default]
    Low,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Change {
    pub id: String,
    pub step: String,
    pub rows: usize,
    pub kind: ChangeKind,
    pub listed_by: ListedBy,
    /// Switched off: `rows` is what it would touch, and it counts for nothing.
    pub off: bool,
    /// Named if it is not the first table, and then outside `rowsUsed`.
    pub table: Option<String>,
    pub lines: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ChangeKind {
    Removed,
    Added,
    #[default]
    Edited,
    Kept,
    SetAside,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ListedBy {
    Reader,
    #[default]
    Script,
    Audit,
}

/// A figure that was typed into the script, not computed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Unverified {
    pub text: String,
    /// `answer`, `kpi`, `chart`, `finding` or `reply`.
    #[serde(rename = "where")]
    pub place: String,
    /// Which key figure, chart or finding, counted from 0.
    pub index: Option<usize>,
}
