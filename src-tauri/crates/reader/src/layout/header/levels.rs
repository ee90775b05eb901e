//! Headers of several rows: groups above the names, and units under them.

use super::{Top, below, contrast};
use crate::grid::Merge;
use crate::layout::row::{Pattern, Row, Shape};
use crate::value::currency;
use crate::value::words::folded;

/// The header at `at`, with the rows above and below that belong to it.
pub fn around(rows: &[Row], at: usize, merges: &[Merge]) -> Top {
    let mut header = at..at + 1;
    while header.len() < 3 && header.start > 0 && groups(&rows[header.start - 1], &rows[header.start], merges) {
        header.start -= 1;
    }
    while header.len() < 3 && header.end + 1 < rows.len() && continues(rows, header.end, merges) {
        header.end += 1;
    }
    // Under two rows of names, pandas writes the name of the first column on a row of its own.
    let names_index = |row: &Row| row.cells.len() == 1 && row.texts() == 1 && !row.after_gap;
    let is_unnamed = rows[header.clone()].iter().all(|row| row.shape(0) == Shape::Blank);
    let is_filled = || rows.get(header.end + 1).is_some_and(|row| row.shape(0) != Shape::Blank);
    if header.len() > 1
        && is_unnamed
        && rows.get(header.end).is_some_and(names_index)
        && is_filled()
        && !header.clone().any(|at| spans(&rows[at], merges) > 0)
        && has_repeats(&rows[header.start])
    {
        header.end += 1;
    }
    let is_skipped = |row: &Row| row.is_rule() || numbers_columns(row, &Pattern::of(below(rows, header.end)));
    Top { data: header.end + usize::from(rows.get(header.end).is_some_and(is_skipped)), header }
}

/// Official forms number their columns in a row under the names.
fn numbers_columns(row: &Row, pattern: &Pattern) -> bool {
    let is_its_number =
        |(column, number): (usize, i64)| row.cell(column).trim_matches(['(', ')']) == number.to_string();
    row.filled > 2
        && row.columns().zip(1..).all(is_its_number)
        && row.columns().any(|column| matches!(pattern.shape(column), Shape::Text | Shape::Date))
}

fn spans(row: &Row, merges: &[Merge]) -> usize {
    merges
        .iter()
        .filter(|merge| *merge.rows.start() == row.number && merge.columns.start() < merge.columns.end())
        .count()
}

fn has_repeats(row: &Row) -> bool {
    let names: foldhash::HashSet<_> = row.columns().map(|column| folded(row.cell(column))).collect();
    names.len() < row.filled
}

/// Whether `upper` names groups of the columns in `lower`, as years do above quarters.
fn groups(upper: &Row, lower: &Row, merges: &[Merge]) -> bool {
    let indented = upper.columns().next() > lower.columns().next();
    let is_title = upper.filled == 1 && !indented || upper.is_rule();
    let within = upper.cells.len() <= lower.cells.len() + 1;
    let fills_gap = upper.values() < upper.filled && upper.columns().any(|column| lower.shape(column) == Shape::Blank);
    let is_detail = upper.columns().any(|column| upper.cell(column).ends_with([':', '：']));
    let merged = spans(upper, merges) > usize::from(!indented);
    let resolves = has_repeats(lower) && upper.filled > 1 && (indented || upper.filled < upper.cells.len());
    !lower.after_gap && !is_title && !is_detail && within && (merged || resolves || fills_gap && upper.filled > 1)
}

/// Whether the row at `at` is more of the header above it, such as units.
fn continues(rows: &[Row], at: usize, merges: &[Merge]) -> bool {
    let (upper, row) = (&rows[at - 1], &rows[at]);
    let pattern = Pattern::of(below(rows, at));
    let columns = pattern.columns(Shape::is_value).count();
    let (names, values) = contrast(rows, at);
    let bracketed = row.columns().all(|column| row.cell(column).starts_with(['(', '[', '#']));
    let grouped = spans(upper, merges) > 0
        || has_repeats(upper)
        || row.columns().any(|column| upper.shape(column) == Shape::Blank);
    let is_heading = row.filled == 1 && row.columns().next() == upper.columns().next();
    // Without such a sign it may be a record with remarks where its numbers should be.
    let units = names == columns && names > 1 && (names == row.filled || names > 2 && !has_repeats(row));
    // A survey names the answers under each question, and nothing under the respondent's id or date.
    let answers = row.values() == 0
        && row.columns().filter(|&column| upper.shape(column) == Shape::Blank).count() > 1
        && pattern.columns(Shape::is_value).any(|column| pattern.is_full(column) && row.shape(column) == Shape::Blank);
    // Accounts put their currency under the names.
    let signs =
        row.columns().all(|column| row.shape(column) == Shape::Missing && pattern.shape(column) == Shape::Number)
            && row.columns().any(|column| currency::named(row.cell(column)).is_some());
    let enough =
        units || answers || signs || names > 0 && (bracketed || grouped && row.filled > 1 && names * 2 >= columns);
    values == 0 && enough && !row.after_gap && !is_heading && !row.is_rule() && row.cells != upper.cells
}
