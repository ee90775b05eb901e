//! The tables as a model is told of them. Every name and value is quoted, so that none can pass for an instruction.

use serde_json::json;
use workings_analysis::NamedTable;
use workings_reader::{Bound, Column, Kind};

use super::budget::{cut, tokens, within};

/// Tokens for the columns that are described, for each of them, for the names of the rest, and for the first rows.
const DESCRIBED: usize = 2000;
const EACH: usize = 30;
const NAMED: usize = 1800;
const ROWS: usize = 250;
/// How many of the reader's notes are given.
const CHANGES: usize = 5;

/// `request` decides which columns of a wide table are described.
pub fn describe(tables: &[NamedTable], request: &str) -> String {
    let request = request.to_lowercase();
    tables.iter().map(|named| table(named, &request, tables.len())).collect::<Vec<_>>().join("\n\n")
}

fn table(named: &NamedTable, request: &str, share: usize) -> String {
    let look = named.table.look();
    // A narrow table has room to spell out every category.
    let each = (20 * EACH / look.columns.len().max(1)).max(EACH) / share.min(2);
    let mut columns: Vec<_> = look.columns.iter().collect();
    if columns.iter().map(|it| tokens(&column(it, each)) + 1).sum::<usize>() > DESCRIBED / share {
        columns.sort_by_key(|column| !request.contains(&column.name.to_lowercase()));
    }
    let mut lines = within(DESCRIBED / share, columns.iter().map(|it| column(it, each)));
    let rest = &columns[lines.len()..];
    lines.insert(0, format!("Table {}: {} rows, {} columns", quoted(&named.name), look.rows, columns.len()));
    if rest.is_empty() {
        let row = |cells: Vec<String>| listed(cells.iter().map(|cell| quoted(&cut(cell, 30))));
        let rows = within(ROWS / share, named.table.rows(0..3).into_iter().map(row));
        lines.extend((!rows.is_empty()).then(|| format!("First rows:\n{}", rows.join("\n"))));
    } else {
        let names = within(NAMED / share, rest.iter().map(|column| quoted(&column.name)));
        lines.push(format!("{} more columns; look them up in a cell. Among them: {}", rest.len(), names.join(",")));
    }
    let (told, untold) = look.changes.split_at(look.changes.len().min(CHANGES));
    lines.extend(told.iter().map(|change| format!("In reading: {} ({})", quoted(&change.step), change.rows)));
    lines.extend((!untold.is_empty()).then(|| format!("In reading: {} more such notes", untold.len())));
    lines.join("\n")
}

fn column(column: &Column, room: usize) -> String {
    let kind = match column.kind {
        Kind::Number if column.percent => "fraction, written as %".into(),
        Kind::Number if column.hours => "duration in hours".into(),
        Kind::Number => column.currency.as_deref().map_or("number".into(), |money| format!("money {}", quoted(money))),
        Kind::Date => "datetime".into(),
        Kind::Text if column.list => "text holding lists".into(),
        Kind::Text => "text".into(),
        Kind::Boolean => "bool".into(),
        Kind::Empty => "empty".into(),
    };
    let mut facts = vec![kind, format!("{} distinct", column.distinct)];
    facts.extend((column.blanks > 0).then(|| format!("{} blank", column.blanks)));
    facts.extend((!column.spellings.is_empty()).then(|| "spellings vary".into()));
    if let Some((min, max)) = column.min.as_ref().zip(column.max.as_ref()) {
        facts.push(format!("{} to {}", bound(min), bound(max)));
    } else if column.kind == Kind::Text {
        let all = column.values.iter().flatten().map(|it| &it.value);
        let values = all.chain(column.examples.iter().take(if column.values.is_some() { 0 } else { 2 }));
        let values = within(room, values.map(|value| quoted(&cut(value, 60))));
        let more = if values.len() < column.distinct { ",…" } else { "" };
        facts.push(listed(values) + more);
    }
    format!("{}: {}", quoted(&column.name), facts.join("; "))
}

fn bound(bound: &Bound) -> String {
    match bound {
        Bound::Number(number) if number.abs() < 1.0 => (*number as f32).to_string(),
        Bound::Number(number) => ((number * 1e4).round() / 1e4).to_string(),
        Bound::Date(date) => date.clone(),
    }
}

fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(",")
}

/// A literal in both JSON and Python, which cannot close the tag around it.
pub fn quoted(text: &str) -> String {
    sealed(&json!(text).to_string())
}

/// Text that cannot close the tag around it.
pub fn sealed(text: &str) -> String {
    text.replace("</", "\\u003c/")
}
