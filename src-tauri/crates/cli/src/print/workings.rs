//! What lies behind the card: rows, what a change is worth, and versions.

use workings_guide::Reply;
use workings_guide::analysis::format::count;
use workings_guide::analysis::{Comparison, Moved, Row, Rows, Value, Version};

use super::{columns, paragraphs, section, short};

pub fn reply(reply: &Reply) -> String {
    match reply {
        Reply::Rows(Some(found)) => rows(found),
        Reply::Worth(worth) => paragraphs([worth.sentence.clone(), columns(worth.figures.iter().map(moved))]),
        Reply::Versions(versions) => columns(versions.iter().map(version)),
        Reply::Comparison(compared) => comparison(compared),
        _ => String::new(),
    }
}

fn rows(rows: &Rows) -> String {
    let heading = ["Row".into()].into_iter().chain(rows.columns.iter().map(|name| short(name, 30))).collect();
    let more = rows.total.saturating_sub(rows.rows.len());
    let rest = if more > 0 { format!("…and {}.", count(more, "more row")) } else { String::new() };
    paragraphs([columns([heading].into_iter().chain(rows.rows.iter().map(row))), rest])
}

fn row(row: &Row) -> Vec<String> {
    let place = row.file.iter().cloned().chain(row.number.map(|number| number.to_string())).collect::<Vec<_>>();
    let cells = row.before.iter().chain(&row.after).take(1).flatten().enumerate().map(|(column, cell)| {
        match row.after.as_ref().and_then(|after| after.get(column)) {
            Some(after) if after != cell => format!("{} → {}", short(cell, 30), short(after, 30)),
            _ => short(cell, 30),
        }
    });
    [place.join(" ")].into_iter().chain(cells).collect()
}

fn version(version: &Version) -> Vec<String> {
    let number = format!("{}{}", version.number, if version.current { "*" } else { "" });
    vec![number, version.ran.clone(), version.what.join("; "), short(&version.answer, 60)]
}

fn comparison(comparison: &Comparison) -> String {
    paragraphs([
        columns([&comparison.from, &comparison.to].map(version)),
        section("Key figures that moved", comparison.figures.iter().map(moved)),
        section("Other differences", comparison.differences.iter().map(|line| vec![line.clone()])),
        comparison.script.clone(),
    ])
}

fn moved(moved: &Moved) -> Vec<String> {
    let shown =
        |value: &Option<Value>| value.as_ref().map_or("–".into(), |value| value.display(moved.format.as_deref()));
    let change = format!("{} → {}", shown(&moved.from), shown(&moved.to));
    vec![moved.label.clone(), change, moved.percent().unwrap_or_default()]
}
