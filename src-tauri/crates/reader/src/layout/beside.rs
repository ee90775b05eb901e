//! Tables that stand side by side, whose rows have nothing to do with each other.

use std::ops::Range;

use super::row::{Row, Shape};
use super::{first_rows, rows_where};
use crate::grid::{Grid, GridBuilder};
use crate::notes::{Notes, id};
use crate::value::label::Label;
use crate::wording::{counted, listed, shortened, some};
use crate::{Cause, Check, SetAside, Written, limits};

struct Side {
    columns: Range<usize>,
    records: usize,
    /// Where its last record stands.
    end: usize,
}

impl Side {
    /// A table has a name or a date, and then a number, in nearly every row down to its end.
    fn of(grid: &Grid, data: usize, first: &[Row], columns: Range<usize>) -> Option<Self> {
        let is_label = |cell: &str| matches!(Shape::of(cell), Shape::Text | Shape::Date) && Label::of(cell).is_none();
        let has_number = |row: &Row| columns.clone().any(|column| row.shape(column) == Shape::Number);
        let labelled: Vec<_> = first.iter().filter(|row| is_label(row.cell(columns.start))).collect();
        if labelled.iter().filter(|row| has_number(row)).count() * 4 < labelled.len().max(2) * 3 {
            return None;
        }
        let mut records = rows_where(grid, columns.start, is_label);
        let last = records.iter().rposition(|&position| has_number(&Row::at(grid, position)))?;
        records.truncate(last + 1);
        records.retain(|&position| position >= data);
        let end = *records.last()?;
        (records.len() * 4 >= (end + 1 - data) * 3).then_some(Self { columns, records: records.len(), end })
    }
}

/// The tables between blank columns, or that each begin with the same name. Unless each side is one, such a column is only spacing.
fn sides(grid: &Grid, data: usize, names: &[String]) -> Option<Vec<Side>> {
    let mut named = names.iter().skip_while(|name| name.is_empty());
    let first = named.next()?;
    if !named.any(|name| name.is_empty() || name == first) {
        return None;
    }
    let rows = first_rows(grid, data);
    let is_used = |column: &usize| !names[*column].is_empty() || rows.iter().any(|row| !row.cell(*column).is_empty());
    let used: Vec<_> = (0..names.len()).filter(is_used).collect();
    let runs: Vec<_> = used
        .chunk_by(|left, right| left + 1 == *right && names[*right] != *first)
        .map(|run| run[0]..run[0] + run.len())
        .collect();
    (runs.len() > 1).then(|| runs.into_iter().map(|columns| Side::of(grid, data, &rows, columns)).collect())?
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
    // Those that end together may be one table after all, and read as one, each column still has its right sum.
    let are_level = sides.iter().all(|side| side.end == sides[0].end);
    let share_a_name =
        names[sides[0].columns.clone()].iter().any(|name| names[sides[1].columns.clone()].contains(name));
    let check = Check::new(id::SIDE_BY_SIDE, question, options, if are_level { "all" } else { "1" });
    let answer = if are_level && !share_a_name { notes.settle(check) } else { notes.ask(check) };
    let Some(chosen) = ids.iter().position(|id| *id == answer) else {
        let step = format!("Read as one what may be {} tables side by side", sides.len());
        notes.changes.push(SetAside::remark("beside", step, sides[0].records));
        return Ok(());
    };
    keep_only(&sides[chosen].columns, grid, data, names, notes)
}

fn keep_only(
    columns: &Range<usize>,
    grid: &mut Grid,
    data: usize,
    names: &mut [String],
    notes: &mut Notes,
) -> Result<(), Cause> {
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
