//! Rows under the header that are not data: repeated headers, notes, totals and other tables.

use super::header::{self, Top};
use super::row::{Pattern, Row, Shape};
use super::totals::{self, Suspect};
use super::{entry, first_rows};
use crate::Check;
use crate::grid::{Block, Grid};
use crate::notes::{Notes, id};
use crate::value::words;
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

/// The positions, in order, of all that is not data from `top.data` on. Each goes in the ledger.
pub fn find(grid: &Grid, top: &Top, names: &[String], notes: &mut Notes) -> Vec<usize> {
    let body = Body {
        grid,
        above: (top.data.saturating_sub(20)..top.data).map(|position| Row::at(grid, position)).collect(),
        header: top.header.clone().last().map(|position| Row::at(grid, position)),
        pattern: Pattern::of(header::until_break(&first_rows(grid, top.data))),
        start: top.data,
    };
    let mut unusual = grid.find(|block| body.unusual(block));
    unusual.extend(grid.rows().checked_sub(1).filter(|last| unusual.last() != Some(last)));
    unusual.retain(|&position| position >= body.start);

    let end = body.second_table(&unusual, notes).unwrap_or(grid.rows());
    let (mut repeats, mut remarks, mut suspects) = (Vec::new(), Vec::new(), Vec::new());
    for row in unusual.iter().take_while(|&&position| position < end).map(|&position| Row::at(grid, position)) {
        // Adding up a long table is not worth the slight chance that a last row like any other is its total.
        let is_last =
            row.position + 1 == end && (end < 10_000 || body.is_irregular(&row) || body.pattern.lacks_labels(&row));
        match () {
            () if body.is_repeat(&row) => repeats.push(row.position),
            () if body.is_remark(&row) => remarks.push(row.position),
            () => suspects.extend(Suspect::of(row, &body.pattern, is_last)),
        }
    }
    let other_table: Vec<_> = (end..grid.rows()).collect();
    let not_data = sorted([&(0..body.start).collect(), &repeats, &remarks, &other_table]);
    let totals = totals::find(grid, &suspects, &not_data, &body.pattern, names, notes);
    let taken = sorted([&repeats, &remarks, &totals]);
    let is_free = |position: &usize| taken.binary_search(position).is_err();
    let headings = body.headings(&totals).chain(body.footer(end, &taken, &totals)..end).filter(is_free).collect();
    let remarks = sorted([&remarks, &headings]);

    notes.changes.extend(
        [
            entry(grid, "headers", &repeats, |count| format!("Set aside {}", some(count, "repeated header row"))),
            entry(grid, "totals", &totals, |count| format!("Set aside {}", some(count, "total row"))),
            entry(grid, "notes", &remarks, |count| format!("Set aside {} of notes or headings", some(count, "line"))),
            entry(grid, "second-table", &other_table, |count| {
                format!("Set aside {} of another table", some(count, "row"))
            }),
        ]
        .into_iter()
        .flatten(),
    );
    sorted([&repeats, &totals, &remarks, &other_table])
}

fn sorted<const N: usize>(lists: [&Vec<usize>; N]) -> Vec<usize> {
    let mut all: Vec<_> = lists.into_iter().flatten().copied().collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl Body<'_> {
    /// The few rows that are worth a closer look, found column by column.
    fn unusual(&self, block: &Block) -> Vec<usize> {
        let mut filled = vec![0; block.rows()];
        let mut rows: Vec<_> = block.numbering.jumps().collect();
        let first = self.pattern.columns(|shape| shape != Shape::Blank).next();
        for (column, cells) in block.columns.iter().enumerate() {
            cells.count_filled(&mut filled);
            let starting = self.above.iter().filter(|row| row.columns().next() == Some(column));
            let starts: Vec<_> = starting.map(|row| row.cells[column]).collect();
            rows.extend(cells.rows_where(|cell| starts.contains(&cell) || words::label(cell).is_some()));
            if Some(column) == first && self.pattern.is_full(column) {
                rows.extend(
                    cells
                        .map(block.rows(), true, |_| false)
                        .enumerate()
                        .filter(|(_, blank)| *blank)
                        .map(|(row, _)| row),
                );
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
        let is_summary = row.is_labelled && self.pattern.lacks_labels(row);
        !is_markers && (self.is_sparse(row) || is_summary || misplaced && !self.pattern.is_dated(row))
    }

    fn is_lone(&self, row: &Row) -> bool {
        row.filled == 1 && self.pattern.filled > 1 && row.columns().all(|column| row.shape(column) == Shape::Text)
    }

    /// Whether a row is a note wherever it stands.
    fn is_remark(&self, row: &Row) -> bool {
        let spans = || {
            self.grid.merges.iter().any(|merge| *merge.rows.start() == row.number && merge.columns.clone().count() > 1)
        };
        let marked = row.first().starts_with("# ") || row.first().ends_with([':', '：']);
        let heads_a_group = row.after_gap && self.pattern.filled > 2;
        let misplaced =
            self.is_sparse(row) && self.pattern.fits(row) == 0 && self.pattern.misfits(row) > 0 && row.values() == 0;
        misplaced || row.is_rule() && self.is_sparse(row) || self.is_lone(row) && (marked || heads_a_group || spans())
    }

    /// In a report with subtotals, the lone label that opens each group.
    fn headings(&self, totals: &[usize]) -> impl Iterator<Item = usize> {
        let openings = totals.iter().map(|total| total + 1).chain((totals.len() > 1).then_some(self.start));
        openings.filter(|&position| position < self.grid.rows() && self.is_lone(&Row::at(self.grid, position)))
    }

    /// Where the footer begins: among the irregular rows at the end, at the first with a sign of being no record.
    fn footer(&self, end: usize, taken: &[usize], totals: &[usize]) -> usize {
        let is_taken = |position| taken.binary_search(&position).is_ok();
        let rows = (self.start..end).rev().take(FOOTER_ROWS).map(|position| Row::at(self.grid, position));
        let mut run: Vec<_> = rows.take_while(|row| is_taken(row.position) || self.is_irregular(row)).collect();
        run.reverse();
        let is_sign = |row: &Row| {
            let wordy =
                row.first().split(' ').count() >= 5 || row.first().len() > 40 || words::begins_a_note(row.first());
            let set_apart = row.after_gap && !Row::at(self.grid, row.position - 1).after_gap;
            let is_note =
                self.pattern.fits(row) == 0 && wordy && row.shape(row.columns().next().unwrap_or(0)) == Shape::Text;
            is_taken(row.position) || set_apart || is_note || self.pattern.misfits(row) > 0 && self.is_sparse(row)
        };
        let Some(sign) = run.iter().position(is_sign) else { return end };
        // A note may begin a line or two before it shows, but what stands above a total is data.
        let reaches_back = totals.binary_search(&run[sign].position).is_err() && !run[sign].after_gap;
        let lead = run[..sign].iter().rev().take_while(|row| reaches_back && row.values() == 0).count();
        if run[sign - lead].position == self.start { end } else { run[sign - lead].position }
    }

    /// Where another table begins, after a gap and with other names, if it is to be set aside.
    fn second_table(&self, unusual: &[usize], notes: &mut Notes) -> Option<usize> {
        let after_gaps = unusual
            .iter()
            .map(|&position| Row::at(self.grid, position))
            .filter(|row| row.after_gap && row.position > self.start);
        let mut openings = after_gaps.filter(|row| self.pattern.fits(row) == 0).take(100);
        let (start, names) = openings.find_map(|opening| {
            let rows = first_rows(self.grid, opening.position);
            let at = rows.iter().take(3).position(|row| row.filled > 1)?;
            // One word among the numbers is more likely a remark in a record.
            let is_record = at == 0
                && self.pattern.misfits(&rows[at]) < 2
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
