//! `analysis.json`: which data an analysis reads, and how.

use std::collections::BTreeSet;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use workings_reader::{Kind, Look, READER_VERSION, Reading};

use crate::error::{Refusal, Result};
use crate::layout::MANIFEST;
use crate::{Plan, disk};

const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    format: u64,
    /// The version that the top-level files were last refreshed from.
    pub version: Option<usize>,
    /// When that version was committed.
    pub ran: Option<Timestamp>,
    pub tables: Vec<TableRecord>,
    /// The ids of the changes that are switched off.
    #[serde(default)]
    pub off: BTreeSet<String>,
    pub plan: Option<Plan>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TableRecord {
    pub name: String,
    pub files: Vec<DataFile>,
    /// What the user settled.
    pub reading: Reading,
    /// What the reader then found.
    pub read: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataFile {
    /// Its name in `data/`.
    pub name: String,
    /// BLAKE3, in hexadecimal.
    pub hash: String,
}

/// Enough of a first look to tell whether another reading gives the same table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shape {
    pub reader: u32,
    pub sheet: Option<String>,
    pub delimiter: Option<String>,
    pub encoding: Option<String>,
    pub header_row: Option<usize>,
    pub rows: usize,
    pub columns: Vec<ColumnShape>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColumnShape {
    pub name: String,
    pub kind: Kind,
    pub blanks: usize,
    pub distinct: usize,
    pub min: Option<workings_reader::Bound>,
    pub max: Option<workings_reader::Bound>,
    pub sum: Option<f64>,
    pub currency: Option<String>,
}

impl Shape {
    pub fn of(look: &Look) -> Self {
        let columns = look.columns.iter().map(|column| ColumnShape {
            name: column.name.clone(),
            kind: column.kind,
            blanks: column.blanks,
            distinct: column.distinct,
            min: column.min.clone(),
            max: column.max.clone(),
            sum: column.sum,
            currency: column.currency.clone(),
        });
        Self {
            reader: READER_VERSION,
            sheet: look.sheet.clone(),
            delimiter: look.delimiter.clone(),
            encoding: look.encoding.clone(),
            header_row: look.header_row,
            rows: look.rows,
            columns: columns.collect(),
        }
    }
}

impl Manifest {
    pub fn new() -> Self {
        Self { format: FORMAT, version: None, ran: None, tables: Vec::new(), off: BTreeSet::new(), plan: None }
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

    pub fn question(&self) -> Option<&str> {
        self.plan.as_ref()?.question.as_deref()
    }

    pub fn position(&self, table: &str) -> Result<usize> {
        Ok(self.tables.iter().position(|record| record.name == table).ok_or_else(|| Refusal::NoTable(table.into()))?)
    }
}
