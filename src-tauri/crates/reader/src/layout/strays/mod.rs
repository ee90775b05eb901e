//! Rows under the header that are not data: repeated headers, notes, totals and other tables.

mod remarks;
mod second_table;

use rayon::prelude::*;

use super::header::{self, Top};
use super::row::{Pattern, Row, Shape};
use super::totals::{self, Suspect};
use super::{first_rows, is_short, set_aside};
use crate::grid::{Block, Grid};
use crate::notes::Notes;
use crate::value::label::Label;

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
    let wholes = totals::categories::find(grid, &suspects, &not_data, &body.pattern, names, notes);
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
        notes.changes.extend(set_aside(grid, id, positions, noun, more));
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
            // A column of bare figures is passed over whole.
            let has_words = |text: &str| text.bytes().fold(false, |any, byte| any | (byte >= b'A') | (byte == b'#'));
            if has_words(cells.text()) || !starts.iter().all(|start| has_words(start)) {
                rows.extend(
                    cells.rows_where(|cell| is_start(cell) || cell.starts_with("# ") || Label::of(cell).is_some()),
                );
            }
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
}
