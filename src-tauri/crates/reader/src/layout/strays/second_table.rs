//! Another table under the first.

use super::{Body, FOOTER_ROWS};
use crate::Check;
use crate::layout::row::{Pattern, Row, Shape};
use crate::layout::{first_rows, header, is_short, rows_where};
use crate::notes::{Notes, id};
use crate::wording::{counted, shortened};

impl Body<'_> {
    /// In a short table, the rows that are all words, and have one in every column of values.
    fn rows_of_names(&self) -> Vec<usize> {
        let first = self.pattern.columns(Shape::is_value).next().filter(|_| is_short(self.grid));
        let Some(first) = first else { return Vec::new() };
        let is_word = |cell: &str| Shape::of(cell) == Shape::Text && !cell.contains(char::is_numeric);
        let mut found = rows_where(self.grid, first, is_word);
        found.retain(|&position| {
            let row = Row::at(self.grid, position);
            row.texts() == row.cells.len() && row.filled > 2 && self.pattern.misfits(&row) > 1
        });
        found
    }

    /// Where another table begins, with other names, if it is to be set aside.
    pub(super) fn second_table(&self, unusual: &[usize], known: &[usize], notes: &mut Notes) -> Option<usize> {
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
