//! Tables that stand side by side, whose rows have nothing to do with each other.

use std::ops::Range;

use super::row::{Row, Shape};
use crate::grid::{Grid, GridBuilder};
use crate::notes::{Notes, id};
use crate::value::label::Label;
use crate::wording::{counted, listed, shortened, some};
use crate::{Cause, Check, SetAside, Written, limits};

/// Such sheets are laid out by hand, and so are short.
const LONG: usize = 5000;

struct Side {
    columns: Range<usize>,
    records: usize,
    /// Where its last record stands.
    end: usize,
}

impl Side {
    /// A table has a name or a date, and then a number, in nearly every row down to its end.
    fn of(rows: &[Row], columns: Range<usize>) -> Option<Self> {
        let is_record = |row: &&Row| {
            matches!(row.shape(columns.start), Shape::Text | Shape::Date)
                && Label::of(row.cell(columns.start)).is_none()
                && columns.clone().any(|column| row.shape(column) == Shape::Number)
        };
        let (records, end) = (rows.iter().filter(is_record).count(), rows.iter().rposition(|row| is_record(&row))?);
        (records > 1 && records * 4 >= (end + 1) * 3).then_some(Self { columns, records, end })
    }
}

/// The tables between blank columns, if they end on different rows. Otherwise such a column is only spacing.
fn sides(grid: &Grid, data: usize, names: &[String]) -> Option<Vec<Side>> {
    if grid.rows() > LONG || !names.iter().skip_while(|name| name.is_empty()).any(String::is_empty) {
        return None;
    }
    let rows: Vec<_> = (data..grid.rows()).map(|position| Row::at(grid, position)).collect();
    let is_used = |column: &usize| !names[*column].is_empty() || rows.iter().any(|row| !row.cell(*column).is_empty());
    let used: Vec<_> = (0..names.len()).filter(is_used).collect();
    let sides = used.chunk_by(|left, right| left + 1 == *right).map(|run| Side::of(&rows, run[0]..run[0] + run.len()));
    sides.collect::<Option<Vec<_>>>().filter(|sides| sides.iter().any(|side| side.end != sides[0].end))
}

/// Asks which table to read, and leaves only that one. The rows above `data` keep their positions.
pub fn choose(grid: &mut Grid, data: usize, names: &mut [String], notes: &mut Notes) -> Result<(), Cause> {
    let Some(sides) = sides(grid, data, names) else { return Ok(()) };
    let ids: Vec<_> = (1..=sides.len()).map(|number| number.to_string()).collect();
    let each = ids.iter().zip(&sides).map(|(id, side)| {
        let own: Vec<_> = names[side.columns.clone()].iter().map(String::as_str).collect();
        (id.as_str(), format!("Only {}: {}", shortened(&listed(&own), 60), counted(side.records, "row")))
    });
    let options = each.chain([("all", "All the columns, as one table".to_owned())]);
    let question = format!("{} tables seem to stand side by side. Which should be read?", sides.len());
    let answer = notes.ask(Check::new(id::SIDE_BY_SIDE, question, options, "1"));
    let Some(chosen) = ids.iter().position(|id| *id == answer) else { return Ok(()) };
    let columns = &sides[chosen].columns;

    let (mut builder, mut written) = (GridBuilder::default(), Vec::new());
    for position in 0..grid.rows() {
        let row = Row::at(grid, position);
        let (own, others): (Vec<usize>, Vec<usize>) =
            row.columns().partition(|column| position < data || columns.contains(column));
        own.into_iter().try_for_each(|column| builder.cell(column, row.cells[column]))?;
        builder.end_row(row.number);
        if !others.is_empty() {
            let cells: Vec<_> = others.into_iter().map(|column| row.cell(column)).collect();
            written.push(Written { row: row.number, text: shortened(&cells.join(" | "), 1000), source: None });
        }
    }
    let rows = written.len();
    written.truncate(limits::QUOTED);
    let step = format!("Set aside what stands beside the table in {}", some(rows, "row"));
    notes.changes.push(SetAside { id: "beside".into(), step, rows, written, kept: false });
    grid.blocks_become(builder.finish());
    grid.merges.retain(|merge| columns.contains(merge.columns.start()));
    names.iter_mut().enumerate().filter(|(column, _)| !columns.contains(column)).for_each(|(_, name)| name.clear());
    Ok(())
}
