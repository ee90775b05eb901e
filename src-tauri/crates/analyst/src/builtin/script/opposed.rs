//! The script's handling of rows that do not go the way of the others.

use super::Writer;
use super::condition::marks;
use super::python::{list, literal};
use crate::builtin::roles::{Marked, Refunds};
use crate::builtin::spec::{Aggregate, Measure};
use crate::builtin::wording::listing;

impl Writer<'_> {
    /// On a statement no money moved. Elsewhere that is less sure, so the rows are only pointed out.
    pub(super) fn undone(&mut self) {
        let roles = self.roles;
        for marked in roles.undone().iter().filter(|_| matches!(roles.main(), Measure::Of(Aggregate::Sum, _))) {
            self.code.paragraph("Rows that may not belong in the totals");
            self.code.line(format!("undone = {}", marks(marked, "rows")));
            if roles.statement.is_some() {
                let step = literal(&format!("Left out cancelled {}", which(marked)));
                self.code.call("rows = w.change", &[&step, "rows", "rows[~undone]"]);
            } else {
                let step = literal(&format!("Kept {}, which count in the totals", which(marked)));
                self.code.call("w.kept", &[&step, "rows[undone]"]);
                self.say_included(marked);
            }
        }
    }

    pub(super) fn refunds(&mut self) {
        let Some(Refunds { rows, amounts }) = &self.roles.refunds else { return };
        self.code.paragraph("Refunds are written as positive, and would swell the totals that they lessen");
        self.code.call("negative = w.stats.make_negative", &["rows", &list(amounts), &marks(rows, "rows")]);
        let step = literal(&format!("Made {} negative in {}", listing(amounts, "and"), which(rows)));
        self.code.call("rows = w.change", &[&step, "rows", "negative", "id=\"refunds\""]);
    }

    /// Income that cannot be set apart from the expenses, as beside a budget, is pointed out.
    pub(super) fn mixed_in_income(&mut self) {
        if let Some(income) = self.roles.income() {
            self.say_included(&income);
        }
    }

    /// Gives the main figure without these rows.
    fn say_included(&mut self, marked: &Marked) {
        let main = self.measure(&self.roles.main());
        let table = self.table_for(self.roles.numbers.first().map(String::as_str), &[]);
        let which = literal(&format!("marked {}", listing(&marked.values, "or")));
        let condition = format!("len(marked := {table}[{}])", marks(marked, table));
        self.provisos.push((condition, format!("w.stats.say_included({table}, marked, {main}, {which})")));
    }
}

fn which(marked: &Marked) -> String {
    format!("rows where {} is {}", marked.column, listing(&marked.values, "or"))
}
