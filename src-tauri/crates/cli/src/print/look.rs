//! The first look, for a person to read.

use workings_guide::analysis::format::{count, figure};
use workings_guide::reader::{Bound, Column, Kind, Look, SetAside};

use super::{columns, paragraphs, section, short};
use crate::questions::Question;

pub fn look(look: &Look) -> String {
    let heading = ["Column", "Kind", "Blanks", "Distinct", "Range", "Sum", "As written"].map(String::from).to_vec();
    let sheets = (look.sheets.len() > 1).then(|| section("Sheets", look.sheets.iter().map(|name| sheet(look, name))));
    let parts = [
        look.summary.clone(),
        columns([heading].into_iter().chain(look.columns.iter().map(column))),
        section("Set aside", look.changes.iter().filter(|change| !change.kept).map(set_aside)),
        section("Kept, with a remark", look.changes.iter().filter(|change| change.kept).map(set_aside)),
        sheets.unwrap_or_default(),
    ];
    paragraphs(parts.into_iter().chain(look.checks.iter().map(|check| Question::check(check).with_flags())))
}

fn column(column: &Column) -> Vec<String> {
    let kind = match column.kind {
        Kind::Number if column.percent => "percentage",
        Kind::Number => column.currency.as_deref().unwrap_or("number"),
        Kind::Date => "date",
        Kind::Text => "text",
        Kind::Boolean => "true/false",
        Kind::Empty => "empty",
    };
    let format = column.percent.then_some("percent");
    let bound = |bound: &Bound| match bound {
        Bound::Number(number) => figure(*number, format),
        Bound::Date(date) => date.clone(),
    };
    let range = column.min.as_ref().zip(column.max.as_ref());
    vec![
        short(&column.name, 28),
        kind.into(),
        figure(column.blanks as f64, None),
        figure(column.distinct as f64, None),
        range.map(|(min, max)| format!("{} to {}", bound(min), bound(max))).unwrap_or_default(),
        column.sum.map(|sum| figure(sum, format)).unwrap_or_default(),
        short(&column.examples.join(" | "), 40),
    ]
}

fn set_aside(change: &SetAside) -> Vec<String> {
    let first = change.written.first().map(|written| format!("row {}: {}", written.row, short(&written.text, 40)));
    vec![count(change.rows, "row"), change.step.clone(), first.unwrap_or_default()]
}

fn sheet(look: &Look, name: &str) -> Vec<String> {
    vec![name.into(), if look.sheet.as_deref() == Some(name) { "(shown; choose with --sheet)" } else { "" }.into()]
}
