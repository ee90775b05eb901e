//! Durations written with their units: 1h 30m, 2 days 03:00:00, PT45M and 1.02:00:00.

use super::clock::{Clock, Cursor, DAY, HOUR, Lapse, MINUTE, SECOND};

const UNITS: [(i64, &[&str]); 4] = [
    (DAY, &["d", "day", "days"]),
    (HOUR, &["h", "hr", "hrs", "hour", "hours"]),
    (MINUTE, &["m", "min", "mins", "minute", "minutes"]),
    (SECOND, &["s", "sec", "secs", "second", "seconds"]),
];

pub fn parse(cell: &str) -> Option<Clock> {
    let mut cursor = Cursor(cell);
    let is_iso = cursor.skip(&['P']);
    if is_iso && !cell.contains('T') {
        return None;
    }
    let (mut micros, mut parts, mut units) = (0, 0, UNITS.iter());
    while !cursor.0.is_empty() {
        if is_iso {
            cursor.skip(&['T']);
        }
        let (count, _) = cursor.number().filter(|&(_, length)| length <= 6)?;
        cursor.take(|c| c == ' ');
        let word = if is_iso { cursor.take(|c| "DHMS".contains(c)) } else { cursor.take(|c| c.is_ascii_lowercase()) };
        // .NET puts only a dot between the days and the clock.
        let is_dotted = word.is_empty() && parts == 0 && cursor.skip(&['.']);
        let names_it = |(_, names): &&(i64, &[&str])| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        let unit = if is_dotted { DAY } else { units.find(names_it)?.0 };
        (micros, parts) = (micros + count * unit, parts + 1);
        cursor.take(|c| c == ' ' || c == ',');
        match Clock::parse(cursor.0).filter(|clock| unit == DAY && clock.has_seconds && !clock.twelve_hour) {
            Some(clock) => (micros, parts, cursor.0) = (micros + clock.micros, parts + 1, ""),
            None if is_dotted => return None,
            None => {}
        }
    }
    let lapse = if is_iso || parts > 1 { Lapse::Sure } else { Lapse::OneUnit };
    (parts > 0).then_some(Clock { micros, has_seconds: true, twelve_hour: false, lapse })
}
