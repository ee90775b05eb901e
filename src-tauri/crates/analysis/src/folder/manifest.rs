//! `analysis.json`: which data an analysis reads, and how.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use workings_reader::Reading;

use super::shape::Shape;
use crate::disk::layout::MANIFEST;
use crate::error::{Refusal, Result};
use crate::{Plan, disk};

const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub format: u64,
    /// The version that the top-level files were last refreshed from.
    pub version: Option<usize>,
    /// When that version was committed.
    pub ran: Option<Timestamp>,
    /// The earlier version that it brought back, if it was not a run.
    pub restores: Option<usize>,
    pub tables: Vec<TableRecord>,
    /// The ids of the changes that are switched off.
    #[serde(default)]
    pub off: BTreeSet<String>,
    pub plan: Option<Plan>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TableRecord {
    pub name: String,
    pub files: Vec<DataFile>,
    /// What the user settled.
    pub reading: Reading,
    /// What the reader then found.
    pub read: Shape,
    /// How these files differ from the ones before them, a sentence each.
    #[serde(default)]
    pub news: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataFile {
    /// Its name in `data/`.
    pub name: String,
    /// BLAKE3, in hexadecimal.
    pub hash: String,
}

impl TableRecord {
    pub fn file_names(&self) -> String {
        self.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

impl Manifest {
    pub fn new() -> Self {
        Self { format: FORMAT, ..Self::default() }
    }

    /// From the top of an analysis, or from one of its versions.
    pub fn load(dir: &Path) -> Result<Self> {
        let path = dir.join(MANIFEST);
        let text = disk::read_text(&path)?.ok_or_else(|| Refusal::NotAnAnalysis(dir.into()))?;
        let damaged = |source| Refusal::Damaged { path: path.clone(), source };
        // The format comes first: a newer folder need not parse, and must never be taken for a damaged one.
        let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(format) = json["format"].as_u64().filter(|format| *format > FORMAT) {
            return Err(Refusal::NewerFormat(format).into());
        }
        Ok(serde_json::from_value(json).map_err(damaged)?)
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        disk::write(&dir.join(MANIFEST), disk::json(self))
    }

    pub fn files(&self) -> impl Iterator<Item = &DataFile> {
        self.tables.iter().flat_map(|table| &table.files)
    }

    pub fn has_data_of(&self, other: &Self) -> bool {
        self.files().map(|file| &file.hash).eq(other.files().map(|file| &file.hash))
    }

    pub fn question(&self) -> Option<&str> {
        self.plan.as_ref()?.question.as_deref()
    }

    pub fn position(&self, table: &str) -> Result<usize> {
        Ok(self.tables.iter().position(|record| record.name == table).ok_or_else(|| Refusal::NoTable(table.into()))?)
    }
}
