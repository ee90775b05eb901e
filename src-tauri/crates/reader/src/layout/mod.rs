//! Where the table lies among a sheet's cells, and which rows are not part of it.

mod batch;
mod beside;
mod header;
mod merged;
mod names;
mod row;
mod shifted;
mod strays;
mod sums;
mod suspect;
mod total_categories;
mod total_sheets;
mod totals;

use header::Top;
use merged::Labels;
pub use names::{make_unique, tidy};
use row::{Pattern, Row, Shape};
pub use total_sheets::leave_out_total_sheets;

use crate::grid::Grid;
use crate::notes::{Notes, bad_answer, id};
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

pub fn outline(grid: &Grid) -> Result<Outline, Cause> {
    let top = top(grid, &[])?;
    let data = first_rows(grid, top.data);
    let mut names = grid.names.clone().unwrap_or_else(|| names::of_header(&header(grid, &top), &grid.merges));
    names.retain(|name| !name.is_empty());
    let has_values = Pattern::of(&data).columns(Shape::is_value).next().is_some();
    Ok(Outline { names, cells: data.iter().map(|row| row.filled).sum(), has_values })
}

/// `controls` are the positions of a batch file's header and trailer records.
fn top(grid: &Grid, controls: &[usize]) -> Result<Top, Cause> {
    match &grid.names {
        Some(names) if grid.rows() == 0 => Err(if names.is_empty() { Cause::Empty } else { Cause::NoRows }),
        Some(_) => Ok(Top { header: 0..0, data: 0 }),
        None if grid.rows() == 0 => Err(Cause::Empty),
        None => {
            // A long comment would fill the first rows. Its last line may be the header.
            let is_comment = |position| {
                grid.row(position)
                    .first()
                    .is_some_and(|cell| cell.starts_with("# ") || cell.starts_with("##") || *cell == "#")
            };
            let comments = (0..grid.rows()).take_while(|&position| is_comment(position)).count().saturating_sub(3);
            let from = comments + (0..).zip(controls).take_while(|(position, control)| position == *control).count();
            let rows = first_rows(grid, from);
            let top = header::find(&rows, &grid.merges);
            header::check_is_table(&rows, &top)?;
            Ok(Top { header: from + top.header.start..from + top.header.end, data: from + top.data })
        }
    }
}

fn header<'a>(grid: &'a Grid, top: &Top) -> Vec<Row<'a>> {
    top.header.clone().map(|position| Row::at(grid, position)).collect()
}

/// The header that the user chose, as positions in the grid.
fn chosen_top(grid: &Grid, answer: &str) -> Result<Top, Cause> {
    if answer == "none" {
        return Ok(Top { header: 0..0, data: 0 });
    }
    let bad = |expected| bad_answer(id::HEADER, answer, expected);
    let number: usize =
        answer.parse().map_err(|_| bad("Give the number of the row that names the columns, or none."))?;
    let at = grid.position(number);
    let at = at.ok_or_else(|| bad("That row is blank, or past the end."))?;
    Ok(Top { header: at..at + 1, data: at + 1 })
}

pub fn arrange(mut grid: Grid, notes: &mut Notes) -> Result<Part, Cause> {
    let mut controls = if grid.names.is_none() { batch::control_records(&grid) } else { Vec::new() };
    let top = match notes.answer(id::HEADER).filter(|_| grid.names.is_none() && grid.rows() > 0) {
        Some(answer) => chosen_top(&grid, &answer)?,
        None => top(&grid, &controls)?,
    };
    let header_row = top.header.clone().last().map(|position| grid.number(position));
    let mut names = match &grid.names {
        Some(names) => names.iter().map(|name| tidy(name)).collect(),
        None => names::of_header(&header(&grid, &top), &grid.merges),
    };
    let titles: Vec<_> = (0..top.header.start).collect();
    let step = |count| format!("Set aside {} above the table", some(count, "line"));
    notes.changes.extend(entry(&grid, "titles", &titles, step));
    let numbers: Vec<_> = (top.header.end..top.data).filter(|&at| !Row::at(&grid, at).is_rule()).collect();
    notes.changes.extend(entry(&grid, "numbers", &numbers, |_| "Set aside a row that numbers the columns".into()));
    let (mut dropped, mut headings): (Vec<_>, _) = ((0..top.data).collect(), Labels::default());
    if grid.names.is_none() {
        controls.retain(|&position| position >= top.data);
        let step = |count| format!("Set aside {}", some(count, "header or trailer record"));
        notes.changes.extend(entry(&grid, "controls", &controls, step));
        if controls.is_empty() {
            beside::choose(&mut grid, top.data, &mut names, notes)?;
        }
        let mut known = controls;
        known.extend(shifted::follow_headers(&mut grid, top.data, &mut names, notes));
        if header_row.is_some() {
            shifted::rejoin(&mut grid, top.data, names.len(), notes);
            known.extend(shifted::rejoin_lines(&mut grid, top.data, names.len(), notes));
        }
        known.sort_unstable();
        known.dedup();
        let strays = strays::find(&grid, &top, &known, &names, notes);
        headings = Labels::headings(&grid, &strays.remarks);
        dropped.extend(strays.all);
        notes.changes.extend(blank_rows(&grid, &dropped));
    }
    let merged = Labels::merged(&grid, top.data);
    let mut grid = grid.without(&dropped);
    if grid.rows() == 0 {
        return Err(Cause::NoRows);
    }
    merged.fill(&mut grid);
    headings.in_margin(&grid).fill(&mut grid);
    if header_row.is_some() {
        Labels::implied(&grid, &names, notes).fill(&mut grid);
        notes.changes.extend(long_rows(&grid, names.len()));
        notes.changes.extend(shifted::short_rows(&grid, names.len()));
    }
    let columns = columns(&grid, names);
    if columns.is_empty() { Err(Cause::NoTable) } else { Ok(Part { grid, columns, header_row }) }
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

/// Rows that run past the header's last name. A delimiter left unquoted may have pushed their values along.
fn long_rows(grid: &Grid, named: usize) -> Option<SetAside> {
    let step = |count| {
        format!(
            "Kept {} with more cells than the header has names; the rest are in unnamed columns",
            some(count, "row")
        )
    };
    entry(grid, "long", &shifted::long_rows(grid, named), step).map(|entry| SetAside { kept: true, ..entry })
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
