//! A chart's points as a table: a row for each place on its axis, and a column for each series.

use std::collections::HashMap;

use crate::{Axis, Chart, Form, Value};

/// A place on the axis, and each series' value there.
pub(crate) type ChartRow<'a> = (&'a Value, Vec<Option<&'a Value>>);

impl Chart {
    /// Times and numbers run in order, except in a table, which keeps the order that it was given.
    pub(crate) fn aligned(&self) -> Vec<ChartRow<'_>> {
        let mut rows: Vec<ChartRow> = Vec::new();
        for (column, series) in self.series.iter().enumerate() {
            // A place can come twice in a series, as in a scatter chart. Each time gets a row.
            let mut free: HashMap<String, Vec<usize>> = HashMap::new();
            for (row, (place, _)) in rows.iter().enumerate().rev() {
                free.entry(format!("{place:?}")).or_default().push(row);
            }
            for (place, value) in &series.points {
                let row = free.get_mut(&format!("{place:?}")).and_then(Vec::pop).unwrap_or_else(|| {
                    rows.push((place, vec![None; self.series.len()]));
                    rows.len() - 1
                });
                rows[row].1[column] = value.as_ref();
            }
        }
        if self.form != Form::Table && matches!(self.axis, Some(Axis::Time | Axis::Number)) {
            rows.sort_by(|(one, _), (other, _)| match (one, other) {
                (Value::Number(one), Value::Number(other)) => one.total_cmp(other),
                (Value::Text(one), Value::Text(other)) => one.cmp(other),
                _ => matches!(one, Value::Text(_)).cmp(&matches!(other, Value::Text(_))),
            });
        }
        rows
    }

    /// The heading over its places, if it has one. Those of a histogram are only the lower edges of its bins.
    pub(crate) fn places_heading(&self) -> Option<String> {
        match (self.form, &self.x_label) {
            (Form::Histogram, Some(label)) => Some(format!("{label}, from")),
            (Form::Histogram, None) => Some("From".into()),
            (_, label) => label.clone(),
        }
    }

    /// Its numbers as text, under a header.
    pub fn table(&self) -> Vec<Vec<String>> {
        let mut header = vec![self.places_heading().unwrap_or_default()];
        header.extend(self.series.iter().map(|series| series.name.clone()));
        let line = |(place, values): ChartRow| {
            let place = match place {
                // A year takes no separator.
                Value::Number(number) if number.fract() == 0.0 => number.to_string(),
                place => place.display(None),
            };
            let values = self.series.iter().zip(values).map(|(series, value)| {
                let format = series.format.as_deref().or(self.format.as_deref());
                value.map(|value| value.display(format)).unwrap_or_default()
            });
            std::iter::once(place).chain(values).collect()
        };
        std::iter::once(header).chain(self.aligned().into_iter().map(line)).collect()
    }
}
