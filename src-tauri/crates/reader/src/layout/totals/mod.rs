//! Total and subtotal rows, found by their labels, their shapes and the sums of the other rows.

mod alike;
pub mod categories;
pub mod sheets;
mod sums;
mod suspect;
mod unlabelled;

use rayon::prelude::*;

use sums::{Sums, agrees, ask_aside};
pub use suspect::Suspect;
use suspect::{Arithmetic, Verdict};

use super::row::{Pattern, Shape};
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::value::label::Label;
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
    let figures = pattern.columns(|shape| matches!(shape, Shape::Number | Shape::Clock));
    let columns: Vec<_> = figures.filter(|&column| column > 0 || !pattern.is_numbered).take(50).collect();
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

impl Search<'_> {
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

    /// The sum of a column, over the plain rows and the suspects whose verdict passes the test.
    fn sum(&self, sums: &Sums, test: impl Fn(Verdict) -> bool) -> f64 {
        let counted = sums.values.iter().zip(&self.verdicts).filter(|(_, verdict)| test(**verdict));
        sums.all() + counted.filter_map(|(value, _)| *value).sum::<f64>()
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
