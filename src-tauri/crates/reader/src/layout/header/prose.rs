//! Whether the first rows are a table at all.

use super::Top;
use crate::Cause;
use crate::layout::row::{Pattern, Row, Shape};

/// Refuses what has no rows, or is sentences.
pub fn check_is_table(rows: &[Row], top: &Top) -> Result<(), Cause> {
    // Scripts without spaces have about a word in twelve bytes.
    let words_in = |cell: &str| cell.split_whitespace().count().max(if cell.is_ascii() { 0 } else { cell.len() / 12 });
    let words = |row: &Row| row.columns().map(|column| words_in(row.cell(column))).sum::<usize>();
    let is_sentence = |row: &&Row| words(row) >= 5 && row.filled * 2 <= words(row) && row.values() <= 1;
    let wordy = rows.iter().filter(is_sentence).count() * 2 >= rows.len();
    let (header, data) = (top.header.clone().last().map(|at| &rows[at]), &rows[top.data..]);
    let is_names =
        |row: &Row| words(row) <= row.filled * 3 && !row.cell(row.cells.len() - 1).ends_with(['.', ':', '!']);
    let named = header.is_some_and(is_names);
    if data.is_empty() {
        return Err(if wordy && !named { Cause::Prose } else { Cause::NoRows });
    }
    let pattern = Pattern::of(data);
    let has_values = pattern.columns(Shape::is_value).next().is_some();
    // Commas in sentences fall anywhere, so that lines have different numbers of them.
    let regular = data.iter().filter(|row| row.filled.abs_diff(pattern.filled) * 4 < pattern.filled).count() * 3
        >= data.len() * 2;
    let runs_on = |row: &&Row| {
        row.cell(1).starts_with(char::is_lowercase) && row.cell(row.cells.len() - 1).ends_with(['.', '!', '?'])
    };
    let are_sentences = rows.iter().filter(runs_on).count() * 3 > rows.len() * 2 && !named;
    let is_grid = pattern.filled > 1 && regular && !are_sentences && (data.len() > 3 || named) || pattern.filled > 4;
    let width = header.map_or(0, |row| row.cells.len());
    let is_list =
        named && data.iter().take(20).all(|row| !row.after_gap) && data.iter().all(|row| row.cells.len() <= width);
    let paragraphs = pattern.filled <= 2
        && rows.iter().filter(|row| row.after_gap).count() * 3 > rows.len().max(6)
        && rows.iter().filter(is_sentence).count() > 1;
    if (wordy || paragraphs) && !has_values && !is_grid && !is_list { Err(Cause::Prose) } else { Ok(()) }
}
