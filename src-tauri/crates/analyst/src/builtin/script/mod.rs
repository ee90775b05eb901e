//! Writes `analysis.py` from the typed plan.
//!
//! The script holds what was decided about the columns. Everything that depends on their values, titles included,
//! is computed when it runs, so it stays true on a new file.

mod cleaning;
mod condition;
mod items;
mod python;

use python::{Code, keyword, literal};

use super::roles::{Role, Roles};
use super::spec::{Aggregate, Line, Measure};
use super::wording;

/// The groupings that are cleaned and searched for findings, beside those that the plan names.
const MOST_GROUPS: usize = 6;

const OPENING: &str = "\
\"\"\"Written by the built-in analyst. It is ordinary pandas: edit it, and `workings rerun` runs it as it stands.\"\"\"

import workings as w

rows = w.load()
";

pub fn write(lines: &[Line], roles: &Roles) -> String {
    let mut writer = Writer { roles, lines, code: Code::default(), measures: Vec::new() };
    writer.clean();
    // The items are written first, to learn which measures must be defined above them.
    let mut head = std::mem::take(&mut writer.code);
    writer.items();
    if !writer.measures.is_empty() {
        head.paragraph("What is measured");
    }
    for (variable, measure) in &writer.measures {
        head.call(&format!("{variable} = w.stats.Measure"), &writer.definition(measure));
    }
    [OPENING, head.text(), writer.code.text()].concat()
}

struct Writer<'a> {
    roles: &'a Roles,
    lines: &'a [Line],
    code: Code,
    measures: Vec<(String, Measure)>,
}

impl Writer<'_> {
    /// The variable that holds a measure. Its name comes from a fixed list, never from the user's columns.
    fn measure(&mut self, measure: &Measure) -> String {
        if let Some((variable, _)) = self.measures.iter().find(|(_, known)| known == measure) {
            return variable.clone();
        }
        let stem = match measure {
            Measure::Rows => "count",
            Measure::Of(Aggregate::Sum, column) if self.roles.sales.as_ref() == Some(column) => "sales",
            Measure::Of(aggregate, _) => names(*aggregate).0,
        };
        let earlier = self.measures.iter().filter(|(variable, _)| variable.starts_with(stem)).count();
        let variable = if earlier == 0 { stem.to_string() } else { format!("{stem}_{}", earlier + 1) };
        self.measures.push((variable.clone(), measure.clone()));
        variable
    }

    fn definition(&self, measure: &Measure) -> Vec<String> {
        let mut arguments = vec![literal(&wording::measure(measure, self.roles))];
        let Measure::Of(aggregate, column) = measure else { return arguments };
        arguments.extend([literal(column), literal(names(*aggregate).1)]);
        arguments.extend(match (aggregate, self.roles.role(column)) {
            (Aggregate::Distinct, _) => None,
            (Aggregate::Mean, Role::Flag) => Some(keyword("format", "percent")),
            _ => self.format(column),
        });
        arguments
    }

    /// The `format=` argument for a column's values, unless they are plain numbers.
    fn format(&self, column: &str) -> Option<String> {
        let field = self.roles.field(column).filter(|field| field.format != "number")?;
        Some(keyword("format", &field.format))
    }
}

/// An aggregate's name as a variable, and in pandas.
fn names(aggregate: Aggregate) -> (&'static str, &'static str) {
    match aggregate {
        Aggregate::Sum => ("total", "sum"),
        Aggregate::Mean => ("average", "mean"),
        Aggregate::Median => ("median", "median"),
        Aggregate::Min => ("lowest", "min"),
        Aggregate::Max => ("highest", "max"),
        Aggregate::Distinct => ("different", "nunique"),
        Aggregate::Last => ("closing", "last"),
    }
}
