//! One value on its way to a spreadsheet, and how an Arrow column yields them.

use std::borrow::Cow;

use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, Float32Type, Float64Type};
use arrow_array::{Array, downcast_integer_array};
use arrow_schema::{DataType, TimeUnit};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use crate::Value;
use crate::workbook::error::{Result, WorkbookError};

pub const MICROS_A_DAY: i64 = 86_400_000_000;

/// Excel keeps 15 digits of a number.
const EXACT_BELOW: u128 = 10u128.pow(15);

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Blank,
    /// Always finite.
    Number(f64),
    Text(Cow<'a, str>),
    Boolean(bool),
    Date(DateTime),
    /// A length of time or a time of day, in microseconds.
    Span(i64),
}

impl<'a> Cell<'a> {
    pub fn of(value: &'a Value) -> Self {
        match value {
            Value::Number(number) => Self::number(*number),
            Value::Text(text) => Self::text(text),
        }
    }

    fn number(value: f64) -> Self {
        match value {
            _ if value.is_finite() => Self::Number(value),
            _ if value.is_nan() => Self::Blank,
            _ => Self::text(value.to_string()),
        }
    }

    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    fn whole(value: i128) -> Self {
        if value.unsigned_abs() < EXACT_BELOW { Self::Number(value as f64) } else { Self::text(value.to_string()) }
    }

    fn date(micros: i64, zone: &TimeZone) -> Self {
        Timestamp::from_microsecond(micros)
            .map_or(Self::text("Date out of range"), |at| Self::Date(zone.to_datetime(at)))
    }
}

/// Whether a spreadsheet would run this text, were it typed into a cell or read from a CSV file.
pub fn reads_as_formula(text: &str) -> bool {
    // Excel in East Asian languages takes the full-width signs too.
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// Gives the cell in a row of one column.
pub type Cells<'a> = Box<dyn Fn(usize) -> Cell<'a> + Sync + 'a>;

pub fn cells(array: &dyn Array) -> Result<Cells<'_>> {
    let values = values(array)?;
    Ok(match array.nulls() {
        Some(nulls) => Box::new(move |row| if nulls.is_null(row) { Cell::Blank } else { values(row) }),
        None => values,
    })
}

fn values<'a>(array: &'a dyn Array) -> Result<Cells<'a>> {
    fn each<'a, A: Sync>(array: &'a A, cell: impl Fn(&'a A, usize) -> Cell<'a> + Sync + 'a) -> Cells<'a> {
        Box::new(move |row| cell(array, row))
    }
    let unsupported = || WorkbookError::ColumnType(array.data_type().clone());
    Ok(match array.data_type() {
        DataType::Null => Box::new(|_| Cell::Blank),
        DataType::Boolean => each(array.as_boolean(), |it, row| Cell::Boolean(it.value(row))),
        DataType::Float64 => each(array.as_primitive::<Float64Type>(), |it, row| Cell::number(it.value(row))),
        DataType::Float32 => each(array.as_primitive::<Float32Type>(), |it, row| Cell::number(it.value(row).into())),
        DataType::Utf8 => each(array.as_string::<i32>(), |it, row| Cell::text(it.value(row))),
        DataType::LargeUtf8 => each(array.as_string::<i64>(), |it, row| Cell::text(it.value(row))),
        DataType::Utf8View => each(array.as_string_view(), |it, row| Cell::text(it.value(row))),
        DataType::Dictionary(..) if array.as_any_dictionary().values().is_empty() => Box::new(|_| Cell::Blank),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (keys, values) = (dictionary.normalized_keys(), cells(dictionary.values())?);
            Box::new(move |row| values(keys[row]))
        }
        DataType::Date32 => each(array.as_primitive::<Date32Type>(), |it, row| {
            Cell::date(i64::from(it.value(row)).saturating_mul(MICROS_A_DAY), &TimeZone::UTC)
        }),
        DataType::Timestamp(unit, zone) => {
            let zone = zone.as_deref().map(|name| DateTimeParser::new().parse_time_zone(name)).transpose();
            let zone = zone.map_err(|_| unsupported())?.unwrap_or(TimeZone::UTC);
            let ticks = array.to_data();
            Box::new(move |row| Cell::date(micros(ticks.buffer(0)[row], *unit), &zone))
        }
        DataType::Duration(unit) | DataType::Time64(unit) => {
            let ticks = array.to_data();
            Box::new(move |row| Cell::Span(micros(ticks.buffer(0)[row], *unit)))
        }
        _ => downcast_integer_array!(
            array => each(array, |it, row| Cell::whole(it.value(row).into())),
            _ => return Err(unsupported())
        ),
    })
}

fn micros(ticks: i64, unit: TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => ticks.saturating_mul(1_000_000),
        TimeUnit::Millisecond => ticks.saturating_mul(1000),
        TimeUnit::Microsecond => ticks,
        TimeUnit::Nanosecond => ticks.div_euclid(1000),
    }
}
