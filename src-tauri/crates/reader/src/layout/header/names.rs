//! Column names, from one header row or several.

use foldhash::HashSet;

use crate::grid::Merge;
use crate::layout::row::Row;
use crate::value::words::folded;

pub fn of_header(header: &[Row], merges: &[Merge]) -> Vec<String> {
    let width = header.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let merges: Vec<_> =
        merges.iter().filter(|merge| header.iter().any(|row| row.number == *merge.rows.start())).collect();
    let name = |column| {
        let mut parts: Vec<_> = (0..header.len()).map(|level| label(&header[level..], column, &merges)).collect();
        parts.dedup();
        tidy(&parts.join(" "))
    };
    (0..width).map(name).collect()
}

/// The label over `column` in the first of these rows. A group's label is written once, at its left.
fn label<'a>(rows: &[Row<'a>], column: usize, merges: &[&Merge]) -> &'a str {
    let (row, lower) = (&rows[0], &rows[1..]);
    let named_below = |column| lower.iter().any(|row| !row.cell(column).is_empty());
    if !row.cell(column).is_empty() || !named_below(column) {
        return row.cell(column);
    }
    let mut spans = merges.iter().filter(|merge| *merge.rows.start() == row.number).peekable();
    let start = match spans.peek() {
        Some(_) => spans.find(|merge| merge.columns.contains(&column)).map(|merge| *merge.columns.start()),
        None => (0..column).rev().take_while(|&left| named_below(left)).find(|&left| !row.cell(left).is_empty()),
    };
    start.map_or("", |start| row.cell(start))
}

pub fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Tells repeated names apart. Names that differ only by case are left as they are.
pub fn make_unique(names: &mut [String]) {
    let given: HashSet<String> = names.iter().map(|name| folded(name)).collect();
    let mut copies = foldhash::HashMap::default();
    for name in names {
        let copy: &mut usize = copies.entry(name.clone()).or_default();
        *copy += 1;
        while *copy > 1 && given.contains(&folded(&format!("{name}_{copy}"))) {
            *copy += 1;
        }
        if *copy > 1 {
            *name = format!("{name}_{copy}");
        }
    }
}
