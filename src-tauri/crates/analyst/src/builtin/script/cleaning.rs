//! The script's cleaning. Each rule is written whether or not it finds anything today, for next month's file.

use super::Writer;
use super::condition::{all_of, marks};
use super::python::{keyword, list, literal};
use crate::builtin::overview;
use crate::builtin::roles::{Marked, Product, Role};
use crate::builtin::spec::{Aggregate, Filter, Item, Measure, Query};
use crate::builtin::wording::{listing, plural, scope};

impl Writer<'_> {
    pub(super) fn clean(&mut self) {
        let roles = self.roles;
        self.repeats();
        self.order_amounts();
        self.joins();
        self.totals();
        self.undone();
        self.mend_product();
        self.refunds();
        self.mixed_in_income();
        self.make_columns();
        self.categories();
        if self.lines.iter().any(|line| line.item == Item::BalanceCheck) {
            self.code.paragraph("The balance is checked in the file's order, before any row is left out");
            self.code.line("statement = rows");
        }
        // A test of a stacked figure can only be made once the table is stacked.
        let is_made = |name: &String| roles.field(name).is_some_and(|field| field.formula.is_some());
        let stacked = |name: &String| roles.stacked.is_some() && is_made(name);
        let is_late = |filters: &[Filter]| filters.iter().any(|filter| stacked(&filter.column));
        self.exclusions(&|filters| !is_late(filters));
        self.extremes();
        self.code.line("w.cleaned(rows)");
        if let Some(stacked) = &roles.stacked {
            self.stack(stacked);
            roles.statement.iter().for_each(|flows| self.flows(flows));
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

    fn totals(&mut self) {
        for totals @ Marked { column: name, values } in &self.roles.totals {
            self.code.paragraph("These rows sum up the others, and would count them twice");
            self.code.line(format!("totals = {}", marks(totals, "rows")));
            let step = format!("Left out the totals among the rows, where {name} is {}", listing(values, "or"));
            let id = keyword("id", &format!("totals-{name}"));
            self.code.call("rows = w.change", &[&literal(&step), "rows", "rows[~totals]", &id]);
        }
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
        let step = match self.roles.noun.as_str() {
            "row" => "Removed duplicate rows".into(),
            noun => format!("Removed repeated {} (duplicate rows)", plural(noun)),
        };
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
        // What is made from a stacked table is not there yet.
        columns.retain(|name| roles.stacked.is_none() || roles.field(name).is_some_and(|it| it.formula.is_none()));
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
