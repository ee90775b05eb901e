//! Numbers that stand for dates, as microseconds since 1970.

use super::clock::{DAY, HOUR};
use super::date::days;

/// A date written as 20260131, or with a time as 20260131235959.
#[inline]
pub fn from_digits(number: f64) -> Option<i64> {
    let (date, time) = match number as i64 {
        whole @ 19_000_101..21_000_101 => (whole, 0),
        whole @ 19_000_101_000_000..21_000_101_000_000 => (whole / 1_000_000, whole % 1_000_000),
        _ => return None,
    };
    let (hours, minutes, seconds) = (time / 10_000, time / 100 % 100, time % 100);
    let day = i64::from(days(date / 10_000, date / 100 % 100, date % 100)?);
    (number.fract() == 0.0 && hours < 24 && minutes < 60 && seconds < 60)
        .then_some(day * DAY + hours * HOUR + (minutes * 60 + seconds) * 1_000_000)
}

/// A month written as 202601.
pub fn from_month(number: f64) -> Option<i64> {
    (number < 1e6).then(|| from_digits(number * 100.0 + 1.0))?
}

/// A spreadsheet's count of days since 1900, or else seconds or milliseconds since 1970.
pub fn from_serial(number: f64) -> Option<i64> {
    const DAYS_TO_1970: f64 = 25_569.0;
    let millis = match number {
        61.0..1e5 => (number - DAYS_TO_1970) * 86_400_000.0,
        1e8..1e10 => number * 1000.0,
        1e11..1e13 => number,
        _ => return None,
    };
    Some(millis.round() as i64 * 1000)
}
