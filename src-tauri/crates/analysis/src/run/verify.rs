//! Checks what a script emitted. The kit checks the same, but it shares the script's process.
//!
//! Numbers need no check of their own: JSON cannot carry NaN or infinity, and one that overflows does not parse.

use crate::{Axis, Change, ChangeKind, Chart, Dashboard, Form, ListedBy, Value};

const MOST_POINTS: usize = 200;
const MOST_SERIES: usize = 12;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it gave no answer, key figure, chart or finding")]
    Empty,
    #[error("the chart “{0}” has more than {MOST_SERIES} series")]
    TooManySeries(String),
    #[error("the chart “{0}” has more than {MOST_POINTS} points in a series")]
    TooManyPoints(String),
    #[error("the chart “{0}” has text where a number belongs")]
    NotANumber(String),
    #[error("time does not run in order in the chart “{0}”")]
    OutOfOrder(String),
    #[error("it counted {counted} rows in a table that has {read}")]
    WrongTotal { counted: usize, read: usize },
    #[error("it used {used} rows, but its changes leave {left}")]
    Unreconciled { used: usize, left: i128 },
    #[error("it listed “{0}” as the reader's change")]
    NotItsChange(String),
    #[error("it sent a message out of turn")]
    OutOfTurn,
}

/// `read` is the reader's row count of the first table.
pub fn dashboard(dashboard: &Dashboard, read: usize) -> Result<(), Flaw> {
    let Dashboard { answer, kpis, charts, findings, changes, caveats, .. } = dashboard;
    if answer.is_empty() && kpis.is_empty() && charts.is_empty() && findings.is_empty() && caveats.is_empty() {
        return Err(Flaw::Empty);
    }
    if let Some(change) = changes.iter().find(|change| change.listed_by == ListedBy::Reader) {
        return Err(Flaw::NotItsChange(change.step.clone()));
    }
    if dashboard.rows_total != read {
        return Err(Flaw::WrongTotal { counted: dashboard.rows_total, read });
    }
    let left = read as i128 + changes.iter().map(rows_gained).sum::<i128>();
    if dashboard.rows_used as i128 != left {
        return Err(Flaw::Unreconciled { used: dashboard.rows_used, left });
    }
    charts.iter().try_for_each(chart)
}

fn rows_gained(change: &Change) -> i128 {
    match change.kind {
        _ if change.off || change.table.is_some() => 0,
        ChangeKind::Added => change.rows as i128,
        ChangeKind::Removed => -(change.rows as i128),
        ChangeKind::Edited | ChangeKind::Kept | ChangeKind::SetAside => 0,
    }
}

pub fn chart(chart: &Chart) -> Result<(), Flaw> {
    let flawed = |flaw: fn(String) -> Flaw| Err(flaw(chart.title.clone()));
    if chart.series.len() > MOST_SERIES {
        return flawed(Flaw::TooManySeries);
    }
    for points in chart.series.iter().map(|series| &series.points) {
        if points.len() > MOST_POINTS {
            return flawed(Flaw::TooManyPoints);
        }
        if chart.form == Form::Table {
            continue;
        }
        if points.iter().any(|(_, value)| matches!(value, Some(Value::Text(_)))) {
            return flawed(Flaw::NotANumber);
        }
        // Every spelling of time sorts as text.
        let in_order = points.is_sorted_by(|a, b| !matches!((&a.0, &b.0), (Value::Text(a), Value::Text(b)) if a > b));
        if chart.axis == Some(Axis::Time) && chart.form != Form::Scatter && !in_order {
            return flawed(Flaw::OutOfOrder);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn flawed_results_are_named() {
        let chart = |series| json!({"charts": [{"title": "T", "axis": "time", "series": series}]});
        let removed = json!([{"rows": 3, "kind": "removed"}, {"rows": 1, "kind": "removed", "off": true}]);
        let cases = [
            (json!({"rowsUsed": 7, "changes": removed}), None),
            (json!({"changes": removed}), Some(Flaw::Unreconciled { used: 10, left: 7 })),
            (json!({"rowsTotal": 9}), Some(Flaw::WrongTotal { counted: 9, read: 10 })),
            (json!({"changes": [{"step": "S", "listedBy": "reader"}]}), Some(Flaw::NotItsChange("S".into()))),
            (json!({"answer": ""}), Some(Flaw::Empty)),
            (chart(json!(vec![json!({}); 13])), Some(Flaw::TooManySeries("T".into()))),
            (chart(json!([{"points": vec![("a", 1); 201]}])), Some(Flaw::TooManyPoints("T".into()))),
            (chart(json!([{"points": [["2025", "NaN"]]}])), Some(Flaw::NotANumber("T".into()))),
            (chart(json!([{"points": [["2025-02", 1], ["2025-01", 1]]}])), Some(Flaw::OutOfOrder("T".into()))),
        ];
        for (fields, expected) in cases {
            let mut emitted = json!({"answer": "A", "rowsUsed": 10, "rowsTotal": 10});
            emitted.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
            assert_eq!(dashboard(&serde_json::from_value(emitted).unwrap(), 10).err(), expected);
        }
    }
}
