//! Suspects that are alike, and share one verdict.

use foldhash::HashMap;

use super::Search;
use super::sums::{Sums, agrees};
use super::suspect::Verdict;
use crate::value::label::{Label, is_bare_balance};

impl Search<'_> {
    /// Rows shaped like any other that share a label are totals together or not at all.
    pub(super) fn agree_by_label(&mut self) {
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
    pub(super) fn agree_on_balances(&mut self) {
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
}
