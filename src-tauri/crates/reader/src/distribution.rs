//! A column's shape in a few bars.

use std::cmp::Reverse;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type, TimestampMicrosecondType};
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use foldhash::HashMap;

use crate::table::shown;
use crate::wording::{civil, rounded};
use crate::{Table, ValueCount};

const BINS: usize = 16;
const COMMONEST: usize = 8;

impl Table {
    /// For numbers and dates, equal bins from least to greatest, each named by its range. Otherwise the commonest
    /// values. Every row that is not blank is counted.
    pub fn distribution(&self, index: usize) -> Vec<ValueCount> {
        let column = self.column(index);
        let number = |value: f64| format!("{value:.3e}").parse().map_or(value, rounded).to_string();
        match column.data_type() {
            DataType::Float64 => bins(column.as_primitive::<Float64Type>().iter().flatten(), number),
            DataType::Int64 => {
                bins(column.as_primitive::<Int64Type>().iter().flatten().map(|whole| whole as f64), number)
            }
            DataType::Timestamp(..) => {
                let moments = column.as_primitive::<TimestampMicrosecondType>().iter().flatten();
                bins(moments.map(|micros| micros as f64), |micros| civil(micros as i64).date().to_string())
            }
            _ => commonest(column),
        }
    }
}

fn bins(values: impl Iterator<Item = f64> + Clone, name: impl Fn(f64) -> String) -> Vec<ValueCount> {
    let Some((least, most)) = values.clone().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    else {
        return Vec::new();
    };
    // A short run of whole numbers gets a bin for each, or some bins would be empty by accident.
    let one_each =
        least == most || most - least < BINS as f64 * 2.0 && values.clone().all(|value| value.fract() == 0.0);
    let (count, width) =
        if one_each { ((most - least) as usize + 1, 1.0) } else { (BINS, (most - least) / BINS as f64) };
    let mut counts = vec![0; count];
    values.for_each(|value| counts[(((value - least) / width) as usize).min(count - 1)] += 1);
    let edge = |bin: usize| name(least + bin as f64 * width);
    let label = |bin| if one_each { edge(bin) } else { format!("{} to {}", edge(bin), edge(bin + 1)) };
    counts.into_iter().enumerate().map(|(bin, count)| ValueCount { value: label(bin), count }).collect()
}

fn commonest(column: &ArrayRef) -> Vec<ValueCount> {
    /// Each value's count and first row.
    fn tally<T: Eq + std::hash::Hash>(values: impl Iterator<Item = Option<T>>) -> Vec<(usize, usize)> {
        let mut found = HashMap::default();
        for (row, value) in values.enumerate().filter_map(|(row, value)| Some((row, value?))) {
            found.entry(value).or_insert((0, row)).0 += 1;
        }
        found.into_values().collect()
    }
    let mut found = match column.data_type() {
        DataType::Dictionary(..) => tally(column.as_dictionary::<Int32Type>().keys().iter()),
        DataType::Boolean => tally(column.as_boolean().iter()),
        DataType::LargeUtf8 => tally(column.as_string::<i64>().iter()),
        _ => tally(column.as_string::<i32>().iter()),
    };
    found.sort_unstable_by_key(|&(count, row)| (Reverse(count), row));
    found.into_iter().take(COMMONEST).map(|(count, row)| ValueCount { value: shown(column, row), count }).collect()
}
