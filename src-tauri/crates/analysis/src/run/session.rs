//! A confined Python process with the tables open, in which a model tries things out. It publishes nothing.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;
use workings_reader::Column;
use workings_sandbox::{Stop, Worker};

use super::protocol::{self, Reply};
use super::verify;
use crate::disk::layout::EXPORTS;
use crate::disk::names;
use crate::error::{OnFile, Result};
use crate::folder::tables;
use crate::{Analysis, Chart, Export, Flaw, Run, disk, workbook};

/// Variables last from cell to cell. Dropping it ends the process.
pub struct Session {
    /// What the cells start with.
    pub variables: Vec<String>,
    worker: Worker,
    exports: PathBuf,
    columns: Vec<Column>,
}

/// What a cell did.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Executed {
    /// What it printed, and its last expression.
    pub output: String,
    /// A short traceback. The session goes on.
    pub error: Option<String>,
    /// Numbers in `output` that were typed, not computed.
    pub typed: Vec<String>,
    pub charts: Vec<Chart>,
    pub assumptions: Vec<String>,
    /// Tables for [`Session::save`].
    pub exports: Vec<Unsaved>,
    pub rows_used: Option<usize>,
    pub rows_total: usize,
}

/// A table that a cell asked to export.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Unsaved {
    pub name: String,
    pub rows: usize,
    pub rows_total: usize,
    /// An Arrow file in the worker's scratch folder.
    file: String,
}

impl Analysis {
    /// The tables are as the card's script loads them.
    pub fn session(&self, run: &Run) -> Result<Session> {
        let manifest = self.manifest()?;
        let tables = self.load_all(&manifest, &run.until_stopped())?;
        let mut worker = run.sandbox.worker(run.stop)?;
        let lent = protocol::lend(&mut worker, &tables)?;
        worker.send(&json!({ "op": "open", "tables": lent, "off": manifest.off }))?;
        let Reply::Opened { variables } = protocol::receive(&mut worker, run.stop)? else {
            return Err(Flaw::OutOfTurn.into());
        };
        Ok(Session { variables, worker, exports: self.dir.join(EXPORTS), columns: tables::columns(&tables) })
    }
}

impl Session {
    /// Runs a cell. After Stop or a limit the session [has ended](Self::has_ended).
    pub fn cell(&mut self, code: &str, run: &Run) -> Result<Executed> {
        run.permit(code)?;
        self.worker.send(&json!({ "op": "cell", "code": code }))?;
        let Reply::Cell(executed) = protocol::receive(&mut self.worker, run.stop)? else {
            return Err(Flaw::OutOfTurn.into());
        };
        executed.charts.iter().try_for_each(verify::chart)?;
        Ok(*executed)
    }

    pub fn has_ended(&self) -> bool {
        self.worker.has_ended()
    }

    /// Writes a table to `exports/`, as a workbook if its name ends in `.xlsx` and otherwise as CSV. An earlier export is
    /// never overwritten. Running a cell saves nothing, so that cells can be run again to rebuild a session.
    pub fn save(&self, table: &Unsaved, stop: &Stop) -> Result<Export> {
        let name = match names::split(&table.name).1.to_lowercase().as_str() {
            ".csv" | ".xlsx" => table.name.clone(),
            _ => format!("{}.csv", table.name),
        };
        let file = names::free(&name, |name| self.exports.join(name).exists());
        // The copy is out of the worker's reach, so what is checked is what is written.
        let mut arrow = disk::unfinished(&self.exports.join("table.arrow")).writing(&self.exports)?;
        std::io::copy(&mut self.worker.open_output(&table.file)?, arrow.as_file_mut()).writing(&self.exports)?;
        let path = self.exports.join(&file);
        let rows = disk::replace(&path, |into| {
            workbook::write_table(into.path(), arrow.path(), &self.columns, stop).map_err(|error| error.writing(&path))
        })?;
        Ok(Export { file, rows, rows_total: table.rows_total })
    }
}
