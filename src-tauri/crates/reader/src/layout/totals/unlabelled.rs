//! Rows that no label gives away, and that only their figures speak against.

use std::ops::Range;

use super::sums::{Sums, agrees, amount};
use super::suspect::{Arithmetic, Suspect, Verdict};
use super::{LONG, Search};
use crate::layout::row::Row;
use crate::value::label::Label;

impl<'a> Search<'a> {
    /// Subtotals with no label are given away by a grand total that is half of the rest, by their blanks, or by
    /// figures too particular to add up by chance.
    pub(super) fn judge_bare_subtotals(&mut self) {
        let (rows, mark) = (self.grid.rows() - self.aside.len(), self.pattern.mark);
        let is_plain = |position: &usize| {
            self.aside.binary_search(position).is_err()
                && self.suspects.binary_search_by_key(position, |suspect| suspect.position).is_err()
        };
        let in_column = |sums: &Sums| {
            let amounts = self.grid.map_column(sums.column, None, |cell| amount(cell, mark)).enumerate();
            let amounts = amounts
                .filter(|(position, _)| is_plain(position))
                .filter_map(|(position, amount)| Some((position, amount?)));
            let amounts: Vec<_> = amounts.collect();
            let all: f64 = amounts.iter().map(|(_, amount)| amount).sum();
            // With the entries and their subtotals, a grand total makes three of the same.
            let above = amounts.split_last().filter(|((_, last), _)| agrees(last * 3.0, all, 0));
            let with_grand = above.and_then(|(&last, above)| Some((bare_subtotals(above.to_vec())?, Some(last))));
            let (mut found, bare_grand) = with_grand.or_else(|| Some((bare_subtotals(amounts)?, None)))?;
            let whole: f64 = found.iter().map(|(_, stated)| stated).sum();
            let is_grand = |index: &usize| {
                (self.verdicts[*index] != Verdict::Data || self.suspects[*index].label.is_some())
                    && sums.values[*index].is_some_and(|stated| agrees(stated, whole, rows))
            };
            let grand = (0..self.suspects.len()).find(is_grand);
            let have_blanks =
                found.iter().all(|&(position, _)| Row::at(self.grid, position).filled < self.pattern.filled);
            let particular = found.len() * 3 <= rows
                && found.iter().all(|(_, stated)| stated.abs() > 50.0)
                && found.iter().any(|(_, stated)| stated % 10.0 != 0.0);
            // Of three rows, one may be sales beside costs and profit.
            let is_likely =
                grand.is_some() || have_blanks || particular && (found.len() * 4 <= rows || bare_grand.is_some());
            found.extend(bare_grand);
            (is_likely || particular).then_some((
                found,
                grand,
                if is_likely { Verdict::MaybeTotal } else { Verdict::MaybeData },
            ))
        };
        let Some((found, grand, verdict)) = self.sums.iter().rev().filter(|_| rows < LONG).find_map(in_column) else {
            return;
        };
        grand.into_iter().for_each(|grand| self.verdicts[grand] = Verdict::Total);
        for (position, _) in found {
            self.accuse(Suspect::new(&Row::at(self.grid, position), self.pattern), verdict);
        }
    }

    /// The first row can be the sum of all the others. Any of the last few can be that of the rows above it, or a
    /// figure that follows from it: a tax at the rate that it names, or the sum with that tax.
    pub(super) fn judge_ends(&mut self, mut ends: Vec<Suspect<'a>>) {
        ends.retain(|end| self.suspects.iter().all(|suspect| suspect.position != end.position));
        let amounts: Vec<_> = ends.iter().map(|end| self.amounts(end.position)).collect();
        let mut taxes = vec![0.0; self.sums.len()];
        for (index, end) in ends.into_iter().enumerate() {
            let is_first = self.aside.partition_point(|&position| position < end.position) == end.position;
            let rows = self.data_rows(if is_first { end.position + 1..self.grid.rows() } else { 0..end.position });
            let mut arithmetic = Arithmetic::default();
            for (column, sums) in self.sums.iter().enumerate() {
                let Some(stated) = amounts[index][column] else { continue };
                let later = amounts[index + 1..].iter().filter(|_| !is_first).filter_map(|row| row[column]);
                let sum = self.sum(sums, |verdict| verdict == Verdict::Data) - stated - later.sum::<f64>();
                if agrees(stated, sum, rows) {
                    // Among blanks, a figure that only repeats one other is no sum.
                    arithmetic.add_sum(stated, rows.min(sums.filled - 1));
                }
                let is_tax = end.rate().is_some_and(|rate| agrees(stated.abs(), (rate * sum).abs(), rows));
                let is_gross = taxes[column] != 0.0 && agrees(stated, sum + taxes[column], rows);
                arithmetic.follows |= !is_first && !end.dated && rows > 1 && (is_tax || is_gross);
                taxes[column] += if is_tax { stated } else { 0.0 };
            }
            match end.judge_by_sums(&arithmetic, is_first || index + 1 == amounts.len()) {
                Verdict::Data if !end.dated && self.is_under_summary(end.position) => {
                    self.accuse(end, Verdict::MaybeTotal)
                }
                Verdict::Data => {}
                verdict => self.accuse(end, verdict),
            }
        }
    }

    fn amounts(&self, position: usize) -> Vec<Option<f64>> {
        let row = Row::at(self.grid, position);
        self.sums.iter().map(|sums| amount(row.cell(sums.column), self.pattern.mark)).collect()
    }

    /// The positions and indexes of the suspects that are not taken for data.
    fn totals(&self) -> impl Iterator<Item = (usize, usize)> {
        let indexes = (0..self.suspects.len()).filter(|&index| self.verdicts[index] != Verdict::Data);
        indexes.map(|index| (self.suspects[index].position, index))
    }

    fn data_rows(&self, positions: Range<usize>) -> usize {
        let others = self.aside.iter().copied().chain(self.totals().map(|(position, _)| position));
        positions.len() - others.filter(|position| positions.contains(position)).count()
    }

    /// Whether a row is one of a few, such as a target or a balance left, under the total of all the rest.
    fn is_under_summary(&self, position: usize) -> bool {
        let Some((first, index)) = self.totals().min().filter(|&(first, _)| first < position) else { return false };
        let (above, below) = (self.data_rows(0..first), self.data_rows(first..self.grid.rows()));
        let is_closed =
            self.totals().any(|(later, index)| later > position && self.suspects[index].label != Some(Label::Summary));
        let is_summary = matches!(self.suspects[index].label, Some(Label::Total | Label::TotalOf | Label::Summary));
        is_summary && !is_closed && below < above.min(5)
    }

    /// Makes a suspect of a row that has been counted as plain.
    fn accuse(&mut self, suspect: Suspect<'a>, verdict: Verdict) {
        for (value, sums) in self.amounts(suspect.position).into_iter().zip(&mut self.sums) {
            sums.before.push(sums.all() - value.unwrap_or(0.0));
            sums.values.push(value);
        }
        self.suspects.push(suspect);
        self.verdicts.push(verdict);
    }
}

/// A pivot table can give each group's total under the group's bare name. These are such totals with their positions,
/// if the rows fall wholly into groups that each begin with one, or each end with one.
fn bare_subtotals(mut rows: Vec<(usize, f64)>) -> Option<Vec<(usize, f64)>> {
    let heads = |rows: &[(usize, f64)]| {
        let (mut heads, mut rest) = (Vec::new(), rows.iter());
        while let Some(&(position, stated)) = rest.next() {
            let (mut sum, mut count) = (0.0, 0);
            rest.find(|(_, amount)| {
                (sum, count) = (sum + amount, count + 1);
                agrees(stated, sum, count)
            })?;
            heads.push((position, stated));
        }
        (heads.len() > 1 && heads.len() * 2 < rows.len()).then_some(heads)
    };
    rows.retain(|&(_, amount)| amount != 0.0);
    heads(&rows).or_else(|| {
        rows.reverse();
        heads(&rows)
    })
}
