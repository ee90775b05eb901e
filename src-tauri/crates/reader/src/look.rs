//! The first look: how a file was read and what it holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What the user has settled about a file. Anything not here is detected or guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Reading {
    pub sheet: Option<String>,
    /// Answers to checks, and corrections, by id.
    pub answers: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Look {
    pub rows: usize,
    /// False for a glance at the start of a file, whose figures are provisional.
    pub exact: bool,
    /// Such as "1,204 rows · 9 columns · separated by semicolons".
    pub summary: String,
    pub delimiter: Option<String>,
    pub encoding: Option<String>,
    pub sheet: Option<String>,
    /// The sheets that hold data, likeliest first.
    pub sheets: Vec<String>,
    /// The files or sheets that the rows came from, if there are several.
    pub stacked: Vec<String>,
    /// The columns that some of those do not have.
    pub unshared: Vec<String>,
    /// The header's row in the user's file, counted from 1.
    pub header_row: Option<usize>,
    pub columns: Vec<Column>,
    /// The name of the last column, if it was added to say which file or sheet each row came from.
    pub source_column: Option<String>,
    /// The first rows, as written.
    pub first_rows: Vec<Vec<String>>,
    pub changes: Vec<SetAside>,
    /// Open questions, the one that matters most first. The figures here follow their guesses.
    pub checks: Vec<Check>,
    /// Questions that are not open but can be answered otherwise. The `guess` of each is the option in force.
    pub settled: Vec<Check>,
    /// Answers that were given and not used.
    pub contradicted: Vec<Contradicted>,
}

/// An answer that the file shows to be wrong for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Contradicted {
    pub id: String,
    /// A whole sentence.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Number,
    Date,
    #[default]
    Text,
    Boolean,
    Empty,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub blanks: usize,
    pub distinct: usize,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub sum: Option<f64>,
    /// The first five distinct values, as written.
    pub examples: Vec<String>,
    /// Every value of a text column that has at most 20.
    pub values: Option<Vec<ValueCount>>,
    /// An ISO code where the file names one currency, or its sign where that leaves the code open.
    pub currency: Option<String>,
    /// Written as percentages, held as fractions.
    pub percent: bool,
    /// Written as durations such as 26:30:00, held as hours.
    pub hours: bool,
    /// Text whose cells are lists, such as `["a", "b"]` or `a; b`.
    pub list: bool,
    /// Groups of values that differ only by case or spacing, the commonest first. They are kept apart.
    pub spellings: Vec<Vec<String>>,
}

/// A number, or a date as ISO text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Bound {
    Number(f64),
    Date(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ValueCount {
    pub value: String,
    pub count: usize,
}

/// Rows left out of the table, or cells that did not parse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct SetAside {
    pub id: String,
    pub step: String,
    pub rows: usize,
    pub written: Vec<Written>,
    /// True for a remark on rows that are still in the table.
    pub kept: bool,
}

/// Text as it stands in the user's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Written {
    pub row: usize,
    pub text: String,
    /// Which file or sheet, where several are stacked.
    #[serde(default)]
    pub source: Option<String>,
}

/// A question that the data leaves open, where the answers give different numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Check {
    pub id: String,
    pub question: String,
    pub options: Vec<CheckOption>,
    pub guess: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CheckOption {
    pub id: String,
    /// Says the option's effect on the user's own values.
    pub label: String,
}
