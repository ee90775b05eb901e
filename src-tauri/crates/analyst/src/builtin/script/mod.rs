//! Writes `analysis.py` from the typed plan.
//!
//! The script holds what was decided about the columns. Everything that depends on their values, titles included,
//! is computed when it runs, so it stays true on a new file.

mod cleaning;
mod columns;
mod condition;
mod items;
mod joins;
mod opposed;
mod overview;
mod python;
mod questions;

use python::{Code, keyword, literal};

use super::roles::{Formula, Role, Roles, Word};
use super::spec::{Aggregate, Line, Measure};
use super::wording;

/// The groupings that are cleaned and searched for findings, beside those that the plan names.
const MOST_GROUPS: usize = 6;

const DOCSTRING: &str =
    r#""""Written by the built-in analyst. Edit it as you like: `workings rerun` runs it as it stands.""""#;

/// `unused` are the analysis's tables that the plan does not join.
pub fn write(lines: &[Line], roles: &Roles, unused: &[&str]) -> String {
    let mut writer = Writer { roles, lines, code: Code::default(), provisos: Vec::new(), measures: Vec::new() };
    writer.code.line(format!("{DOCSTRING}\n"));
    if roles.fields.iter().any(|field| matches!(field.formula, Some(Formula::Seconds(_)))) {
        writer.code.line("import pandas as pd\n");
    }
    writer.code.line("import workings as w\n\nrows = w.load()");
    writer.clean();
    writer.unused_tables(unused);
    // The items are written first, to learn which measures must be defined above them.
    let head = std::mem::take(&mut writer.code);
    writer.items();
    let body = std::mem::replace(&mut writer.code, head);
    writer.define_measures();
    writer.publish_provisos();
    [writer.code.text(), body.text()].concat()
}

struct Writer<'a> {
    roles: &'a Roles,
    lines: &'a [Line],
    code: Code,
    /// Each condition under which the main figure needs a word of warning, and the code for those words.
    provisos: Vec<(String, String)>,
    measures: Vec<(String, Measure)>,
}

impl Writer<'_> {
    /// The variable that holds a measure. Its name comes from a fixed list, never from the user's columns.
    fn measure(&mut self, measure: &Measure) -> String {
        if let Some((variable, _)) = self.measures.iter().find(|(_, known)| known == measure) {
            return variable.clone();
        }
        let stem = match measure {
            Measure::Rows => "count".into(),
            Measure::Of(Aggregate::Sum, column) if self.roles.sales.as_ref() == Some(column) => "sales".into(),
            // The names of a statement's flows are the analyst's own.
            Measure::Of(Aggregate::Sum, column) if self.roles.is_flow(column) => column.replace(' ', "_"),
            Measure::Of(aggregate, column) => {
                let lists = [Word::Level, Word::Money, Word::Quantity, Word::Tally, Word::Outcome];
                let word = lists.iter().find_map(|list| list.find_in(column)).filter(|word| word.is_ascii());
                [names(*aggregate).0].into_iter().chain(word).collect::<Vec<_>>().join("_")
            }
        };
        let mut variable = stem.clone();
        for number in 2.. {
            if self.measures.iter().all(|(taken, _)| *taken != variable) {
                break;
            }
            variable = format!("{stem}_{number}");
        }
        self.measures.push((variable.clone(), measure.clone()));
        variable
    }

    fn define_measures(&mut self) {
        let roles = self.roles;
        let measures = self.measures.clone();
        if !measures.is_empty() {
            self.code.paragraph("What is measured");
        }
        for (variable, measure) in &measures {
            self.code.call(&format!("{variable} = w.stats.Measure"), &self.definition(measure));
        }
        for (_, measure) in &measures {
            let assumption = match measure {
                Measure::Of(Aggregate::Sum, column) if roles.sales.as_ref() == Some(column) => {
                    (!Word::Selling.is_in(column)).then(|| format!("Sales are the sum of “{column}”."))
                }
                Measure::Of(Aggregate::Weighted, column) => {
                    self.weight(column).map(|weight| format!("Averages of “{column}” are weighted by “{weight}”."))
                }
                Measure::Of(Aggregate::Last, column) => roles.counted_at(column).map(|time| {
                    format!("“{column}” does not add up over time, so each figure is its total at the latest “{time}”.")
                }),
                _ => None,
            };
            self.assume(assumption);
        }
    }

    fn publish_provisos(&mut self) {
        if self.provisos.is_empty() {
            return;
        }
        self.code.paragraph("What the main figure leaves out, or perhaps should");
        self.code.line("provisos = []");
        for (condition, sentence) in &self.provisos {
            self.code.begin(format!("if {condition}"));
            self.code.call("provisos.append", &[sentence]);
            self.code.end();
        }
        self.code.begin("for proviso in provisos");
        self.code.line("w.caveat(proviso)");
        self.code.end();
    }

    fn weight(&self, column: &str) -> Option<&String> {
        self.roles.field(column)?.weight.as_ref()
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
        let weight = self.weight(column).filter(|_| *aggregate == Aggregate::Weighted);
        arguments.extend(weight.map(|weight| keyword("weight", weight)));
        let time = self.roles.counted_at(column).filter(|_| *aggregate == Aggregate::Last);
        arguments.extend(time.map(|time| keyword("at", time)));
        arguments
    }

    /// The `format=` argument for a column's values, unless they are plain numbers.
    fn format(&self, column: &str) -> Option<String> {
        let field = self.roles.field(column)?;
        if self.in_currencies() && self.roles.is_in_units(column) {
            return Some("format=money".into());
        }
        (field.format != "number").then(|| keyword("format", &field.format))
    }

    /// The variable that holds the rows for a figure. One that keeps the units apart by itself takes them all.
    fn table_for(&self, measured: Option<&str>, groupings: &[&str]) -> &'static str {
        let apart = self.roles.unit.as_deref().is_some_and(|unit| groupings.contains(&unit));
        if !apart && measured.is_some_and(|column| self.roles.is_in_units(column)) { "main" } else { "rows" }
    }
}

/// An aggregate's name as a variable, and in pandas.
fn names(aggregate: Aggregate) -> (&'static str, &'static str) {
    match aggregate {
        Aggregate::Sum => ("total", "sum"),
        Aggregate::Mean | Aggregate::Weighted => ("average", "mean"),
        Aggregate::Median => ("median", "median"),
        Aggregate::Min => ("lowest", "min"),
        Aggregate::Max => ("highest", "max"),
        Aggregate::Distinct => ("different", "nunique"),
        Aggregate::Last => ("closing", "last"),
    }
}
