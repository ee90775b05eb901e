//! The script's cleaning. Each rule is written whether or not it finds anything today, for next month's file.

use super::Writer;
use super::condition::all_of;
use super::python::{list, literal};
use crate::builtin::roles::Role;
use crate::builtin::spec::Item;
use crate::builtin::wording::{plural, scope};

impl Writer<'_> {
    pub(super) fn clean(&mut self) {
        self.repeats();
        self.categories();
        self.exclusions();
        self.extremes();
        self.code.line("w.cleaned(rows)");
    }

    fn repeats(&mut self) {
        let kept = ["\"Kept identical rows, as nothing proves them to be repeats\"", "rows[copies]"];
        self.code.paragraph("Identical rows are repeats only if an id or a timestamp is otherwise unique");
        self.code.line("copies = w.stats.identical(rows)");
        let Some(proof) = &self.roles.proof else { return self.code.call("w.kept", &kept) };
        self.code.begin(format!("if copies.any() and rows.loc[~copies, {}].is_unique", literal(proof)));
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

    fn exclusions(&mut self) {
        for (number, line) in (1..).zip(self.lines) {
            let Item::LeaveOut(filters) = &line.item else { continue };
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
