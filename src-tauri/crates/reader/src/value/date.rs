//! Dates as people write them.

use jiff::civil;

use super::clock::{Clock, Cursor, DAY, take_offset};
use super::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Dmy,
    Mdy,
    Ymd,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    pub fn id(self) -> &'static str {
        ["dmy", "mdy", "ymd"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date {
    /// Days since 1970 under each order.
    days: [Option<i32>; 3],
    pub clock: Clock,
    /// Minutes ahead of UTC.
    pub offset: Option<i16>,
    /// Whether its reading depends on the order.
    pub ordered: bool,
    pub dotted: bool,
    /// Such as 2010-11, which may be a year and the next.
    pub fiscal: bool,
    /// Such as Jan-05, whose year may be a day.
    pub yearless: bool,
}

#[derive(Clone, Copy)]
enum Part {
    /// A number and how many digits it has.
    Digits(i64, usize),
    Month(i64),
}

/// The eras of Japan and Taiwan, with the year before their first.
const ERAS: [(&str, i64); 7] =
    [("令和", 2018), ("R", 2018), ("平成", 1988), ("H", 1988), ("昭和", 1925), ("民國", 1911), ("中華民國", 1911)];
const UNITS: [char; 6] = ['年', '月', '日', '년', '월', '일'];

impl Date {
    /// Microseconds since 1970, as the clock on the wall showed them.
    #[inline]
    pub fn under(&self, order: Order) -> Option<i64> {
        self.days[order as usize].map(|days| i64::from(days) * DAY + self.clock.micros)
    }

    /// With day and month exchanged, if that is a date.
    pub fn swapped(&self) -> Option<i64> {
        let day = crate::wording::civil(i64::from(self.days[0]?) * DAY);
        days(day.year().into(), day.day().into(), day.month().into())
            .map(|days| i64::from(days) * DAY + self.clock.micros)
    }

    pub fn parse(cell: &str) -> Option<Self> {
        Self::date_first(cell).or_else(|| Self::rewritten(cell))
    }

    /// The rarer spellings, by way of a common one.
    fn rewritten(cell: &str) -> Option<Self> {
        let mut cursor = Cursor(cell);
        let common = match cursor.number() {
            Some((_, 8)) if cursor.skip(&['T', ' ']) => {
                let (day, time) = (format!("{}-{}-{}", &cell[..4], &cell[4..6], &cell[6..8]), cursor.0);
                match cursor.number()? {
                    (_, 6) => format!("{day} {}:{}:{}", &time[..2], &time[2..4], &time[4..]),
                    _ => format!("{day} {time}"),
                }
            }
            Some((year, 4)) if cursor.skip(&['M']) => format!("{year}年{}", cursor.0),
            Some((_, 1..=2)) if cursor.0.starts_with(':') => {
                let (time, day) = cell.split_once(' ')?;
                format!("{day} {}", time.trim_end_matches(','))
            }
            None if !cell.is_ascii() && cell.contains("元年") => cell.replacen("元年", "1年", 1),
            _ => return None,
        };
        Self::date_first(&common)
    }

    fn date_first(cell: &str) -> Option<Self> {
        let mut cursor = Cursor(cell);
        let (mut parts, mut count, separator) = take_parts(&mut cursor)?;
        let mut date = Self { dotted: separator == Some('.'), ..Self::default() };
        date.take_time(&mut cursor)?;
        // "Mon Jan 5 10:00:00 2026" has its year last.
        if count == 2 && !cursor.0.is_empty() {
            cursor.take(char::is_whitespace);
            parts[2] = Part::Digits(cursor.number().filter(|&(_, length)| length == 4)?.0, 4);
            count = 3;
        }
        // Brokers add the day from which an entry counts.
        if !cursor.0.is_empty() && !cursor.0.trim_start().starts_with("as of ") {
            return None;
        }
        date.place(&parts[..count], separator)?;
        date.days.iter().any(Option::is_some).then_some(date)
    }

    fn take_time(&mut self, cursor: &mut Cursor) -> Option<()> {
        while cursor.0.as_bytes().first().is_some_and(|byte| !byte.is_ascii_digit()) {
            let skipped = cursor.take(|c| c.is_whitespace() || ".,-_:T()（）@".contains(c) || UNITS.contains(&c));
            if !skip_filler(cursor) && skipped.is_empty() {
                break;
            }
        }
        if cursor.0.is_empty() || cursor.0.starts_with("as of ") {
            return Some(());
        }
        self.clock = Clock::take(cursor, &[':', '.', 'h', '時', '时', '分']).filter(|clock| clock.micros <= DAY)?;
        if !cursor.0.is_empty() {
            cursor.take(|c| " 分秒분초".contains(c));
            skip_filler(cursor);
            self.offset = take_offset(cursor);
            if names_a_zone(cursor.0.trim_start()) {
                cursor.0 = "";
            }
        }
        Some(())
    }

    fn place(&mut self, parts: &[Part], separator: Option<char>) -> Option<()> {
        use Part::{Digits, Month};
        let (year, month, day) = match *parts {
            // Iran's calendar has other months.
            [Digits(1300..1450, 4), Digits(..), Digits(..)] if separator == Some('/') => return None,
            [Digits(y, 4), Digits(m, 1..=2) | Month(m), Digits(d, 1..=2)] => (full_year(y, 4), m, d),
            // Taiwan counts years from 1912.
            [Digits(y @ 90..=150, 3), Digits(m, 2), Digits(d, 2)] if !self.dotted => (y + 1911, m, d),
            [Digits(y, 2), Digits(m, 1..=2), Digits(d, 1..=2)] if separator == Some('年') => (full_year(y, 2), m, d),
            [Digits(d, 1..=2), Month(m), Digits(y, length @ (2 | 4))]
            | [Month(m), Digits(d, 1..=2), Digits(y, length @ (2 | 4))] => (full_year(y, length), m, d),
            [Digits(a, first @ 1..=2), Digits(b, 1..=2), Digits(c, length @ (2 | 4))] if separator.is_some() => {
                let year = full_year(c, length);
                let year_first = if first == 2 && length == 2 { days(full_year(a, 2), b, c) } else { None };
                self.days = [days(year, b, a), days(year, a, b), year_first];
                self.ordered = true;
                return Some(());
            }
            [Month(m), Digits(y, 4)] | [Digits(y, 4), Month(m)] => (y, m, 1),
            [Month(m), Digits(y, 2)] if separator.is_some() => {
                self.yearless = (1..=31).contains(&y);
                (full_year(y, 2), m, 1)
            }
            [Digits(y @ 1800..=2200, 4), Digits(m, length @ 1..=2)] if length == 2 || separator == Some('年') => {
                self.fiscal = separator != Some('年') && (y + 1) % 100 == m;
                (y, m, 1)
            }
            [Digits(m, 1..=2), Digits(y @ 1900..=2100, 4)] if separator.is_some() => (y, m, 1),
            _ => return None,
        };
        self.days = [days(year, month, day); 3];
        Some(())
    }
}

/// Up to three numbers and month names, with the one sign that stands between them.
#[inline]
fn take_parts(cursor: &mut Cursor) -> Option<([Part; 3], usize, Option<char>)> {
    let (mut parts, mut count, mut separator) = ([Part::Month(0); 3], 0, None);
    let mut era = None;
    while count < 3 && !cursor.0.is_empty() {
        let mut ahead = *cursor;
        if let Some((value, length)) = ahead.number() {
            if count == 2 && ahead.0.starts_with(':') && length <= 2 {
                break;
            }
            parts[count] = era.take().map_or(Part::Digits(value, length), |era: i64| Part::Digits(era + value, 4));
            count += 1;
        } else if ahead.skip(&['-', '/', '.']) {
            let sign = cursor.0.chars().next();
            let numeric = !parts[..count].iter().any(|part| matches!(part, Part::Month(_)));
            if count == 0 || numeric && separator.is_some() && separator != sign {
                return None;
            }
            separator = sign;
        } else if count > 0 && ahead.skip(&UNITS) {
            separator = Some('年');
        } else if !ahead.skip(&[' ', ',', '\'', '’', '\u{a0}']) {
            let word = ahead.take(char::is_alphabetic);
            // Most text that has digits is ids, and ends here.
            if word.len() == 1 && count == 0 && ahead.0.matches(['.', '/']).count() < 2 {
                return None;
            }
            // "mar., 3 mars 2026" begins with a Tuesday.
            let weekday = count == 0 && ahead.0.trim_start_matches('.').starts_with(',');
            if let Some(month) = words::month(word).filter(|_| !weekday) {
                parts[count] = Part::Month(month);
                count += 1;
            } else if let Some(&(_, start)) = ERAS.iter().find(|&&(name, _)| count == 0 && name == word) {
                era = Some(start);
            } else if words::is_date_filler(word) {
                ahead.skip(&['.', '-']);
            } else {
                return None;
            }
        }
        *cursor = ahead;
    }
    (count >= 2).then_some((parts, count, separator))
}

/// As programs add after a time: UTC, Europe/Paris, or a name in brackets.
fn names_a_zone(text: &str) -> bool {
    let is_place = text.contains('/') && text.chars().all(|c| c.is_ascii_alphabetic() || "/_".contains(c));
    let is_short = text.len() <= 5 && text.bytes().all(|byte| byte.is_ascii_uppercase());
    is_short || is_place || text.starts_with(['(', '[']) && text.ends_with([')', ']'])
}

fn skip_filler(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    let filler = words::is_date_filler(ahead.take(char::is_alphabetic));
    if filler {
        *cursor = ahead;
    }
    filler
}

fn full_year(year: i64, digits: usize) -> i64 {
    match (year, digits) {
        (..50, 2) => 2000 + year,
        (_, 2) => 1900 + year,
        // Thailand counts from 543 BC.
        (2530..2600, _) => year - 543,
        _ => year,
    }
}

#[inline]
pub fn days(year: i64, month: i64, day: i64) -> Option<i32> {
    const EPOCH: civil::Date = civil::date(1970, 1, 1);
    let date = civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    (year > 0).then(|| (date.duration_since(EPOCH).as_hours() / 24) as i32)
}
