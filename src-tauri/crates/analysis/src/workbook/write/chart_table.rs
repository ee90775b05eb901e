//! A chart's points as a table: a row for each place on its axis, and a column for each series.

use std::collections::HashMap;

use jiff::civil::DateTime;

use super::cell::Cell;
use super::format::Unit;
use super::sheet::ShortColumn;
use crate::{Axis, Chart, Form, Value};

pub fn columns(chart: &Chart) -> Vec<ShortColumn<'_>> {
    let mut rows: Vec<(&Value, Vec<Cell>)> = Vec::new();
    for (column, series) in chart.series.iter().enumerate() {
        // A place can come twice in a series, as in a scatter chart. Each time gets a row.
        let mut free: HashMap<String, Vec<usize>> = HashMap::new();
        for (row, (place, _)) in rows.iter().enumerate().rev() {
            free.entry(format!("{place:?}")).or_default().push(row);
        }
        for (place, value) in &series.points {
            let row = free.get_mut(&format!("{place:?}")).and_then(Vec::pop).unwrap_or_else(|| {
                rows.push((place, vec![Cell::Blank; chart.series.len()]));
                rows.len() - 1
            });
            rows[row].1[column] = value.as_ref().map_or(Cell::Blank, cell);
        }
    }
    if chart.form != Form::Table && matches!(chart.axis, Some(Axis::Time | Axis::Number)) {
        rows.sort_by(|(one, _), (other, _)| match (one, other) {
            (Value::Number(one), Value::Number(other)) => one.total_cmp(other),
            (Value::Text(one), Value::Text(other)) => one.cmp(other),
            _ => matches!(one, Value::Text(_)).cmp(&matches!(other, Value::Text(_))),
        });
    }
    let values = chart.series.iter().enumerate().map(|(column, series)| ShortColumn {
        heading: if series.name.is_empty() { chart.y_label.as_deref().unwrap_or("value") } else { &series.name },
        unit: Unit::of_figure(series.format.as_deref().or(chart.format.as_deref())),
        cells: rows.iter().map(|(_, cells)| cells[column].clone()).collect(),
    });
    let places = places(chart, rows.iter().map(|(place, _)| cell(place)).collect());
    [places].into_iter().chain(values).collect()
}

fn cell(value: &Value) -> Cell<'_> {
    match value {
        Value::Number(number) => Cell::number(*number),
        Value::Text(text) => Cell::text(text),
    }
}

/// Months, days and times become real dates. Years and quarters stay as they are written.
fn places<'a>(chart: &'a Chart, cells: Vec<Cell<'a>>) -> ShortColumn<'a> {
    let dates = |ending: &str| {
        let date = |cell: &Cell| match cell {
            Cell::Text(text) => format!("{text}{ending}").parse::<DateTime>().ok().map(Cell::Date),
            _ => None,
        };
        cells.iter().map(date).collect::<Option<Vec<_>>>().filter(|_| chart.axis == Some(Axis::Time))
    };
    let (heading, unit, cells) = match (dates(""), dates("-01")) {
        (Some(days), _) => ("date", Unit::Unknown, days),
        // The label is that of the column of dates, which says nothing of months.
        (_, Some(months)) => return ShortColumn { heading: "month", unit: Unit::Month, cells: months },
        _ if chart.form == Form::Histogram => ("from", Unit::Unknown, cells),
        _ => ("label", Unit::Unknown, cells),
    };
    ShortColumn { heading: chart.x_label.as_deref().unwrap_or(heading), unit, cells }
}
