//! Looking behind the card, and taking results out of the app.

use std::path::{Component, PathBuf};

use serde::Deserialize;
use ts_rs::TS;
use workings_analysis::{Figure, Page, Row, Rows};
use workings_analyst::Builtin;
use workings_reader::ValueCount;

use crate::request::Request;
use crate::{Problem, Reply, Result};

/// More than any screen shows at once.
const MOST_ROWS: usize = 2000;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Query {
    /// The table as it was read.
    TableRows {
        table: String,
        page: Page,
    },
    /// For each column, its values in a few bins.
    Distributions {
        table: String,
    },
    ChangeRows {
        change: String,
        page: Page,
    },
    FigureRows {
        figure: Figure,
        page: Page,
    },
    /// What the card would say with this change switched the other way.
    ChangeWorth {
        change: String,
    },
    /// What the card would say with another answer to a check.
    AnswerWorth {
        table: String,
        id: String,
        option: String,
    },
    /// Whole requests that these first words could become.
    Complete {
        text: String,
    },
    Versions,
    Compare {
        from: usize,
        to: usize,
    },
    /// By extension: `.html`, `.md`, `.xlsx` or `.csv`.
    Export {
        path: PathBuf,
    },
    /// Shows a folder of the analysis, such as `exports`, in the file manager.
    Reveal {
        folder: PathBuf,
    },
}

impl Request<'_> {
    pub fn query(&self, query: Query) -> Result<Reply> {
        let (analysis, run) = (self.analysis, &self.quietly());
        Ok(match query {
            Query::TableRows { table, page } => Reply::Rows(self.table_rows(&table, page)?),
            Query::Distributions { table } => Reply::Distributions(self.distributions(&table)?),
            Query::ChangeRows { change, page } => Reply::Rows(analysis.change_rows(&change, page, run)?),
            Query::FigureRows { figure, page } => Reply::Rows(analysis.figure_rows(figure, page, run)?),
            Query::ChangeWorth { change } => Reply::Worth(analysis.change_worth(&change, run)?),
            Query::AnswerWorth { table, id, option } => Reply::Worth(analysis.answer_worth(&table, &id, &option, run)?),
            Query::Complete { text } => Reply::Completions(Builtin::complete(analysis, &text)?),
            Query::Versions => Reply::Versions(analysis.versions()?),
            Query::Compare { from, to } => Reply::Comparison(analysis.compare(from, to)?.into()),
            Query::Export { path } => analysis.export(&path, run).map(|()| Reply::Done)?,
            Query::Reveal { folder } => self.reveal(folder).map(|()| Reply::Done)?,
        })
    }

    fn table_rows(&self, name: &str, page: Page) -> Result<Option<Rows>> {
        let named = self.analysis.tables()?.into_iter().find(|named| named.name == name);
        Ok(named.map(|named| {
            let (table, total) = (&named.table, named.table.look().rows);
            let positions = (page.offset..total).take(page.limit.min(MOST_ROWS));
            let rows = positions.clone().zip(table.rows(positions)).map(|(position, cells)| Row {
                number: Some(table.source_row(position)),
                file: table.source(position).map(Into::into),
                before: Some(cells),
                after: None,
            });
            let columns = table.look().columns.iter().map(|column| column.name.clone()).collect();
            Rows { total, available: total, columns, rows: rows.collect() }
        }))
    }

    fn distributions(&self, name: &str) -> Result<Vec<Vec<ValueCount>>> {
        let tables = self.analysis.tables()?;
        let named = tables.iter().filter(|named| named.name == name).map(|named| &named.table);
        Ok(named.flat_map(|table| (0..table.look().columns.len()).map(|index| table.distribution(index))).collect())
    }

    /// Only folders, and only the analysis's own: opening a file could run it.
    fn reveal(&self, folder: PathBuf) -> Result<()> {
        let path = self.analysis.dir().join(&folder);
        if !path.is_dir() || !folder.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Problem::refused(format!("This analysis has no folder called “{}”.", folder.display())));
        }
        open::that_detached(&path)
            .map_err(|error| Problem::failed(format!("No file manager could show {}: {error}.", path.display())))
    }
}
