//! Where the table begins, and which rows name its columns.

mod levels;
pub mod names;
mod prose;

use std::ops::Range;

use super::first_rows;
use super::row::{Pattern, Row, Shape, are_spaced};
use crate::Cause;
use crate::grid::{Grid, Merge};
use crate::notes::{bad_answer, id};

/// How many rows under a possible header show what its columns hold.
const BELOW: usize = 30;

/// Positions of rows.
pub struct Top {
    /// Empty if the columns have no names. What lies above is titles.
    pub header: Range<usize>,
    pub data: usize,
}

impl Top {
    /// Blank where a column has none.
    pub fn names(&self, grid: &Grid) -> Vec<String> {
        let header: Vec<_> = self.header.clone().map(|position| Row::at(grid, position)).collect();
        let given = grid.names.as_ref().map(|names| names.iter().map(|name| names::tidy(name)).collect());
        given.unwrap_or_else(|| names::of_header(&header, &grid.merges))
    }
}

/// `controls` are the positions of a batch file's header and trailer records.
pub fn top(grid: &Grid, controls: &[usize]) -> Result<Top, Cause> {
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
            let top = find(&rows, &grid.merges);
            prose::check_is_table(&rows, &top)?;
            Ok(Top { header: from + top.header.start..from + top.header.end, data: from + top.data })
        }
    }
}

/// The header that the user chose, as positions in the grid.
pub fn chosen_top(grid: &Grid, answer: &str) -> Result<Top, Cause> {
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

fn find(rows: &[Row], merges: &[Merge]) -> Top {
    if rows.len() > 2 && is_numbered(&rows[0]) {
        let Top { header, data } = find(&rows[1..], merges);
        if !header.is_empty() && starts_table(rows, header.end) {
            return Top { header: header.start + 1..header.end + 1, data: data + 1 };
        }
    }
    let section = main_section(rows);
    let usual = Pattern::of(&rows[section.clone()]);
    let mut first = section.clone().find(|&at| !is_title(&rows[at], &usual)).unwrap_or(section.start);
    // A comment, or a title with a date or two beside it, can be as wide as the table.
    let is_comment = |at: usize| rows[at].first().starts_with('#') && rows[at].first().len() > 1;
    let is_details = |at: usize| rows[at].values() > 0 && rows[at].filled * 2 > usual.filled * 3;
    let gives_way = |at| {
        is_comment(at) && is_comment(at + 1)
            || is_account_line(rows, at)
            || (is_comment(at) || is_details(at) || !is_header(rows, at)) && starts_table(rows, at + 1)
    };
    while first + 2 < section.end && gives_way(first) {
        first += 1;
    }
    if is_header(rows, first) { levels::around(rows, first, merges) } else { Top { header: first..first, data: first } }
}

/// Excel's import writes Column1, Column2 and so on above a file whose own header it did not find.
fn is_numbered(row: &Row) -> bool {
    row.number == 1 && row.columns().all(|column| row.cell(column) == format!("Column{}", column + 1))
}

/// The first rows fall into sections, such as account details and then the entries. The table is the weightiest.
fn main_section(rows: &[Row]) -> Range<usize> {
    let mut starts = vec![0];
    let mut widest = 0;
    for (at, row) in rows.iter().enumerate() {
        let start = starts[starts.len() - 1];
        let restates = |names: &Row| {
            let has_all = || names.filled > 1 && names.cells.iter().all(|name| row.cells.contains(name));
            names.cells == row.cells || (!row.after_gap || names.filled == row.filled) && has_all()
        };
        let repeats = || starts.iter().any(|&start| restates(&rows[start]));
        let goes_on = || {
            at > start + 1
                && starts_table(rows, start)
                && Pattern::of(&rows[start + 1..at]).is_like(&Pattern::of(below(rows, at)))
        };
        let all_text = row.after_gap && row.filled > widest && row.values() == 0 && at > start + 1;
        if at > 0
            && (row.after_gap || row.filled > widest)
            && (all_text || starts_table(rows, at))
            && !repeats()
            && !goes_on()
        {
            starts.push(at);
            widest = 0;
        }
        widest = widest.max(row.filled);
    }
    let ends = starts.iter().skip(1).copied().chain([rows.len()]);
    let weight = |section: &Range<usize>| {
        let cells: usize = rows[section.clone()].iter().skip(1).map(|row| row.filled.pow(2)).sum();
        if starts_table(rows, section.start) { cells * 4 } else { cells }
    };
    let sections = starts.iter().zip(ends).map(|(&start, end)| start..end);
    sections.reduce(|best, next| if weight(&next) * 2 > weight(&best) * 3 { next } else { best }).unwrap_or(0..0)
}

fn is_title(row: &Row, usual: &Pattern) -> bool {
    let in_first_column = usual.columns(|shape| shape != Shape::Blank).next() == row.columns().next();
    let alone = row.filled == 1 && usual.filled > 1 && (in_first_column || usual.filled > 2);
    let sparse = row.filled * 2 <= usual.filled && usual.filled > 2 && usual.fits(row) == 0;
    row.is_rule() || alone || sparse || row.filled < usual.filled && row.first().ends_with([':', '：'])
}

/// Above entries with no header, a line as wide as they are, whose date is not where theirs are.
fn is_account_line(rows: &[Row], at: usize) -> bool {
    let (row, below) = (&rows[at], below(rows, at));
    let pattern = Pattern::of(below);
    let is_stray_date = |column| row.shape(column) == Shape::Date && pattern.shape(column) == Shape::Text;
    row.columns().any(is_stray_date)
        && !pattern.is_dated(row)
        && below.iter().take(2).all(|row| pattern.is_dated(row))
        && !is_header(rows, at)
}

pub fn below<'a, 'b>(rows: &'a [Row<'b>], at: usize) -> &'a [Row<'b>] {
    until_break(&rows[at + 1..rows.len().min(at + 1 + BELOW)])
}

/// The rows up to where something else begins: a gap, and then a row of text after rows of values.
pub fn until_break<'a, 'b>(rows: &'a [Row<'b>]) -> &'a [Row<'b>] {
    let values_seen = |before: usize| rows[..before].iter().any(|row| row.values() > 0);
    let least = if are_spaced(rows) { 2 } else { 1 };
    let breaks = |row: &Row| row.after_gap && row.values() == 0 && row.filled >= least;
    let end = (1..rows.len()).find(|&next| breaks(&rows[next]) && values_seen(next));
    &rows[..end.unwrap_or(rows.len())]
}

/// How many of the row's cells stand out from the values below as names would, and how many are like those values.
fn contrast(rows: &[Row], at: usize) -> (usize, usize) {
    let (row, below) = (&rows[at], below(rows, at));
    let pattern = Pattern::of(below);
    let counts_up = |row: &Row| {
        let numbers: Vec<_> = row
            .columns()
            .filter(|&column| row.shape(column) == Shape::Number)
            .map(|column| row.whole(column))
            .collect();
        let are_years = numbers.first().is_some_and(|first| first.is_some_and(|year| (1900..=2100).contains(&year)));
        numbers.len() > 3 - usize::from(are_years)
            && numbers.windows(2).all(|pair| pair[0].is_some() && pair[0].map(|number| number + 1) == pair[1])
    };
    // Numbers can be names, but under a row as wide as their own that takes more than one year to believe.
    let is_first =
        at == 0 || rows[at - 1].filled * 2 <= row.filled && rows[at - 1].columns().next() == row.columns().next();
    let numbered = (is_first || row.after_gap) && counts_up(row) && !below.first().is_some_and(counts_up);
    let years = is_first || row.columns().filter(|&column| row.is_year(column)).count() > 1;
    let (mut names, mut values) = (0, 0);
    for column in pattern.columns(Shape::is_value) {
        let year_among_others =
            || years && row.is_year(column) && below.iter().filter(|row| row.is_year(column)).count() * 2 < below.len();
        match (row.shape(column), pattern.shape(column)) {
            (Shape::Blank | Shape::Missing, _) => {}
            (Shape::Text, _) | (Shape::Date | Shape::Clock | Shape::Boolean, Shape::Number) => names += 1,
            (Shape::Number, Shape::Number) if numbered || year_among_others() => names += 1,
            _ => values += 1,
        }
    }
    (names, values)
}

/// Whether the row is clearly names, with values under it.
pub fn starts_table(rows: &[Row], at: usize) -> bool {
    let row = &rows[at];
    let wide = || row.filled * 2 >= Pattern::of(below(rows, at)).filled;
    row.filled > 1 && !row.first().ends_with([':', '：']) && matches!(contrast(rows, at), (1.., 0)) && wide()
}

/// For the first row of a table, which is names unless it looks like the rest.
fn is_header(rows: &[Row], at: usize) -> bool {
    let row = &rows[at];
    let (names, values) = contrast(rows, at);
    let recurs =
        |column| below(rows, at).iter().any(|other| other.cell(column) == row.cell(column) && other.cells != row.cells);
    match names + values {
        0 => {
            row.values() * 2 < row.filled
                && row.columns().filter(|&column| recurs(column)).count() * 2 < row.filled.max(3)
        }
        _ => names > values,
    }
}
