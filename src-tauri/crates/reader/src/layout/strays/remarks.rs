//! Notes, headings and footers.

use super::{Body, FOOTER_ROWS};
use crate::layout::row::{Row, Shape};
use crate::value::label::begins_a_note;

impl Body<'_> {
    fn is_irregular(&self, row: &Row) -> bool {
        let is_markers = row.columns().all(|column| row.shape(column) == Shape::Missing);
        let misplaced =
            self.pattern.misfits(row) > 0 && (self.pattern.lacks_labels(row) || row.filled < self.pattern.filled);
        let is_summary = row.label.is_some() && self.pattern.lacks_labels(row);
        !is_markers && (self.is_sparse(row) || is_summary || misplaced && !self.pattern.is_dated(row))
    }

    /// Whether a row is a note wherever it stands.
    pub(super) fn is_remark(&self, row: &Row) -> bool {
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
    pub(super) fn headings(&self, totals: &[usize]) -> impl Iterator<Item = usize> {
        let openings = totals.iter().map(|total| total + 1).chain((totals.len() > 1).then_some(self.start));
        openings.filter(|&position| position < self.grid.rows() && self.pattern.is_lone(&Row::at(self.grid, position)))
    }

    /// Where the footer begins: among the irregular rows at the end, at the first with a sign of being no record.
    pub(super) fn footer(&self, end: usize, taken: &[usize], totals: &[usize]) -> usize {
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
}
