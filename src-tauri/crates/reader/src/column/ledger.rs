//! The ledger's entries for cells that are read as blank, or as something other than they show.

use super::evidence::{Evidence, Sign};
use super::rule::{Dates, Gap, Rule, Value};
use super::scan::Figures;
use super::{Raw, lookalike};
use crate::origins::Origins;
use crate::value::{Side, written};
use crate::wording::{counted, listed, shortened};
use crate::{Bound, Column, Kind, SetAside, Written, limits};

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

/// Says so where a column is held in a form that its cells do not show.
pub fn remark(name: &str, rule: Rule, seen: &Evidence) -> Option<SetAside> {
    let (id, rows, step) = match rule {
        Rule::Duration { .. } => ("hours", seen[Sign::Clock], format!("Read the durations in “{name}” as hours")),
        Rule::Date(Dates { from_numbers: true, .. }) if seen[Sign::DigitDate] < seen[Sign::Number] => {
            ("dates", seen[Sign::Number], format!("Read the numbers in “{name}” as dates"))
        }
        Rule::Number { .. } if seen[Sign::Percent] > 0 => {
            let step = format!("Read the numbers with no % sign in “{name}” as they stand, beside percentages");
            ("percent", seen[Sign::Number] - seen[Sign::Percent], step)
        }
        Rule::Number { negative, .. } => {
            let (sign, side) =
                if negative == Side::Credit { (Sign::Credit, "credits") } else { (Sign::Debit, "debits") };
            ("signs", seen[sign], format!("Read the amounts marked as {side} in “{name}” as negative"))
        }
        _ => return None,
    };
    (rows > 0).then(|| SetAside::remark(format!("{id}:{name}"), step, rows))
}

/// Says so where a spreadsheet has cut long numbers short. Ids that differed may then be the same.
pub fn lost_digits(column: &Raw, about: &Column, seen: &Evidence) -> Option<SetAside> {
    let is_large = about.kind == Kind::Text || matches!(about.max, Some(Bound::Number(1e11..)));
    if !is_large || seen[Sign::PointOnly] + seen[Sign::CommaOnly] == 0 {
        return None;
    }
    let cut = || column.counted().filter(|(cell, _)| lookalike::cut_length(cell).is_some());
    let (name, example) = (&about.name, cut().next()?.0);
    let step = format!("Kept long numbers in “{name}” whose last digits a spreadsheet has lost, such as {example}");
    Some(SetAside::remark(format!("digits:{name}"), step, cut().map(|(_, rows)| rows).sum()))
}
