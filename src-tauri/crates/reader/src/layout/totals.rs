//! Total and subtotal rows, found by their labels, their shapes and the sums of the other rows.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::row::{Pattern, Row, Shape};
use super::sums::{Sums, agrees, amount, ask_aside, bare_subtotals};
use super::suspect::{Arithmetic, Suspect, Verdict};
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::value::label::{Label, is_bare_balance};
use crate::wording::{counted, shortened};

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

/// The positions of the total rows, in order. `ends` holds the first row and the last few, unless they are suspects.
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
    search.judge_ends(ends);

    let unsure_go = search.ask(names, notes);
    let is_total = |verdict| verdict == Verdict::Total || unsure_go && verdict != Verdict::Data;
    let judged = search.suspects.iter().zip(search.verdicts);
    let mut totals: Vec<_> =
        judged.filter(|&(_, verdict)| is_total(verdict)).map(|(suspect, _)| suspect.position).collect();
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
                (arithmetic.figures, arithmetic.others) = (arithmetic.figures + 1, rest_rows);
                arithmetic.is_near_end = plain[all] - plain[index] < plain[index].min(6);
                arithmetic.is_count |= stated == rest_rows as f64;
                let is_mean = |(sum, rows): (f64, usize)| (stated - sum / rows as f64).abs() <= stated.abs() / 200.0;
                arithmetic.is_mean |= is_mean((rest, rest_rows)) || is_mean((here.0[column], here.1));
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

    /// Rows shaped like any other that share a label are totals together or not at all.
    fn agree_by_label(&mut self) {
        let mut groups: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, suspect) in self.suspects.iter().enumerate() {
            if suspect.label.is_some_and(|label| label != Label::Part)
                && suspect.is_plain()
                && !suspect.is_dated_balance()
            {
                groups.entry(suspect.text).or_default().push(index);
            }
        }
        for group in groups.values().filter(|group| group.len() > 1) {
            let is_total = |index: &&usize| matches!(self.verdicts[**index], Verdict::Total | Verdict::MaybeTotal);
            let totals = group.iter().filter(is_total).count();
            let verdict = if totals * 2 > group.len() { Verdict::MaybeTotal } else { Verdict::Data };
            group.iter().for_each(|&index| self.verdicts[index] = verdict);
        }
    }

    /// Balances are likelier no entries where they both open and close them, or the entries lead from one to the next.
    fn agree_on_balances(&mut self) {
        let is_unsure = |index: &usize| self.suspects[*index].is_dated_balance() && self.verdicts[*index].is_unsure();
        let unsure: Vec<_> = (0..self.suspects.len()).filter(is_unsure).collect();
        let text = |index: usize| self.suspects[index].text;
        let differ = unsure.iter().any(|&index| text(index) != text(unsure[0]));
        let leads_on = |sums: &Sums, from: usize, to: usize| {
            let step = sums.values[to].zip(sums.values[from]).map(|(to, from)| (to - from).abs());
            step.is_some_and(|step| agrees(step, (sums.before[to] - sums.before[from]).abs(), 1))
        };
        let linked = unsure.windows(2).filter(|pair| self.sums.iter().any(|sums| leads_on(sums, pair[0], pair[1])));
        let is_chain = linked.count() * 2 >= unsure.len();
        let is_bare = unsure.iter().all(|&index| is_bare_balance(text(index)));
        let is_amid = unsure.iter().any(|&index| self.verdicts[index] == Verdict::MaybeData);
        let verdict = match () {
            () if is_chain || differ && unsure.len() * 2 <= self.grid.rows() - self.aside.len() => Verdict::MaybeTotal,
            () if is_bare && is_amid => Verdict::Data,
            () => return,
        };
        unsure.into_iter().for_each(|index| self.verdicts[index] = verdict);
    }

    /// The sum of a column, over the plain rows and the suspects whose verdict passes the test.
    fn sum(&self, sums: &Sums, test: impl Fn(Verdict) -> bool) -> f64 {
        let counted = sums.values.iter().zip(&self.verdicts).filter(|(_, verdict)| test(**verdict));
        sums.all() + counted.filter_map(|(value, _)| *value).sum::<f64>()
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
                (self.verdicts[*index] != Verdict::Data || self.suspects[*index].label.is_some())
                    && sums.values[*index].is_some_and(|stated| agrees(stated, whole, rows))
            };
            let grand = (0..self.suspects.len()).find(is_grand);
            let have_blanks =
                found.iter().all(|&(position, _)| Row::at(self.grid, position).filled < self.pattern.filled);
            let particular = found.len() * 3 <= rows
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

    /// The first row can be the sum of all the others. Any of the last few can be that of the rows above it, or a
    /// figure that follows from it: a tax at the rate that it names, or the sum with that tax.
    fn judge_ends(&mut self, mut ends: Vec<Suspect<'a>>) {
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
                    arithmetic.add_sum(stated, rows);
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

    /// Whether the unsure rows are to be set aside.
    fn ask(&self, names: &[String], notes: &mut Notes) -> bool {
        let unsure: Vec<_> = (0..self.suspects.len()).filter(|&index| self.verdicts[index].is_unsure()).collect();
        let Some(&first) = unsure.first() else { return false };
        let Some(sums) = self.sums.iter().rev().find(|sums| sums.values[first].is_some()) else { return false };
        let Suspect { number, text, label, .. } = self.suspects[first];
        let (what, several) = match label {
            Some(Label::Balance) => ("balance", "balances"),
            Some(Label::Part) => ("part", "parts"),
            Some(Label::Total | Label::TotalOf) => ("total", "totals"),
            _ => ("summary", "summaries"),
        };
        let text = shortened(text, 60);
        let question = match unsure.len() {
            1 => format!("Is row {number}, “{text}”, a {what} of other rows?"),
            count => format!("Are {} such as row {number}, “{text}”, {several} of other rows?", counted(count, "row")),
        };
        let (without, with) =
            (self.sum(sums, |verdict| verdict == Verdict::Data), self.sum(sums, |verdict| verdict != Verdict::Total));
        let likely =
            unsure.iter().filter(|&&index| self.verdicts[index] == Verdict::MaybeTotal).count() * 2 >= unsure.len();
        let column = names.get(sums.column).map_or("", String::as_str);
        ask_aside(id::TOTAL_ROWS, question, column, [without, with], likely, notes)
    }
}
