//! The script's cleaning. Each rule is written whether or not it finds anything today, for next month's file.

use super::Writer;
use super::condition::all_of;
use super::python::{column, keyword, list, literal};
use crate::builtin::overview;
use crate::builtin::roles::{Field, Product, Role, Totals, Word};
use crate::builtin::spec::{Aggregate, Filter, Item, Measure, Query};
use crate::builtin::wording::{listing, plural, scope};

impl Writer<'_> {
    pub(super) fn clean(&mut self) {
        let roles = self.roles;
        self.repeats();
        self.order_amounts();
        self.joins();
        self.totals();
        self.cancelled();
        self.opposed();
        self.mend_product();
        self.make_columns();
        self.categories();
        if self.lines.iter().any(|line| line.item == Item::BalanceCheck) {
            self.code.paragraph("The balance is checked in the file's order, before any row is left out");
            self.code.line("statement = rows");
        }
        // A test of a stacked figure can only be made once the table is stacked.
        let stacked = |name: &String| roles.stacked.as_ref().is_some_and(|it| [&it.period, &it.value].contains(&name));
        let is_late = |filters: &[Filter]| filters.iter().any(|filter| stacked(&filter.column));
        self.exclusions(&|filters| !is_late(filters));
        self.extremes();
        self.code.line("w.cleaned(rows)");
        if let Some(stacked) = &roles.stacked {
            self.stack(stacked);
            self.exclusions(&is_late);
        }
        self.put_in_order();
        if let Some(unit) = &roles.unit {
            self.main_unit(unit);
        }
    }

    /// A closing balance or a latest reading is the last in time, whichever way the file runs.
    fn put_in_order(&mut self) {
        let is_last = |measure: &Measure| matches!(measure, Measure::Of(Aggregate::Last, _));
        let needed = self.lines.iter().any(|line| match &line.item {
            Item::Query(Query { measure, .. }) => is_last(measure),
            _ => overview::key_figures(self.roles).iter().any(is_last),
        });
        if let Some(time) = self.roles.time.as_ref().filter(|_| needed) {
            self.code.line(format!("rows = w.stats.in_order(rows, {})", literal(time)));
        }
    }

    fn order_amounts(&mut self) {
        let roles = self.roles;
        for (name, key) in roles.fields.iter().filter_map(|field| Some((&field.name, field.once_for.as_ref()?))) {
            self.code.paragraph("This amount is written again on each line, and would be counted many times");
            self.code.call("once = w.stats.once_for", &["rows", &literal(name), &literal(key)]);
            let step = literal(&format!("Counted {name} once for each {key}"));
            self.code.call("rows = w.change", &[&step, "rows", "once", &keyword("id", &format!("once-{name}"))]);
            self.assume(Some(format!("“{name}” is for a whole “{key}”, and counts on its first line only.")));
        }
    }

    /// Refunds written as positive amounts, and income among expenses, swell a total that they should lessen.
    fn opposed(&mut self) {
        let roles = self.roles;
        let main = roles.numbers.first().and_then(|name| roles.field(name));
        let is_unsigned =
            main.is_some_and(|it| it.role == Role::Amount && it.range().is_none_or(|(min, _)| min >= 0.0));
        // Where the periods run across, each line of the accounts has a name and no kind.
        let is_a_kind = |field: &&Field| field.is(Word::Class) || field.is(Word::Status) || roles.stacked.is_some();
        let kinds = roles.fields.iter().filter(is_a_kind).filter(|field| (2..=20).contains(&field.distinct));
        for kind in kinds.filter(|kind| is_unsigned && roles.statement.is_none() && kind.formula.is_none()) {
            let has_expenses = kind.values.iter().any(|value| Word::Out.is_mark(value) || Word::Outlay.is_in(value));
            let is_income = |value: &str| has_expenses && Word::Income.is_all_of(value);
            let values: Vec<_> = kind.values.iter().filter(|it| Word::Refund.is_all_of(it) || is_income(it)).collect();
            if !values.is_empty() {
                self.say_included(&kind.name, &values);
            }
        }
    }

    fn totals(&mut self) {
        for Totals { column: name, values } in &self.roles.totals {
            self.code.paragraph("These rows sum up the others, and would count them twice");
            self.code.line(format!("totals = {}.isin({})", column("rows", name), list(values)));
            let step = format!("Left out the totals among the rows, where {name} is {}", listing(values, "or"));
            let id = keyword("id", &format!("totals-{name}"));
            self.code.call("rows = w.change", &[&literal(&step), "rows", "rows[~totals]", &id]);
        }
    }

    /// On a statement no money moved. Elsewhere that is less sure, so the rows are only pointed out.
    fn cancelled(&mut self) {
        let roles = self.roles;
        for status in roles.fields.iter().filter(|field| field.is(Word::Status) && field.distinct <= 20) {
            let values: Vec<_> = status.values.iter().filter(|value| Word::Cancelled.is_in(value)).collect();
            if values.is_empty() || !matches!(roles.main(), Measure::Of(Aggregate::Sum, _)) {
                continue;
            }
            self.code.paragraph("Cancelled rows");
            self.code.line(format!("cancelled = {}.isin({})", column("rows", &status.name), list(&values)));
            let which = format!("rows where {} is {}", status.name, listing(&values, "or"));
            if roles.statement.is_some() {
                let step = literal(&format!("Left out cancelled {which}"));
                self.code.call("rows = w.change", &[&step, "rows", "rows[~cancelled]"]);
            } else {
                self.code.call(
                    "w.kept",
                    &[&literal(&format!("Kept {which}, which count in the totals")), "rows[cancelled]"],
                );
                self.say_included(&status.name, &values);
            }
        }
    }

    /// A caveat that gives the main figure without the rows that have one of these values.
    fn say_included(&mut self, status: &str, values: &[&String]) {
        let main = self.measure(&self.roles.main());
        let table = self.table_for(self.roles.numbers.first().map(String::as_str), &[]);
        let which = literal(&format!("marked {}", listing(values, "or")));
        let code = &mut self.after_measures;
        code.line(format!("cancelled = {table}[{}.isin({})]", column(table, status), list(values)));
        code.begin("if not cancelled.empty");
        code.call("w.caveat", &[format!("w.stats.say_included({table}, cancelled, {main}, {which})")]);
        code.end();
    }

    fn mend_product(&mut self) {
        let is_own = |name: &str| self.roles.field(name).is_some_and(|field| field.formula.is_none());
        let Some(Product { quantity, price, total }) = self.roles.product.as_ref().filter(|it| is_own(&it.total))
        else {
            return;
        };
        self.code.paragraph("An extreme value is corrected only if the rest of its row proves it wrong");
        self.code
            .call("mended = w.stats.mend_product", &["rows", &literal(quantity), &literal(price), &literal(total)]);
        let step = literal(&format!("Corrected extreme values that break {quantity} × {price} = {total}"));
        self.code.call("rows = w.change", &[&step, "rows", "mended", "id=\"mended\""]);
    }

    fn repeats(&mut self) {
        let kept = ["\"Kept identical rows, as nothing proves them to be repeats\"", "rows[copies]"];
        self.code.paragraph("Identical rows are repeats only if an id or a timestamp is otherwise unique");
        self.code.line("copies = w.stats.identical(rows)");
        let Some(proof) = &self.roles.proof else { return self.code.call("w.kept", &kept) };
        self.code.begin(format!("if copies.any() and w.stats.is_unique(rows.loc[~copies, {}])", literal(proof)));
        let step = format!("Removed repeated {} (duplicate rows)", plural(&self.roles.noun));
        self.code.call("rows = w.change", &[&literal(&step), "rows", "rows[~copies]", "id=\"repeats\""]);
        self.code.otherwise();
        self.code.call("w.kept", &kept);
        self.code.end();
    }

    fn categories(&mut self) {
        let roles = self.roles;
        let used: Vec<&str> = self.lines.iter().flat_map(|line| line.item.groupings()).collect();
        let mut columns: Vec<&str> = roles.groups.iter().take(super::MOST_GROUPS).map(String::as_str).collect();
        columns.extend(used);
        columns.extend(roles.unit.as_deref());
        columns.retain(|name| roles.stacked.as_ref().is_none_or(|stacked| stacked.period != *name));
        let fields = roles.fields.iter().filter(|field| columns.contains(&field.name.as_str()));
        let names: Vec<_> = fields.filter(|field| roles.is_text(&field.name)).map(|field| &field.name).collect();
        if names.is_empty() {
            return;
        }
        self.code.paragraph("Each category gets one spelling, and blanks get a label so that no grouping loses them");
        self.code.begin(format!("for column in {}", list(names)));
        self.code.line("merged = w.stats.merge_spellings(rows, column)");
        let step = "f\"Merged spellings of {column}\"";
        self.code.call("rows = w.change", &[step, "rows", "merged", "id=f\"spellings-{column}\""]);
        self.code.line("labelled = w.stats.label_blanks(rows, column)");
        let step = "f\"Labelled each blank {column}\"";
        self.code.call("rows = w.change", &[step, "rows", "labelled", "id=f\"blanks-{column}\""]);
        self.code.end();
    }

    fn exclusions(&mut self, is_due: &dyn Fn(&[Filter]) -> bool) {
        for (number, line) in (1..).zip(self.lines) {
            let Item::LeaveOut(filters) = &line.item else { continue };
            if !is_due(filters) {
                continue;
            }
            let step = format!("Left out the rows {}", scope(filters, self.roles));
            self.code.numbered_paragraph(number, "Left out on request");
            self.code.line(format!("unwanted = {}", all_of(filters, "rows", self.roles)));
            let (id, item) = (format!("id={}", literal(&step)), format!("item={number}"));
            self.code.call("rows = w.change", &[&literal(&step), "rows", "rows[~unwanted]", &id, &item]);
        }
    }

    fn extremes(&mut self) {
        let roles = self.roles;
        // A total is extreme when its quantity or price is, and the row is listed once, for that.
        let names: Vec<&String> = match &roles.product {
            Some(product) => vec![&product.quantity, &product.price],
            None if roles.stacked.is_some() => Vec::new(),
            None if roles.statement.is_some() => roles.numbers.iter().take(1).collect(),
            None => roles.numbers.iter().filter(|name| roles.role(name) != Role::Flag).take(3).collect(),
        };
        if names.is_empty() {
            return;
        }
        self.code.paragraph("Extreme values may be real, so they stay in");
        self.code.begin(format!("for column in {}", list(names)));
        self.code.line("far = rows[w.stats.extreme(rows[column])]");
        let step = "f\"Kept {column} far from the rest: {w.stats.listing(far[column])}\"";
        self.code.call("w.kept", &[step, "far", "id=f\"extreme-{column}\""]);
        self.code.end();
    }
}
