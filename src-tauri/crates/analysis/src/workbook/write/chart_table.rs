//! The table that a native chart reads.

use super::cell::Cell;
use super::format::Unit;
use super::periods::{Grain, Periods};
use super::sheet::ShortColumn;
use crate::{Axis, Chart, Form, Value};

pub struct ChartTable<'a> {
    /// The places on the axis, then a column for each series.
    pub columns: Vec<ShortColumn<'a>>,
    /// Its places are days with no rhythm, which only an axis of dates can space truly.
    pub has_scattered_days: bool,
}

impl<'a> ChartTable<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let (places, mut values): (Vec<_>, Vec<_>) = chart.aligned().into_iter().unzip();
        // A table has no axis of time, but its dates are dates.
        let is_time = |periods: &Periods| match chart.form {
            Form::Table => periods.grain != Grain::Year,
            _ => chart.axis == Some(Axis::Time),
        };
        let periods = Periods::parse(places.iter().copied()).filter(is_time);
        let grain = periods.as_ref().map(|periods| periods.grain);
        let unbroken = periods.as_ref().and_then(Periods::unbroken).filter(|_| chart.form != Form::Table);
        let has_scattered_days = grain == Some(Grain::Day) && unbroken.is_none();

        let cells = match (periods, unbroken) {
            // A skipped period gets an empty row, or the chart would close the gap.
            (Some(periods), Some(all)) => {
                let at = |count| periods.counts.binary_search(count).map(|row| values[row].clone()).unwrap_or_default();
                values = all.iter().map(at).collect();
                all.into_iter().map(|count| periods.cell(count)).collect()
            }
            (Some(periods), None) => periods.counts.iter().map(|count| periods.cell(*count)).collect(),
            (None, _) => names(&places),
        };
        // The chart's own label is that of the column of dates, which says nothing of months.
        let (heading, unit) = match grain {
            Some(Grain::Year) => ("Year".into(), Unit::Unknown),
            Some(Grain::Quarter) => ("Quarter".into(), Unit::Unknown),
            Some(Grain::Month) => ("Month".into(), Unit::Month),
            Some(_) => (chart.places_heading().unwrap_or("Date".into()), Unit::Unknown),
            None => {
                let is_measured = cells.iter().any(|cell| matches!(cell, Cell::Number(at) if at.fract() != 0.0));
                let unit = if is_measured { Unit::Amount { decimals: None } } else { Unit::Unknown };
                (chart.places_heading().unwrap_or("Name".into()), unit)
            }
        };
        let series = chart.series.iter().enumerate().map(|(column, series)| ShortColumn {
            heading: match series.name.as_str() {
                "" => chart.y_label.clone().unwrap_or("Value".into()),
                name => name.into(),
            },
            unit: Unit::of_figure(series.format.as_deref().or(chart.format.as_deref())),
            cells: values.iter().map(|row| row.get(column).copied().flatten().map_or(Cell::Blank, Cell::of)).collect(),
        });
        Self { columns: [ShortColumn { heading, unit, cells }].into_iter().chain(series).collect(), has_scattered_days }
    }

    pub fn rows(&self) -> u32 {
        self.columns[0].cells.len() as u32
    }

    /// Whether no place has values of two series, so that no bar need make room for another.
    pub fn takes_turns(&self) -> bool {
        let filled =
            |row| self.columns[1..].iter().filter(|column| column.cells.get(row) != Some(&Cell::Blank)).count();
        (0..self.columns[0].cells.len()).all(|row| filled(row) <= 1)
    }
}

/// Names that are all plain whole numbers, such as hours, are numbers. One like `007` keeps them all as text.
fn names<'a>(places: &[&'a Value]) -> Vec<Cell<'a>> {
    let whole = |place: &&Value| match place {
        Value::Text(text) => {
            text.parse::<i32>().ok().filter(|it| it.to_string() == *text).map(|it| Cell::Number(it.into()))
        }
        Value::Number(_) => None,
    };
    places.iter().map(whole).collect::<Option<_>>().unwrap_or_else(|| places.iter().copied().map(Cell::of).collect())
}
