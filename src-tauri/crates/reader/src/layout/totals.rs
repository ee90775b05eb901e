//! Total and subtotal rows, found by their labels, their shapes and the sums of the other rows.

use foldhash::HashMap;
use rayon::prelude::*;

use super::row::{Pattern, Row, Shape};
use super::sums::{Sums, agrees, amount, bare_subtotals};
use super::suspect::{Arithmetic, Suspect, Verdict};
use crate::Check;
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::value::label::Label;
use crate::wording::{counted, rounded, shortened};

/// How many earlier totals a sum may run from, which allows for totals of subtotals.
const REACH: usize = 200;
/// Adding up a longer table is not worth the slight chance that a row like any other is its total.
const LONG: usize = 10_000;

struct Search<'a> {
    grid: &'a Grid,
    pattern: &'a Pattern,
    /// The rows already known not to be data.
    aside: &'a [usize],
    suspects: Vec<Suspect<'a>>,
    sums: Vec<Sums>,
    verdicts: Vec<Verdict>,
}

/// The positions of the total rows, in order. `ends` holds the first and last rows that are not suspects.
pub fn find<'a>(
    grid: &'a Grid,
    suspects: Vec<Suspect<'a>>,
    mut ends: Vec<Suspect<'a>>,
    aside: &'a [usize],
    pattern: &'a Pattern,
    names: &[String],
    notes: &mut Notes,
) -> Vec<usize> {
    ends.retain(|end| grid.rows() < LONG || !end.is_plain());
    if ends.is_empty() && suspects.iter().all(|suspect| suspect.is_heading) {
        return Vec::new();
    }
    let columns: Vec<_> = pattern.columns(|shape| matches!(shape, Shape::Number | Shape::Clock)).take(50).collect();
    let sums = columns.par_iter().map(|&column| Sums::of(grid, column, pattern.mark, &suspects, aside)).collect();
    let mut search = Search { grid, pattern, aside, suspects, sums, verdicts: Vec::new() };
    search.judge_suspects();
    search.agree_by_label();
    search.agree_on_balances();
    search.judge_bare_subtotals();
    ends.into_iter().rev().for_each(|end| search.judge_end(end));

    let unsure_go = search.ask(names, notes);
    let goes = |verdict| verdict == Verdict::Total || unsure_go && verdict != Verdict::Data;
    let judged = search.suspects.iter().zip(search.verdicts);
    let mut totals: Vec<_> =
        judged.filter(|&(_, verdict)| goes(verdict)).map(|(suspect, _)| suspect.position).collect();
    totals.sort_unstable();
    totals
}

impl<'a> Search<'a> {
    fn judge_suspects(&mut self) {
        let Self { suspects, sums, verdicts, .. } = self;
        // How many plain rows come before each suspect, and in all.
        let positions = suspects.iter().map(|suspect| suspect.position).chain([self.grid.rows()]).enumerate();
        let plain: Vec<_> = positions
            .map(|(index, position)| position - index - self.aside.partition_point(|&other| other < position))
            .collect();
        let all = suspects.len();
        let reach = if all < LONG { REACH } else { 4 };
        // Where a sum may start: each column's sum so far and the row count, counting suspects that proved to be data.
        let mut starts = vec![(vec![0.0; sums.len()], 0)];
        let (mut kept, mut kept_rows) = (vec![0.0; sums.len()], 0);
        for (index, suspect) in suspects.iter().enumerate() {
            let so_far = sums.iter().zip(&kept).map(|(sums, kept)| sums.before[index] + kept);
            let here = (so_far.collect::<Vec<_>>(), plain[index] + kept_rows);
            let mut arithmetic = Arithmetic::default();
            for (column, sums) in sums.iter().enumerate() {
                let Some(stated) = sums.values[index] else { continue };
                let from = starts.iter().rev().take(reach).chain(&starts[..1]);
                let above = from.map(|start| (here.0[column] - start.0[column], here.1 - start.1));
                let below =
                    [index + 1, all].map(|end| (sums.before[end] - sums.before[index], plain[end] - plain[index]));
                let agreeing = above.chain(below).filter(|&(sum, rows)| agrees(stated, sum, rows));
                agreeing.map(|(_, rows)| rows).max().into_iter().for_each(|rows| arithmetic.add_sum(stated, rows));
                let (rest, rest_rows) = (sums.all() + kept[column], plain[all] + kept_rows);
                arithmetic.is_mean |= (stated - rest / rest_rows as f64).abs() <= stated.abs() / 200.0;
                arithmetic.dominates |= stated.abs() * 2.0 >= rest.abs() && rest != 0.0;
            }
            let above = index
                .checked_sub(1)
                .filter(|&above| plain[above] == plain[index])
                .map_or(Verdict::Data, |above| verdicts[above]);
            let verdict = suspect.judge(&arithmetic, plain[index] == 0 || plain[index] == plain[all], above);
            if suspect.is_heading || matches!(verdict, Verdict::Total | Verdict::MaybeTotal) {
                starts.push(here);
                // With its heading, a group of one row is as telling as two.
                kept_rows += usize::from(suspect.is_heading);
            } else {
                kept.iter_mut().zip(&*sums).for_each(|(kept, sums)| *kept += sums.values[index].unwrap_or(0.0));
                kept_rows += 1;
            }
            verdicts.push(verdict);
        }
    }

    /// Rows shaped like any other that share a label are one category, such as Total beside Men and Women.
    /// They are totals together or not at all, and the user should be told.
    fn agree_by_label(&mut self) {
        let mut groups: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, suspect) in self.suspects.iter().enumerate() {
            if suspect.label.is_some() && suspect.is_plain() && !suspect.is_dated_balance() {
                groups.entry(suspect.text).or_default().push(index);
            }
        }
        for group in groups.values().filter(|group| group.len() > 1) {
            let is_total = |index: &&usize| matches!(self.verdicts[**index], Verdict::Total | Verdict::MaybeTotal);
            let totals = group.iter().filter(is_total).count();
            // However the rows are sorted, such totals come to as much as all the rest.
            let is_half = |sums: &Sums| {
                let own: f64 = group.iter().filter_map(|&index| sums.values[index]).sum();
                let others = (0..self.suspects.len())
                    .filter(|index| self.verdicts[*index] == Verdict::Data && group.binary_search(index).is_err());
                (0.97..1.03)
                    .contains(&(own / (sums.all() + others.filter_map(|index| sums.values[index]).sum::<f64>())))
            };
            // A column such as the year is half of the whole wherever half of the rows are.
            let is_minority = group.len() * 5 < (self.grid.rows() - self.aside.len()) * 2;
            let is_category =
                self.suspects[group[0]].label == Some(Label::Total) && is_minority && self.sums.iter().any(is_half);
            let verdict = if totals * 2 > group.len() || is_category { Verdict::MaybeTotal } else { Verdict::Data };
            group.iter().for_each(|&index| self.verdicts[index] = verdict);
        }
    }

    /// Where balances both open and close the entries, they are likelier no entries themselves.
    fn agree_on_balances(&mut self) {
        let is_unsure = |index: &usize| {
            self.suspects[*index].is_dated_balance()
                && matches!(self.verdicts[*index], Verdict::MaybeData | Verdict::MaybeTotal)
        };
        let unsure: Vec<_> = (0..self.suspects.len()).filter(is_unsure).collect();
        let differ = unsure.iter().any(|&index| self.suspects[index].text != self.suspects[unsure[0]].text);
        if differ && unsure.len() * 2 <= self.grid.rows() - self.aside.len() {
            unsure.into_iter().for_each(|index| self.verdicts[index] = Verdict::MaybeTotal);
        }
    }

    /// The sum of a column, over the plain rows and the suspects whose verdict passes the test.
    fn sum(&self, sums: &Sums, test: impl Fn(Verdict) -> bool) -> f64 {
        let counted = sums.values.iter().zip(&self.verdicts).filter(|(_, verdict)| test(**verdict));
        sums.all() + counted.filter_map(|(value, _)| *value).sum::<f64>()
    }

    /// Makes a suspect of a row that has been counted as plain.
    fn accuse(&mut self, suspect: Suspect<'a>, verdict: Verdict) {
        let row = Row::at(self.grid, suspect.position);
        for sums in &mut self.sums {
            let value = amount(row.cell(sums.column), self.pattern.mark);
            sums.before.push(sums.all() - value.unwrap_or(0.0));
            sums.values.push(value);
        }
        self.suspects.push(suspect);
        self.verdicts.push(verdict);
    }

    /// Subtotals with no label are given away by a grand total that is half of the rest, by their blanks, or by
    /// figures too particular to add up by chance.
    fn judge_bare_subtotals(&mut self) {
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
            let found = bare_subtotals(amounts.collect())?;
            let whole: f64 = found.iter().map(|(_, stated)| stated).sum();
            let is_grand = |index: &usize| {
                self.verdicts[*index] != Verdict::Data
                    && sums.values[*index].is_some_and(|stated| agrees(stated, whole, rows))
            };
            let grand = (0..self.suspects.len()).find(is_grand);
            let have_blanks =
                found.iter().all(|&(position, _)| Row::at(self.grid, position).filled < self.pattern.filled);
            let particular = found.len() * 4 <= rows
                && found.iter().all(|(_, stated)| stated.abs() > 50.0)
                && found.iter().any(|(_, stated)| stated % 10.0 != 0.0);
            (grand.is_some() || have_blanks || particular).then_some((found, grand))
        };
        let Some((found, grand)) = self.sums.iter().rev().filter(|_| rows < LONG).find_map(in_column) else { return };
        grand.into_iter().for_each(|grand| self.verdicts[grand] = Verdict::Total);
        for (position, _) in found {
            self.accuse(Suspect::new(&Row::at(self.grid, position), self.pattern), Verdict::MaybeTotal);
        }
    }

    fn judge_end(&mut self, end: Suspect<'a>) {
        let row = Row::at(self.grid, end.position);
        let totals = self.verdicts.iter().filter(|&&verdict| verdict != Verdict::Data).count();
        let others = (self.grid.rows() - self.aside.len() - totals).saturating_sub(1);
        let mut arithmetic = Arithmetic::default();
        for sums in &self.sums {
            if let Some(stated) = amount(row.cell(sums.column), self.pattern.mark)
                && agrees(stated, self.sum(sums, |verdict| verdict == Verdict::Data) - stated, others)
            {
                arithmetic.add_sum(stated, others);
            }
        }
        let verdict = end.judge_by_sums(&arithmetic);
        if verdict != Verdict::Data && self.suspects.iter().all(|suspect| suspect.position != end.position) {
            self.accuse(end, verdict);
        }
    }

    /// Whether the unsure rows are to be set aside.
    fn ask(&self, names: &[String], notes: &mut Notes) -> bool {
        let is_unsure = |index: &usize| matches!(self.verdicts[*index], Verdict::MaybeData | Verdict::MaybeTotal);
        let unsure: Vec<_> = (0..self.suspects.len()).filter(is_unsure).collect();
        let Some(&first) = unsure.first() else { return false };
        let Some(sums) = self.sums.iter().rev().find(|sums| sums.values[first].is_some()) else { return false };
        let name = names
            .get(sums.column)
            .filter(|name| !name.is_empty())
            .map_or("the column".into(), |name| format!("“{name}”"));
        let Suspect { number, text, label, .. } = self.suspects[first];
        let (text, what) = (shortened(text, 60), if label == Some(Label::Balance) { "balance" } else { "total" });
        let question = match unsure.len() {
            1 => format!("Is row {number}, “{text}”, a {what} of other rows?"),
            count => format!("Are {} such as row {number}, “{text}”, {what}s of other rows?", counted(count, "row")),
        };
        let (without, with) =
            (self.sum(sums, |verdict| verdict == Verdict::Data), self.sum(sums, |verdict| verdict != Verdict::Total));
        let options = [
            ("aside", format!("Yes, set aside: {name} adds up to {}", in_cents(without))),
            ("keep", format!("No, count as data: {name} adds up to {}", in_cents(with))),
        ];
        let likely =
            unsure.iter().filter(|&&index| self.verdicts[index] == Verdict::MaybeTotal).count() * 2 >= unsure.len();
        notes.ask(Check::new(id::TOTAL_ROWS, question, options, if likely { "aside" } else { "keep" })) == "aside"
    }
}

/// A running sum gathers noise far past the digits that matter here.
fn in_cents(sum: f64) -> f64 {
    rounded(if sum.abs() < 10.0 { (sum * 1e6).round() / 1e6 } else { (sum * 100.0).round() / 100.0 })
}
