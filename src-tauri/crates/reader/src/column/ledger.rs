//! The ledger's entries for cells that hold something and are read as blank.

use super::Raw;
use super::rule::{Gap, Rule, Value};
use super::scan::Figures;
use crate::origins::Origins;
use crate::value::written;
use crate::wording::{counted, listed, shortened};
use crate::{Kind, SetAside, Written, limits};

pub fn entries(column: &Raw, name: &str, rule: Rule, figures: &Figures, origins: &Origins) -> Vec<(Gap, SetAside)> {
    let entry = |gap: Gap| {
        let rows = figures.gaps[gap as usize];
        // Markers are all alike, and a wide table can have a great many.
        let written = quote(column, rule, gap, rows.min(if gap == Gap::Marker { 20 } else { limits::QUOTED }), origins);
        let mut examples = Vec::new();
        for example in written.iter().map(|cell| shortened(&cell.text, 30)) {
            if examples.len() < 3 && !examples.contains(&example) {
                examples.push(example);
            }
        }
        let (cells, examples) = (counted(rows, "cell"), listed(&examples));
        let (id, step) = match gap {
            Gap::Marker => ("missing", format!("Read {cells} in “{name}” as blank, marked {examples}")),
            Gap::Formula => (
                "formulas",
                format!(
                    "Left blank {} in “{name}” with no stored value; open the file in a spreadsheet and save it to fill them",
                    counted(rows, "formula")
                ),
            ),
            Gap::OtherCurrency => {
                ("currencies", format!("Left blank {cells} in “{name}” in other currencies, such as {examples}"))
            }
            Gap::Unread => {
                let kind = match rule.kind() {
                    Kind::Date => "a date",
                    Kind::Boolean => "true or false",
                    _ => "a number",
                };
                (
                    "unread",
                    format!("Left blank {cells} in “{name}” that could not be read as {kind}, such as {examples}"),
                )
            }
        };
        (gap, SetAside { id: format!("{id}:{name}"), step, rows, written, kept: false })
    };
    Gap::ALL.into_iter().filter(|&gap| figures.gaps[gap as usize] > 0).map(entry).collect()
}

fn quote(column: &Raw, rule: Rule, gap: Gap, count: usize, origins: &Origins) -> Vec<Written> {
    let mut start = 0;
    let cells = column.blocks.iter().flat_map(|(rows, cells)| {
        start += rows;
        let first = start - rows;
        let found = cells.rows_where(|cell| rule.read(cell) == Value::Blank(gap));
        found.into_iter().map(move |row| origins.quote(first + row, shortened(written(cells.get(row)), 500)))
    });
    cells.take(count).collect()
}
