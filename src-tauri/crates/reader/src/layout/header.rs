//! Where the table begins, and which rows name its columns.

use std::ops::Range;

use super::row::{Pattern, Row, Shape, are_spaced};
use crate::Cause;
use crate::grid::Merge;
use crate::value::currency;
use crate::value::words::folded;

/// How many rows under a possible header show what its columns hold.
const BELOW: usize = 30;

/// Positions among the first rows.
pub struct Top {
    /// Empty if the columns have no names. What lies above is titles.
    pub header: Range<usize>,
    pub data: usize,
}

pub fn find(rows: &[Row], merges: &[Merge]) -> Top {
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
    if is_header(rows, first) { around(rows, first, merges) } else { Top { header: first..first, data: first } }
}

/// Excel's import writes Column1, Column2 and so on above a file whose own header it did not find.
fn is_numbered(row: &Row) -> bool {
    row.number == 1 && row.columns().all(|column| row.cell(column) == format!("Column{}", column + 1))
}

/// The header at `at`, with the rows above and below that belong to it.
fn around(rows: &[Row], at: usize, merges: &[Merge]) -> Top {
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
