//! Where the table lies among a sheet's cells, and which rows are not part of it.

mod batch;
mod beside;
mod fill_down;
mod header;
mod labels;
mod row;
mod shifted;
mod strays;
mod totals;

use header::Top;
pub use header::names::{make_unique, tidy};
use labels::Labels;
use row::{Pattern, Row, Shape};
pub use totals::sheets::leave_out_total_sheets;

use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::wording::some;
use crate::{Cause, SetAside, Written, limits};

/// A sheet's data rows, and the columns among its cells.
pub struct Part {
    pub grid: Grid,
    /// Each column's place in the grid, and its name.
    pub columns: Vec<(usize, String)>,
    pub header_row: Option<usize>,
}

impl Part {
    /// The place in the grid of the column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().find(|(_, own)| own == name).map(|&(place, _)| place)
    }
}

/// What the first rows of a sheet promise.
pub struct Outline {
    pub names: Vec<String>,
    pub cells: usize,
    pub has_values: bool,
}

fn first_rows(grid: &Grid, from: usize) -> Vec<Row<'_>> {
    const ROWS: usize = 200;
    const CELLS: usize = 100_000;
    let count = (CELLS / grid.blocks.first().map_or(1, |block| block.columns.len().max(1))).clamp(10, ROWS);
    (from..grid.rows()).take(count).map(|position| Row::at(grid, position)).collect()
}

/// Whether it could have been laid out by hand, and a look at each row costs nothing that counts.
fn is_short(grid: &Grid) -> bool {
    grid.rows() <= 2000 && grid.rows() * grid.width() <= 40_000
}

/// The positions of the rows whose cell in this column passes the test.
fn rows_where(grid: &Grid, column: usize, test: impl Fn(&str) -> bool + Sync) -> Vec<usize> {
    grid.find(|block| block.columns.get(column).map_or(Vec::new(), |cells| cells.rows_where(&test)))
}

pub fn outline(grid: &Grid) -> Result<Outline, Cause> {
    let top = header::top(grid, &[])?;
    let (data, mut names) = (first_rows(grid, top.data), top.names(grid));
    names.retain(|name| !name.is_empty());
    // The sheet for a month to come has only the zeros that its formulas leave.
    let is_unused = |row: &Row| {
        let is_total = |column| row.label.is_some_and(|(label, _)| label == row.cell(column));
        row.columns().all(|column| row.is_zero(column) || is_total(column))
    };
    if data.iter().all(is_unused) && data.iter().any(|row| row.label.is_some() || row.filled < names.len()) {
        return Err(Cause::NoRows);
    }
    let has_values = Pattern::of(&data).columns(Shape::is_value).next().is_some();
    Ok(Outline { names, cells: data.iter().map(|row| row.filled).sum(), has_values })
}

pub fn arrange(mut grid: Grid, notes: &mut Notes) -> Result<Part, Cause> {
    let is_laid_out = grid.names.is_none() && grid.rows() > 0;
    let controls = if is_laid_out { batch::control_records(&grid) } else { Vec::new() };
    let top = match notes.answer(id::HEADER).filter(|_| is_laid_out) {
        Some(answer) => header::chosen_top(&grid, &answer)?,
        None => header::top(&grid, &controls)?,
    };
    let (header_row, mut names) = (top.header.clone().last().map(|position| grid.number(position)), top.names(&grid));
    let (dropped, headings) =
        if is_laid_out { sort_out(&mut grid, &top, controls, &mut names, notes)? } else { Default::default() };
    let merged = Labels::merged(&grid, top.data);
    let mut grid = grid.without(&dropped);
    if grid.rows() == 0 {
        return Err(Cause::NoRows);
    }
    merged.fill(&mut grid);
    headings.in_margin(&grid).fill(&mut grid);
    if header_row.is_some() {
        fill_down::labels(&grid, &names, notes).unwrap_or_default().fill(&mut grid);
        notes.changes.extend(shifted::remark_on_long_rows(&grid, names.len()));
        notes.changes.extend(shifted::remark_on_short_rows(&grid, names.len()));
    }
    let columns = columns(&grid, names);
    if columns.is_empty() { Err(Cause::NoTable) } else { Ok(Part { grid, columns, header_row }) }
}

/// Puts cells under their names, and lists in the ledger the rows that are not data. Gives the positions of those, in
/// order, and the headings among them.
fn sort_out(
    grid: &mut Grid,
    top: &Top,
    mut known: Vec<usize>,
    names: &mut Vec<String>,
    notes: &mut Notes,
) -> Result<(Vec<usize>, Labels), Cause> {
    known.retain(|&position| position >= top.data);
    let numbers: Vec<_> = (top.header.end..top.data).filter(|&at| !Row::at(grid, at).is_rule()).collect();
    notes.changes.extend(set_aside(grid, "titles", &Vec::from_iter(0..top.header.start), "line", " above the table"));
    notes.changes.extend(set_aside(grid, "numbers", &numbers, "row", " of column numbers"));
    notes.changes.extend(set_aside(grid, "controls", &known, "header or trailer record", ""));
    if known.is_empty() {
        beside::choose(grid, top.data, names, notes)?;
    }
    known.extend(shifted::follow_headers(grid, top.data, names, notes));
    if !top.header.is_empty() {
        shifted::rejoin(grid, top.data, names.len(), notes);
        known.extend(shifted::rejoin_lines(grid, top.data, names.len(), notes));
    }
    known.sort_unstable();
    known.dedup();
    let strays = strays::find(grid, top, &known, names, notes);
    let dropped: Vec<_> = (0..top.data).chain(strays.all).collect();
    notes.changes.extend(blank_rows(grid, &dropped));
    Ok((dropped, Labels::headings(grid, &strays.remarks)))
}

/// Blank rows between two rows of data.
fn blank_rows(grid: &Grid, dropped: &[usize]) -> Option<SetAside> {
    let is_data = |position| dropped.binary_search(&position).is_err();
    let jumps = grid.find(|block| block.numbering.jumps().collect());
    let between = jumps.into_iter().filter(|&position| position > 0 && is_data(position - 1) && is_data(position));
    let gaps: Vec<_> = between.map(|position| grid.number(position - 1) + 1..grid.number(position)).collect();
    let rows: usize = gaps.iter().map(ExactSizeIterator::len).sum();
    let written =
        gaps.into_iter().flatten().take(limits::QUOTED).map(|row| Written { row, text: String::new(), source: None });
    let step = format!("Skipped {}", some(rows, "blank row"));
    (rows > 0).then(|| SetAside { id: "blank".into(), step, rows, written: written.collect(), kept: false })
}

/// A column with neither name nor values is only spacing. With no header, one between others keeps its place.
fn columns(grid: &Grid, mut names: Vec<String>) -> Vec<(usize, String)> {
    let has_header = !names.is_empty();
    names.resize(names.len().max(grid.width()), String::new());
    let used: Vec<_> = (0..names.len()).filter(|&column| !names[column].is_empty() || !grid.is_blank(column)).collect();
    let kept = match (used.first(), used.last()) {
        (Some(&first), Some(&last)) if !has_header && last - first < used.len() * 10 => (first..=last).collect(),
        _ => used,
    };
    let name = |(index, &column): (usize, &usize)| match &names[column] {
        name if name.is_empty() => format!("column{}", index + 1),
        name => name.clone(),
    };
    let mut names: Vec<_> = kept.iter().enumerate().map(name).collect();
    make_unique(&mut names);
    kept.into_iter().zip(names).collect()
}

/// The ledger's entry for these rows, if there are any.
fn entry(grid: &Grid, id: &str, positions: &[usize], step: impl Fn(usize) -> String) -> Option<SetAside> {
    let written = positions.iter().take(limits::QUOTED).map(|&position| Row::at(grid, position).written()).collect();
    (!positions.is_empty()).then(|| SetAside {
        id: id.into(),
        step: step(positions.len()),
        rows: positions.len(),
        written,
        kept: false,
    })
}

/// An entry such as "Set aside 2 lines above the table".
fn set_aside(grid: &Grid, id: &str, positions: &[usize], noun: &str, more: &str) -> Option<SetAside> {
    entry(grid, id, positions, |count| format!("Set aside {}{more}", some(count, noun)))
}
