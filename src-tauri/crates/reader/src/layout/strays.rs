//! Rows under the header that are not data: repeated headers, notes, totals and other tables.

use rayon::prelude::*;

use super::header::{self, Top};
use super::row::{Pattern, Row, Shape};
use super::suspect::Suspect;
use super::{entry, first_rows, is_short, total_categories, totals};
use crate::Check;
use crate::grid::{Block, Grid};
use crate::notes::{Notes, id};
use crate::value::label::{Label, begins_a_note};
use crate::wording::{counted, shortened, some};

/// How far from the end a footer can begin.
const FOOTER_ROWS: usize = 60;

struct Body<'a> {
    grid: &'a Grid,
    /// The titles and the header, which a printed report repeats on each page.
    above: Vec<Row<'a>>,
    header: Option<Row<'a>>,
    pattern: Pattern,
    start: usize,
}

enum Stray<'a> {
    Repeat,
    Remark,
    Unused,
    Suspect(Suspect<'a>),
}

pub struct Strays {
    /// The positions, in order, of all that is not data.
    pub all: Vec<usize>,
    /// Those among them that are notes or headings.
    pub remarks: Vec<usize>,
}

/// What is not data from `top.data` on. Each row of it goes in the ledger, but those that are `known` already are.
pub fn find(grid: &Grid, top: &Top, known: &[usize], names: &[String], notes: &mut Notes) -> Strays {
    let body = Body {
        grid,
        above: (top.data.saturating_sub(20)..top.data).map(|position| Row::at(grid, position)).collect(),
        header: top.header.clone().last().map(|position| Row::at(grid, position)),
        pattern: Pattern::of(header::until_break(&first_rows(grid, top.data))),
        start: top.data,
    };
    let mut unusual = grid.find(|block| body.unusual(block));
    unusual.retain(|position| *position >= body.start && known.binary_search(position).is_err());
    let end = body.second_table(&unusual, known, notes).unwrap_or(grid.rows());
    unusual.retain(|&position| position < end);

    let (mut repeats, mut remarks, mut unused, mut suspects) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let strays = unusual.par_iter().filter_map(|&position| Some((position, body.stray(&Row::at(grid, position))?)));
    for (position, stray) in strays.collect::<Vec<_>>() {
        match stray {
            Stray::Repeat => repeats.push(position),
            Stray::Remark => remarks.push(position),
            Stray::Unused => unused.push(position),
            Stray::Suspect(suspect) => suspects.push(suspect),
        }
    }
    let other_table: Vec<_> = (end..grid.rows()).collect();
    let not_data = sorted([&Vec::from_iter(0..body.start), known, &repeats, &remarks, &unused, &other_table]);
    let wholes = total_categories::find(grid, &suspects, &not_data, &body.pattern, names, notes);
    suspects.retain(|suspect| wholes.binary_search(&suspect.position).is_err());
    let not_data = sorted([&not_data, &wholes]);
    let ends = body.ends(end, &not_data, &suspects);
    let totals = sorted([&wholes, &totals::find(grid, suspects, ends, &not_data, &body.pattern, names, notes)]);
    let taken = sorted([known, &repeats, &remarks, &unused, &totals]);
    let is_free = |position: &usize| taken.binary_search(position).is_err();
    let headings: Vec<_> =
        body.headings(&totals).chain(body.footer(end, &taken, &totals)..end).filter(is_free).collect();
    let remarks = sorted([&remarks, &headings]);

    let entries = [
        ("headers", &repeats, "repeated header row", ""),
        ("totals", &totals, "total row", ""),
        ("notes", &remarks, "line", " of notes or headings"),
        ("unused", &unused, "row", " with nothing but zeros"),
        ("second-table", &other_table, "row", " of another table"),
    ];
    for (id, positions, noun, more) in entries {
        notes.changes.extend(entry(grid, id, positions, |count| format!("Set aside {}{more}", some(count, noun))));
    }
    Strays { all: sorted([&taken, &remarks, &other_table]), remarks }
}

fn sorted<const N: usize>(lists: [&[usize]; N]) -> Vec<usize> {
    let mut all: Vec<_> = lists.into_iter().flatten().copied().collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl<'a> Body<'a> {
    fn stray(&self, row: &Row<'a>) -> Option<Stray<'a>> {
        // Formulas that are filled down past the last entry leave zeros.
        let is_unused =
            || self.pattern.filled > 2 && self.is_sparse(row) && self.pattern.lacks_labels(row) && row.is_zeros();
        match () {
            () if self.is_repeat(row) => Some(Stray::Repeat),
            () if self.is_remark(row) => Some(Stray::Remark),
            () if is_unused() => Some(Stray::Unused),
            () => Some(Suspect::new(row, &self.pattern)).filter(Suspect::is_likely).map(Stray::Suspect),
        }
    }

    /// The first row of values and the last few, unless they are suspects already.
    fn ends(&self, end: usize, not_data: &[usize], suspects: &[Suspect]) -> Vec<Suspect<'a>> {
        let rows = (self.start..end).filter(|position| not_data.binary_search(position).is_err());
        let has_values = |position| Some(Row::at(self.grid, position)).filter(|row| self.pattern.fits(row) > 0);
        let last =
            rows.clone().rev().take(FOOTER_ROWS).filter_map(has_values).take(if is_short(self.grid) { 6 } else { 1 });
        let mut ends: Vec<_> = last.chain(rows.take(FOOTER_ROWS).find_map(has_values)).collect();
        ends.dedup_by_key(|row| row.position);
        let is_new = |row: &Row| suspects.binary_search_by_key(&row.position, |suspect| suspect.position).is_err();
        ends.into_iter().rev().filter(is_new).map(|row| Suspect::new(&row, &self.pattern)).collect()
    }

    /// The few rows that are worth a closer look, found column by column.
    fn unusual(&self, block: &Block) -> Vec<usize> {
        let mut filled = vec![0; block.rows()];
        let mut rows: Vec<_> = block.numbering.jumps().filter(|_| !self.pattern.is_spaced).collect();
        let first = self.pattern.columns(|shape| shape != Shape::Blank).next();
        for (column, cells) in block.columns.iter().enumerate() {
            cells.count_filled(&mut filled);
            let starting = self.above.iter().filter(|row| row.columns().next() == Some(column));
            let starts: Vec<_> = starting.map(|row| row.cells[column]).collect();
            let is_start = |cell: &str| {
                starts.iter().any(|start| start.as_bytes().first() == cell.as_bytes().first() && *start == cell)
            };
            rows.extend(cells.rows_where(|cell| is_start(cell) || cell.starts_with("# ") || Label::of(cell).is_some()));
            if Some(column) == first && self.pattern.is_full(column) {
                rows.extend(cells.blank_rows(block.rows()));
            }
        }
        rows.extend((0..block.rows()).filter(|&row| usize::from(filled[row]) * 3 <= self.pattern.filled * 2));
        rows
    }

    fn is_repeat(&self, row: &Row) -> bool {
        let like_header = |header: &Row| {
            let same =
                row.columns().filter(|&column| row.cell(column).eq_ignore_ascii_case(header.cell(column))).count();
            same > 1 && same * 5 >= row.filled * 4 && self.pattern.fits(row) == 0
        };
        // In a single column of words, the name may well be one of them.
        let telling = self.pattern.filled > 1 || self.pattern.misfits(row) > 0;
        telling
            && (self.above.iter().any(|above| above.cells == row.cells)
                || self.header.as_ref().is_some_and(like_header))
    }

    fn is_sparse(&self, row: &Row) -> bool {
        row.filled * 2 <= self.pattern.filled
    }

    fn is_irregular(&self, row: &Row) -> bool {
        let is_markers = row.columns().all(|column| row.shape(column) == Shape::Missing);
        let misplaced =
            self.pattern.misfits(row) > 0 && (self.pattern.lacks_labels(row) || row.filled < self.pattern.filled);
        let is_summary = row.label.is_some() && self.pattern.lacks_labels(row);
        !is_markers && (self.is_sparse(row) || is_summary || misplaced && !self.pattern.is_dated(row))
    }

    /// Whether a row is a note wherever it stands.
    fn is_remark(&self, row: &Row) -> bool {
        let spans = || {
            self.grid.merges.iter().any(|merge| *merge.rows.start() == row.number && merge.columns.clone().count() > 1)
        };
        let marked = row.first().starts_with("# ") || row.first().ends_with([':', '：']);
        let heads_a_group = row.after_gap && self.pattern.filled > 2 && !self.pattern.is_spaced;
        let misplaced =
            self.is_sparse(row) && self.pattern.fits(row) == 0 && self.pattern.misfits(row) > 0 && row.values() == 0;
        misplaced
            || row.first().starts_with("# ") && self.pattern.misfits(row) > 0 && row.values() == 0
            || row.filled == 1
                && self.pattern.filled > 3
                && row.columns().all(|at| at > 0 && self.pattern.shape(at) == Shape::Blank)
            || row.is_rule() && self.is_sparse(row)
            || self.pattern.is_lone(row) && (marked || heads_a_group || spans() || self.is_astray(row))
    }

    /// Whether a lone text is a title or page number above a repeated header, the rest of a description that ran over its line,
    /// or a heading in capitals like one that opens the table.
    fn is_astray(&self, row: &Row) -> bool {
        let next = (row.position + 1 < self.grid.rows()).then(|| Row::at(self.grid, row.position + 1));
        let above = Row::at(self.grid, row.position.saturating_sub(1));
        let is_undated =
            self.pattern.shape(0) == Shape::Date && row.shape(0) == Shape::Blank && self.pattern.filled > 2;
        let runs_over = is_undated
            && row.columns().all(|column| above.cell(column).contains(' ') || row.cell(column).contains(' '));
        let is_capitals = |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
        let heads = |next: &Row| {
            let opening = Row::at(self.grid, self.start);
            let is_heading = |row: &Row| self.pattern.is_lone(row) && is_capitals(row.first());
            is_heading(row) && is_heading(&opening) && next.first().contains(char::is_lowercase)
        };
        let is_header = |next: &Row| self.header.as_ref().is_some_and(|header| header.cells == next.cells);
        runs_over
            || next
                .is_some_and(|next| (row.after_gap || begins_a_note(row.first())) && is_header(&next) || heads(&next))
    }

    /// In a report with subtotals, the lone label that opens each group.
    fn headings(&self, totals: &[usize]) -> impl Iterator<Item = usize> {
        let openings = totals.iter().map(|total| total + 1).chain((totals.len() > 1).then_some(self.start));
        openings.filter(|&position| position < self.grid.rows() && self.pattern.is_lone(&Row::at(self.grid, position)))
    }

    /// Where the footer begins: among the irregular rows at the end, at the first with a sign of being no record.
    fn footer(&self, end: usize, taken: &[usize], totals: &[usize]) -> usize {
        let is_taken = |position| taken.binary_search(&position).is_ok();
        let rows = (self.start..end).rev().take(FOOTER_ROWS).map(|position| Row::at(self.grid, position));
        let only_words = |row: &Row| self.pattern.misfits(row) > 0 && row.values() == 0;
        let mut run: Vec<_> =
            rows.take_while(|row| is_taken(row.position) || self.is_irregular(row) || only_words(row)).collect();
        run.reverse();
        let is_sign = |row: &Row| {
            let wordy = row.first().split(' ').count() >= 5 || row.first().len() > 40 || begins_a_note(row.first());
            let set_apart = row.after_gap && !Row::at(self.grid, row.position - 1).after_gap;
            let is_note =
                self.pattern.fits(row) == 0 && wordy && row.shape(row.columns().next().unwrap_or(0)) == Shape::Text;
            // A figure whose name stands where the date belongs.
            let is_figure = row.filled == 2
                && self.is_irregular(row)
                && row.shape(0) == Shape::Text
                && self.pattern.shape(0) == Shape::Date
                && !row.first().contains(char::is_numeric);
            is_taken(row.position)
                || is_figure
                || set_apart
                || is_note && self.is_irregular(row)
                || self.pattern.misfits(row) > 0 && self.is_sparse(row)
        };
        let Some(sign) = run.iter().position(is_sign) else { return end };
        // A note may begin a line or two before it shows, but what stands above a total is data.
        let reaches_back = totals.binary_search(&run[sign].position).is_err() && !run[sign].after_gap;
        let leads = |row: &&Row| reaches_back && row.values() == 0 && self.is_irregular(row);
        let lead = run[..sign].iter().rev().take_while(leads).count();
        if run[sign - lead].position == self.start { end } else { run[sign - lead].position }
    }

    /// In a short table, the rows that are all words, and have one in every column of values.
    fn rows_of_names(&self) -> Vec<usize> {
        let first = self.pattern.columns(Shape::is_value).next().filter(|_| is_short(self.grid));
        let Some(first) = first else { return Vec::new() };
        let is_word = |cell: &str| Shape::of(cell) == Shape::Text && !cell.contains(char::is_numeric);
        let mut found =
            self.grid.find(|block| block.columns.get(first).map_or(Vec::new(), |cells| cells.rows_where(is_word)));
        found.retain(|&position| {
            let row = Row::at(self.grid, position);
            row.texts() == row.cells.len() && row.filled > 2 && self.pattern.misfits(&row) > 1
        });
        found
    }

    /// Where another table begins, with other names, if it is to be set aside.
    fn second_table(&self, unusual: &[usize], known: &[usize], notes: &mut Notes) -> Option<usize> {
        let mut openings: Vec<_> =
            unusual.iter().copied().filter(|&position| self.grid.is_after_gap(position)).collect();
        openings.extend(self.rows_of_names());
        openings.retain(|&position| position > self.start && known.binary_search(&position).is_err());
        openings.sort_unstable();
        let openings = openings.into_iter().map(|position| Row::at(self.grid, position));
        let mut openings = openings.filter(|row| self.pattern.fits(row) == 0).take(100);
        let (start, names) = openings.find_map(|opening| {
            let rows = first_rows(self.grid, opening.position);
            let at = rows.iter().take(3).position(|row| row.filled > 1)?;
            // One word among the numbers is more likely a remark in a record.
            let is_record = at == 0
                && (self.pattern.misfits(&rows[at]) < 2 || !opening.after_gap)
                && self.pattern.is_like(&Pattern::of(header::below(&rows, at)));
            let is_new = !self.is_repeat(&rows[at]) && !is_record && header::starts_table(&rows, at);
            is_new.then(|| (opening.position, rows[at].written()))
        })?;
        let (first, rest) = (start - self.start, self.grid.rows() - start);
        let question = format!(
            "Row {} seems to begin another table: {}. Should it be left out?",
            names.row,
            shortened(&names.text, 60)
        );
        let options = [
            ("aside", format!("Yes, read only the {} above it", counted(first, "row"))),
            ("keep", format!("No, read its {} under the same columns", counted(rest, "row"))),
        ];
        let check = Check::new(id::SECOND_TABLE, question, options, "aside");
        // A few lines under a long table are its summary.
        let answer = if rest * 4 <= first && rest <= FOOTER_ROWS { notes.settle(check) } else { notes.ask(check) };
        (answer == "aside").then_some(start)
    }
}
