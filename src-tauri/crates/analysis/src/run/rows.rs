//! The rows behind a change or a figure, as they stand in the user's file.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::evidence::Saved;
use super::remarks;
use crate::error::{OnFile, Refusal, Result};
use crate::{Analysis, Change, ChangeKind, ListedBy, NamedTable, Run};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Rows {
    pub total: usize,
    /// How many of them can be paged through.
    pub available: usize,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

/// An edited row has both `before` and `after`, an added one only `after`, and any other only `before`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Row {
    /// Its row in the user's file, unless the script made it up.
    pub number: Option<usize>,
    /// Its file or sheet, where several are stacked.
    pub file: Option<String>,
    pub before: Option<Vec<String>>,
    pub after: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Page {
    pub offset: usize,
    pub limit: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Figure {
    pub place: Place,
    /// Which key figure, chart or finding, counted from 0.
    pub index: usize,
    /// A series of the chart and a point in it.
    pub point: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Answer,
    Kpi,
    Chart,
    Finding,
}

/// The worker's file of rows.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Trail {
    changes: Vec<Behind>,
    answer: Option<Behind>,
    kpis: Vec<Option<Behind>>,
    charts: Vec<Option<Behind>>,
    findings: Vec<Option<Behind>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Behind {
    id: String,
    table: String,
    count: usize,
    positions: Vec<Option<usize>>,
    /// The columns that an edit touched, and their cells in each row.
    columns: Vec<String>,
    before: Vec<Vec<String>>,
    after: Vec<Vec<String>>,
    points: Option<Vec<Vec<Option<Behind>>>>,
}

impl Analysis {
    /// The rows that a change on the card touched. `run` is used only if the cache has been cleared.
    pub fn change_rows(&self, id: &str, page: Page, run: &Run) -> Result<Option<Rows>> {
        let saved = self.latest()?;
        let change = saved.dashboard.change(id)?;
        let tables = self.load_all(&saved.manifest, &run.until_stopped())?;
        if change.listed_by == ListedBy::Reader {
            return Ok(table(&tables, change.table.as_deref()).ok().and_then(|table| set_aside(change, table, page)));
        }
        let trail = self.trail(&saved, &tables, run)?;
        let behind = trail.changes.iter().find(|behind| behind.id == id);
        behind.map(|behind| Ok(behind.rows(table(&tables, Some(&behind.table))?, change.kind, page))).transpose()
    }

    /// The rows that a figure on the card rests on. `None` where the script gave none.
    pub fn figure_rows(&self, figure: Figure, page: Page, run: &Run) -> Result<Option<Rows>> {
        let saved = self.latest()?;
        let tables = self.load_all(&saved.manifest, &run.until_stopped())?;
        let trail = self.trail(&saved, &tables, run)?;
        let figures = match figure.place {
            Place::Answer => std::slice::from_ref(&trail.answer),
            Place::Kpi => &trail.kpis,
            Place::Chart => &trail.charts,
            Place::Finding => &trail.findings,
        };
        let Some(Some(whole)) = figures.get(figure.index) else { return Ok(None) };
        let behind = match figure.point {
            Some((series, point)) => whole.points.as_ref().and_then(|points| points.get(series)?.get(point)?.as_ref()),
            None => Some(whole),
        };
        let table = table(&tables, Some(&whole.table))?;
        Ok(behind.map(|behind| behind.rows(table, ChangeKind::Kept, page)))
    }

    fn trail(&self, saved: &Saved, tables: &[NamedTable], run: &Run) -> Result<Trail> {
        let path = self.evidence(saved, tables, run)?.rows;
        Ok(serde_json::from_slice(&std::fs::read(&path).reading(&path)?)?)
    }
}

impl Behind {
    fn rows(&self, named: &NamedTable, kind: ChangeKind, page: Page) -> Rows {
        let table = &named.table;
        let mut columns: Vec<_> = table.look().columns.iter().map(|column| column.name.clone()).collect();
        // An edited column that the script had renamed or added goes after the file's own.
        let others: Vec<_> = self.columns.iter().filter(|name| !columns.contains(name)).cloned().collect();
        columns.extend(others);

        let row = |(index, position): (usize, &Option<usize>)| {
            let position = position.filter(|position| *position < table.look().rows);
            let mut cells = table.rows(position).pop().unwrap_or_default();
            cells.resize(columns.len(), String::new());
            let with = |edited: &[Vec<String>]| {
                let touched = |name| edited.get(index)?.get(self.columns.iter().position(|it| it == name)?);
                columns.iter().zip(&cells).map(|(name, cell)| touched(name).unwrap_or(cell).clone()).collect()
            };
            Row {
                number: position.map(|position| table.source_row(position)),
                file: position.and_then(|position| table.source(position)).map(String::from),
                before: (kind != ChangeKind::Added).then(|| with(&self.before)),
                after: matches!(kind, ChangeKind::Added | ChangeKind::Edited).then(|| with(&self.after)),
            }
        };
        let rows = self.positions.iter().enumerate().skip(page.offset).take(page.limit).map(row).collect();
        Rows { total: self.count, available: self.positions.len(), columns, rows }
    }
}

fn set_aside(change: &Change, named: &NamedTable, page: Page) -> Option<Rows> {
    let changes = &named.table.look().changes;
    let found = changes.iter().find(|it| remarks::reader_id(change.table.as_deref(), it) == change.id)?;
    found.written.first()?;
    let rows = found.written.iter().skip(page.offset).take(page.limit).map(|written| Row {
        number: Some(written.row),
        before: Some(vec![written.text.clone()]),
        file: written.source.clone(),
        after: None,
    });
    let columns = vec!["As written".into()];
    Some(Rows { total: found.rows, available: found.written.len(), columns, rows: rows.collect() })
}

/// The first, if none is named.
fn table<'a>(tables: &'a [NamedTable], name: Option<&str>) -> Result<&'a NamedTable> {
    let found = tables.iter().find(|table| name.is_none_or(|name| table.name == name));
    Ok(found.ok_or_else(|| Refusal::NoTable(name.unwrap_or_default().into()))?)
}
