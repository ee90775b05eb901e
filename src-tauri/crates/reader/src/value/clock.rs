//! Times of day and durations, in microseconds.

use super::STORED;

pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

const HALVES: [(&str, i64); 14] = [
    ("am", 0),
    ("pm", 12),
    ("a.m.", 0),
    ("p.m.", 12),
    ("a. m.", 0),
    ("p. m.", 12),
    ("上午", 0),
    ("下午", 12),
    ("午前", 0),
    ("午後", 12),
    ("오전", 0),
    ("오후", 12),
    ("vorm.", 0),
    ("nachm.", 12),
];

/// Text that is being taken apart from its start.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    /// The number that comes next, and how many digits it has.
    #[inline(always)]
    pub fn number(&mut self) -> Option<(i64, usize)> {
        let (mut value, mut length) = (0, 0);
        for digit in self.0.bytes().take(12).take_while(u8::is_ascii_digit) {
            value = value * 10 + i64::from(digit - b'0');
            length += 1;
        }
        self.0 = &self.0[length..];
        (length > 0).then_some((value, length))
    }

    #[inline]
    pub fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !test(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    #[inline]
    pub fn skip(&mut self, chars: &[char]) -> bool {
        self.0.strip_prefix(chars).map(|rest| self.0 = rest).is_some()
    }

    /// The number after one of these marks. If there is none, nothing is taken.
    #[inline(always)]
    fn number_after(&mut self, marks: &[char]) -> Option<(i64, usize)> {
        let mut ahead = *self;
        // Korean has a space after each unit.
        if ahead.skip(&['시', '분']) {
            ahead.skip(&[' ']);
        } else if !ahead.skip(marks) {
            return None;
        }
        let number = ahead.number()?;
        *self = ahead;
        Some(number)
    }

    /// The hours that "AM" or "PM" adds, if that comes next.
    #[inline]
    fn half(&mut self) -> Option<i64> {
        let may_begin =
            |byte: &u8| !byte.is_ascii() || matches!(byte.to_ascii_lowercase(), b' ' | b'a' | b'p' | b'v' | b'n');
        if self.0.as_bytes().first().is_some_and(may_begin) { self.take_half() } else { None }
    }

    fn take_half(&mut self) -> Option<i64> {
        let rest = self.0.trim_start();
        let starts = |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let &(word, hours) = HALVES.iter().find(|(word, _)| starts(word))?;
        self.0 = rest[word.len()..].trim_start();
        Some(hours)
    }
}

/// Whether a cell's form makes it a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lapse {
    /// Such as 07:30, which is as likely a time of day.
    #[default]
    Open,
    /// Such as 5m or 30 days, which is as likely a length or a category.
    OneUnit,
    Sure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// With the first number taken for hours.
    pub micros: i64,
    pub has_seconds: bool,
    pub twelve_hour: bool,
    pub lapse: Lapse,
}

impl Clock {
    /// A cell that holds a time of day or a duration, and nothing else.
    pub fn parse(cell: &str) -> Option<Self> {
        let mut cursor = Cursor(cell);
        let stored = cursor.skip(&[STORED]);
        let sign = if cursor.skip(&['-']) { -1 } else { 1 };
        let clock = Self::take(&mut cursor, &[':'])?;
        let micros = sign * clock.micros;
        let lapse = if stored || !(0..=DAY).contains(&micros) { Lapse::Sure } else { Lapse::Open };
        cursor.0.is_empty().then_some(Self { micros, lapse, ..clock })
    }

    #[inline]
    pub fn take(cursor: &mut Cursor, marks: &[char]) -> Option<Self> {
        let sixtieths = |(value, length)| (length == 2 && value < 60).then_some(value);
        let half = cursor.half();
        let (mut hours, _) = cursor.number().filter(|&(_, length)| length <= 5)?;
        let minutes = cursor.number_after(marks);
        let seconds = cursor.number_after(marks);
        let fraction = seconds.and_then(|_| cursor.number_after(&['.', ',', ':']));
        let half = half.or_else(|| cursor.half());
        if let Some(half) = half.filter(|_| hours <= 12) {
            hours = hours % 12 + half;
        }
        let minutes = if half.is_some() && minutes.is_none() { 0 } else { sixtieths(minutes?)? };
        let fraction = fraction.map_or(0, |(value, length)| value * SECOND / 10_i64.pow(length as u32));
        let micros = hours * HOUR + minutes * MINUTE + seconds.map_or(Some(0), sixtieths)? * SECOND + fraction;
        Some(Self { micros, has_seconds: seconds.is_some(), twelve_hour: half.is_some(), lapse: Lapse::Open })
    }

    /// A cell that is surely a duration.
    pub fn write_duration(micros: i64) -> String {
        format!("{STORED}{}", Self::write(micros))
    }

    /// As a spreadsheet shows it.
    pub fn write(micros: i64) -> String {
        let sign = if micros < 0 { "-" } else { "" };
        let micros = micros.unsigned_abs();
        let seconds = micros / SECOND as u64;
        let fraction = format!(".{:06}", micros % SECOND as u64);
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        format!("{sign}{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// The distance from UTC in minutes, if one comes next. A zone's name alone leaves the time as written.
#[inline]
pub fn take_offset(cursor: &mut Cursor) -> Option<i16> {
    cursor.take(char::is_whitespace);
    let mut ahead = *cursor;
    let zone = ahead.take(|c| c.is_ascii_uppercase());
    if zone.len() > 5 || ahead.0.starts_with(char::is_lowercase) {
        return None;
    }
    *cursor = ahead;
    let sign = if cursor.0.starts_with('-') { -1 } else { 1 };
    let minutes = match ahead.number_after(&['+', '-']) {
        Some((both, 4)) => both / 100 * 60 + both % 100,
        Some((hours, 1..=2)) => hours * 60 + ahead.number_after(&[':']).map_or(0, |(minutes, _)| minutes),
        _ => return matches!(zone, "Z" | "UTC" | "GMT").then_some(0),
    };
    (minutes <= 14 * 60).then(|| {
        *cursor = ahead;
        sign * minutes as i16
    })
}
