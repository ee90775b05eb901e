//! Small pieces of the reader's sentences.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;

pub fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or(file.as_os_str()).to_string_lossy().into_owned()
}

pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// "1 row", "1,204 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// "a total row", "3 total rows".
pub fn some(count: usize, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { counted(count, noun) }
}

/// "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<String> = items.iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > SHOWN {
        let more = items.split_off(SHOWN - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn size(bytes: u64) -> String {
    let megabytes = bytes as f64 / f64::from(1 << 20);
    if megabytes < 1024.0 { format!("{megabytes:.0} MB") } else { format!("{:.1} GB", megabytes / 1024.0) }
}

/// Drops the noise that binary arithmetic leaves past a spreadsheet's fifteen digits.
pub fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) }
}

pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn civil(micros: i64) -> DateTime {
    Timestamp::from_microsecond(micros).map_or(DateTime::MAX, |moment| Offset::UTC.to_datetime(moment))
}

/// ISO text, without the time if that is midnight.
pub fn iso(micros: i64) -> String {
    let moment = civil(micros);
    if moment.time() == Time::midnight() { moment.date().to_string() } else { moment.to_string() }
}
