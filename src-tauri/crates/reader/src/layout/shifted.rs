//! Cells that stand under the wrong names: after a header with another order, or past a delimiter or line break left unquoted.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::row::{Pattern, Row, Shape};
use super::{entry, first_rows, tidy};
use crate::grid::{Grid, trimmed};
use crate::notes::Notes;
use crate::value::Number;
use crate::wording::some;
use crate::{SetAside, limits};

/// Where exports were pasted together, a later one may have its columns in another order, or more of them.
/// Moves its cells under their names, and gives the positions of such headers.
pub fn follow_headers(grid: &mut Grid, start: usize, names: &mut Vec<String>, notes: &mut Notes) -> Vec<usize> {
    let known: HashSet<_> = names.iter().map(String::as_str).collect();
    if known.len() < names.len().max(2) || known.contains("") {
        return Vec::new();
    }
    let is_name = |cell: &str| !cell.starts_with(|c: char| c.is_ascii_digit()) && known.contains(cell);
    let found = grid.find(|block| block.columns.iter().take(2).flat_map(|cells| cells.rows_where(is_name)).collect());
    let header = |position| {
        let row = Row::at(grid, position);
        let given: Vec<_> = row.cells.iter().map(|cell| tidy(cell)).collect();
        let distinct: HashSet<_> = given.iter().map(String::as_str).collect();
        let is_header = row.values() == 0 && distinct.len() == row.filled && row.filled == given.len();
        // After a gap, more names begin another table.
        let goes_on = position >= start && (!row.after_gap || distinct.len() == known.len());
        (goes_on && is_header && distinct.is_superset(&known)).then_some((position, given))
    };
    let headers: Vec<_> = found.into_par_iter().filter_map(header).collect();
    let changed: Vec<_> = headers.iter().filter(|(_, given)| given != names).map(|(position, _)| *position).collect();
    let Some(&first) = changed.first() else { return changed };
    let step = |count| {
        format!("Set aside {} with the columns changed, and followed the names there", some(count, "header row"))
    };
    notes.changes.extend(entry(grid, "changed-headers", &changed, step));

    let mut place = |name: &String| {
        names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.clone());
            names.len() - 1
        })
    };
    let orders: BTreeMap<_, Vec<_>> =
        headers.iter().map(|(position, given)| (*position, given.iter().map(&mut place).collect())).collect();
    let edits = grid.edit(
        |positions| positions.end > first,
        |position, cells| {
            let Some((_, places)) = orders.range(..=position).next_back() else { return };
            let mut moved = vec![""; names.len()];
            cells.iter().zip(places).for_each(|(cell, &place)| moved[place] = cell);
            moved.extend(cells.iter().skip(places.len()));
            *cells = moved;
        },
    );
    grid.apply(edits);
    changed
}

/// Joins the two lines of a record that an unquoted line break has parted, and gives the positions of the second halves.
pub fn rejoin_lines(grid: &mut Grid, start: usize, named: usize, notes: &mut Notes) -> Vec<usize> {
    let mut usual = first_rows(grid, start);
    usual.retain(|row| row.cells.len() == named);
    let pattern = Pattern::of(&usual);
    let last_value = pattern.columns(Shape::is_value).filter(|&column| pattern.is_full(column)).last();
    let Some(column) = last_value.filter(|_| grid.delimiter.is_some() && usual.len() > 1) else { return Vec::new() };
    let short = blank_rows(grid, column);
    let joined = |&position: &usize| {
        let (upper, lower) = (Row::at(grid, position), Row::at(grid, position + 1));
        let parted = upper.cells.len() - 1;
        let lines_up = || {
            pattern.columns(Shape::is_value).all(|column| {
                let shape = if column < parted { upper.shape(column) } else { lower.shape(column - parted) };
                shape == pattern.shape(column) || shape == Shape::Blank && !pattern.is_full(column)
            })
        };
        let is_half = parted > 0
            && parted < column
            && parted + lower.cells.len() == named
            && pattern.shape(parted) == Shape::Text;
        (is_half && pattern.fits(&lower) == 0 && lines_up()).then(|| {
            let mut cells: Vec<_> = upper.cells.iter().chain(&lower.cells[1..]).map(|&cell| cell.to_owned()).collect();
            cells[parted] = trimmed(&format!("{}\n{}", upper.cells[parted], lower.cells[0])).to_owned();
            (position, cells)
        })
    };
    let pairs = short.par_iter().filter(|&&position| position >= start && position + 1 < grid.rows());
    let joins: BTreeMap<_, _> = pairs.filter_map(joined).collect();
    let halves: Vec<_> = joins.keys().map(|position| position + 1).collect();
    let step = |count| {
        format!("Joined {} to the row above, from which an unquoted line break had parted it", some(count, "line"))
    };
    notes.changes.extend(entry(grid, "joined-lines", &halves, step));
    let edits = grid.edit(
        |positions| joins.range(positions).next().is_some(),
        |position, cells| {
            joins.get(&position).into_iter().for_each(|whole| *cells = whole.iter().map(String::as_str).collect())
        },
    );
    grid.apply(edits);
    halves
}

/// The positions of the rows that run past the header's last name.
fn long_rows(grid: &Grid, named: usize) -> Vec<usize> {
    grid.find(|block| block.columns.iter().skip(named).flat_map(|cells| cells.rows_where(|_| true)).collect())
}

/// Joins the cells that an unquoted delimiter has parted, where that brings the values after them back into line.
pub fn rejoin(grid: &mut Grid, start: usize, named: usize, notes: &mut Notes) {
    let Some(delimiter) = grid.delimiter.filter(|_| grid.width() > named).map(char::from) else { return };
    let mut usual = first_rows(grid, start);
    usual.retain(|row| row.cells.len() <= named);
    let pattern = Pattern::of(&usual);
    let joined = |position| Some((position, joined(&Row::at(grid, position), named, delimiter, &pattern)?));
    let long = long_rows(grid, named).into_par_iter().filter(|&position| position >= start && usual.len() > 1);
    let joins: BTreeMap<_, _> = long.filter_map(joined).collect();
    let step = |count| format!("Joined cells that an unquoted “{delimiter}” had parted in {}", some(count, "row"));
    notes.changes.extend(remark(grid, "joined", &joins.keys().copied().collect::<Vec<_>>(), step));
    let edits = grid.edit(
        |positions| joins.range(positions).next().is_some(),
        |position, cells| {
            if let Some((column, text)) = joins.get(&position) {
                cells.splice(*column..=column + cells.len() - named, [text.as_str()]);
            }
        },
    );
    grid.apply(edits);
}

/// The column that was parted, and its whole text.
fn joined(row: &Row, named: usize, delimiter: char, pattern: &Pattern) -> Option<(usize, String)> {
    let extra = row.cells.len() - named;
    let text = |column: usize, between: &str| row.cells[column..=column + extra].join(between);
    let fits = |column: usize, at: usize| {
        matches!(row.shape(at), Shape::Blank | Shape::Missing) || row.shape(at) == pattern.shape(column)
    };
    let lines_up = |parted: &usize| {
        let mut values = pattern.columns(Shape::is_value).filter(|column| column != parted);
        values.all(|column| fits(column, if column < *parted { column } else { column + extra }))
    };
    // Only a number such as 1,200.00 could not as well be two.
    let is_amount = |column: &usize| {
        delimiter == ','
            && row.cell(column + extra).find('.') == Some(3)
            && Number::parse(&text(*column, ",")).is_some()
    };
    if let Some(column) = pattern.columns(|shape| shape == Shape::Number).filter(is_amount).find(lines_up) {
        return Some((column, text(column, ",")));
    }
    let texts = pattern.columns(|shape| shape == Shape::Text).filter(|_| pattern.misfits(row) > 0).filter(lines_up);
    // The longest text is the likeliest to hold a comma.
    let column = texts.max_by_key(|&column| row.cell(column).len())?;
    Some((column, text(column, &format!("{delimiter}{}", if delimiter == '\t' { "" } else { " " }))))
}

/// The ledger's remark on rows that run past the header's last name.
pub fn remark_on_long_rows(grid: &Grid, named: usize) -> Option<SetAside> {
    let step = |count| {
        format!(
            "Kept {} with more cells than the header has names; the rest are in unnamed columns",
            some(count, "row")
        )
    };
    remark(grid, "long", &long_rows(grid, named), step)
}

/// The ledger's remark on rows that seem to lack a cell, since their values would line up one column to the right.
pub fn remark_on_short_rows(grid: &Grid, named: usize) -> Option<SetAside> {
    grid.delimiter.filter(|_| named > 2)?;
    let pattern = Pattern::of(&first_rows(grid, 0));
    if !pattern.is_full(named - 1) || !pattern.shape(named - 1).is_value() {
        return None;
    }
    let is_shifted = |position: &usize| {
        let row = Row::at(grid, *position);
        let is_astray = |&column: &usize| row.shape(column).is_value() && pattern.shape(column) == Shape::Text;
        let astray = row.columns().find(is_astray);
        astray.is_some_and(|from| (from..named - 1).all(|column| row.shape(column) == pattern.shape(column + 1)))
    };
    // So many are ordinary blanks.
    let mut short = Some(blank_rows(grid, named - 1)).filter(|blanks| blanks.len() <= limits::QUOTED)?;
    short.retain(is_shifted);
    let step = |count| {
        format!("Kept {} where a cell seems to be missing, so that values stand a column early", some(count, "row"))
    };
    remark(grid, "short", &short, step)
}

/// A ledger entry for rows that stay in the table.
fn remark(grid: &Grid, id: &str, positions: &[usize], step: impl Fn(usize) -> String) -> Option<SetAside> {
    entry(grid, id, positions, step).map(|entry| SetAside { kept: true, ..entry })
}

fn blank_rows(grid: &Grid, column: usize) -> Vec<usize> {
    grid.find(|block| block.columns.get(column).map_or(Vec::new(), |cells| cells.blank_rows(block.rows()).collect()))
}
