//! Banks' batch files, whose first column says whether a row is a header, an entry or a trailer.

use std::sync::LazyLock;

use super::row::Row;
use super::{first_rows, rows_where};
use crate::grid::Grid;
use crate::value::words::{Words, among, set};

static HEADERS: Words = LazyLock::new(|| set("h|hd|hdr|head|header|fh|bh|0|00|000|01|001"));
static ENTRIES: Words = LazyLock::new(|| set("d|dt|dtl|det|detail|data"));
static TRAILERS: Words = LazyLock::new(|| set("t|tr|trl|tlr|trlr|trailer|f|ft|bt|ftr|footer|eof|z|9|90|99|900|999"));

fn is_control(mark: &str) -> bool {
    among(&HEADERS, mark) || among(&TRAILERS, mark)
}

/// The positions of the header and trailer records, in order. A header that names the columns is not among them.
pub fn control_records(grid: &Grid) -> Vec<usize> {
    let last = grid.rows().checked_sub(1).map(|last| Row::at(grid, last));
    let Some(last) = last.filter(|last| among(&TRAILERS, last.cell(0))) else { return Vec::new() };
    let rows = first_rows(grid, 0);
    let start = usize::from(rows[0].values() == 0 && rows[0].filled >= rows[rows.len() / 2].filled);
    if !is_batch(&rows[start..], &last) {
        return Vec::new();
    }
    let mut found = rows_where(grid, 0, is_control);
    found.retain(|&position| position >= start);
    found
}

/// Grades and ratings can be sorted from 0 to 9 too, but then all the rows are alike, and the first and last recur.
fn is_batch(rows: &[Row], last: &Row) -> bool {
    let entries: Vec<_> = rows.iter().filter(|row| !is_control(row.cell(0))).collect();
    let marks: foldhash::HashSet<_> = entries.iter().map(|row| row.cell(0)).collect();
    let recurs = |pair: &[Row]| is_control(pair[0].cell(0)) && pair[0].cell(0) == pair[1].cell(0);
    if marks.len() > 3 || marks.len() == entries.len() || rows.windows(2).any(recurs) {
        return false;
    }
    let is_unlike = |row: &Row| {
        row.columns().skip(1).any(|column| entries.iter().all(|entry| entry.shape(column) != row.shape(column)))
    };
    let opens = among(&HEADERS, rows[0].cell(0));
    let are_spelled = marks.iter().all(|mark| among(&ENTRIES, mark)) && last.cell(0) != "F";
    [opens, are_spelled, is_unlike(last)].into_iter().filter(|&sign| sign).count() > 1
}
