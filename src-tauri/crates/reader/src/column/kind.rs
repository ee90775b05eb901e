//! Whether a column is numbers, dates, truths or text. In doubt it is text, which loses nothing.

use super::Raw;
use super::evidence::{Evidence, Sign};
use crate::Kind;
use crate::value::{Order, Token, naming, words};
use crate::wording::civil;

/// Dates and numbers must outnumber the other cells by this much. So past this share of text, a column is text.
pub const OUTNUMBER: usize = 2;

pub fn of(column: &Raw, seen: &Evidence) -> Kind {
    let present = seen[Sign::Filled] - seen[Sign::Missing];
    let truths = seen[Sign::True] + seen[Sign::False];
    match () {
        () if present == 0
            && column.cells().all(|cell| words::is_surely_missing(cell) || !cell.starts_with(char::is_alphabetic)) =>
        {
            Kind::Empty
        }
        () if present == 0 || seen.text() * (OUTNUMBER + 1) > column.rows() => Kind::Text,
        () if truths == present => {
            let both = seen[Sign::True] > 0 && seen[Sign::False] > 0;
            if both || seen[Sign::WeakTruth] == 0 { Kind::Boolean } else { Kind::Text }
        }
        () if seen[Sign::Fiscal] == seen[Sign::Date] && seen[Sign::Fiscal] > 0 => Kind::Text,
        () if are_days(column, seen) || are_weeks(column, seen) || are_dotted_months(column) => Kind::Text,
        () if is_named_code(column, seen, present) => Kind::Text,
        () if prevails(column, seen, seen[Sign::Date] + numbers_as_dates(column, seen), true) => Kind::Date,
        () if is_duration(column, seen) => Kind::Number,
        () if !holds_codes(seen) && prevails(column, seen, seen[Sign::Number], false) => Kind::Number,
        () => Kind::Text,
    }
}

/// Whether Jan-05 and the like are days with no year. As years, few numbers would each last for several months.
fn are_days(column: &Raw, seen: &Evidence) -> bool {
    if seen[Sign::Yearless] == 0 || seen[Sign::Yearless] < seen[Sign::Date] {
        return false;
    }
    let day = |cell: &str| if let Token::Date(date) = Token::of(cell) { date.under(Order::Dmy) } else { None };
    let mut dates: Vec<_> = column.cells().filter_map(day).map(civil).map(|at| (at.year(), at.month())).collect();
    dates.dedup();
    let (numbers, months): (foldhash::HashSet<_>, foldhash::HashSet<_>) = dates.iter().copied().unzip();
    let lasting = dates.windows(2).filter(|pair| pair[0].0 == pair[1].0).count();
    numbers.len() > months.len() && lasting * 3 < dates.len()
}

/// Under such a name, 2026-03 is the third week.
fn are_weeks(column: &Raw, seen: &Evidence) -> bool {
    seen[Sign::Date] > 0
        && seen[Sign::Ordered] == 0
        && naming::is_week(&column.name)
        && column.cells().all(|cell| cell.len() <= "2026-03".len())
}

/// Such as 03.2026, which is no amount.
fn are_dotted_months(column: &Raw) -> bool {
    let is_month = |cell: &str| matches!(cell.as_bytes(), [b'0' | b'1', _, b'.', b'2', b'0', _, _]);
    column.cells().all(is_month) && column.cells().any(|cell| cell.starts_with('0'))
}

/// Whether the cells that are not of a kind are few enough to be slips, or remarks such as "Pending".
fn prevails(column: &Raw, seen: &Evidence, count: usize, is_date: bool) -> bool {
    let others = seen[Sign::Filled] - seen[Sign::Missing] - count;
    let remarks = seen[Sign::Word] + seen[Sign::True] + seen[Sign::False];
    let slips = others - remarks;
    let few_remarks = || {
        let mut distinct = Vec::new();
        let words = column.cells().filter(|cell| !cell.contains(char::is_numeric) && Token::of(cell) != Token::Missing);
        words.into_iter().all(|word| {
            if !distinct.contains(&word) {
                distinct.push(word);
            }
            distinct.len() <= 3
        })
    };
    let slips_allowed = (count / if is_date { 4 } else { 20 }).max(usize::from(count > 2));
    count > 0 && count >= others * OUTNUMBER && slips <= slips_allowed && (remarks * 10 <= count || few_remarks())
}

/// How many of the column's numbers are taken for dates: all of them or none.
pub fn numbers_as_dates(column: &Raw, seen: &Evidence) -> usize {
    let numbers = seen[Sign::Number];
    let dated = seen[Sign::Date] > 0 || naming::is_date(&column.name);
    let digits = seen[Sign::DigitDate] == numbers && (dated || numbers > 1 && !naming::is_code(&column.name));
    let serials = seen[Sign::SerialDate] == numbers && dated && seen.currencies.is_empty() && seen[Sign::Code] == 0;
    let unix = seen[Sign::UnixTime] == numbers && naming::is_moment(&column.name);
    if digits || serials || unix { numbers } else { 0 }
}

pub fn is_duration(column: &Raw, seen: &Evidence) -> bool {
    let not_time_of_day = || seen[Sign::Duration] > 0 || seen[Sign::OneUnit] == 0 && naming::is_duration(&column.name);
    seen[Sign::Clock] > 0
        && seen[Sign::TwelveHour] == 0
        && not_time_of_day()
        && prevails(column, seen, seen[Sign::Clock], true)
}

/// Whether the name speaks of a code, and reading the cells as numbers or dates would lose or change some.
fn is_named_code(column: &Raw, seen: &Evidence, present: usize) -> bool {
    let has_strangers = if seen[Sign::Date] > 0 { seen[Sign::Tag] > 0 } else { seen[Sign::Number] < present };
    let is_mixed = has_strangers && seen[Sign::Whole] + seen[Sign::Code] == seen[Sign::Number];
    let is_altered = seen[Sign::Whole] < present;
    is_mixed && naming::is_code(&column.name) && !naming::is_date(&column.name)
        || is_altered && naming::is_surely_code(&column.name)
}

/// Whether the digits name things and do not count them.
fn holds_codes(seen: &Evidence) -> bool {
    let unmarked = seen[Sign::Whole] + seen[Sign::Code] + seen[Sign::BareExponent] == seen[Sign::Number];
    let strangers = seen[Sign::Tag] > 1;
    seen[Sign::Code] * 2 > seen[Sign::Number]
        || unmarked && (seen[Sign::Code] > 0 || strangers || seen[Sign::BareExponent] * 2 >= seen[Sign::Number])
}

/// Whether "NA" is one more code, as Namibia is among countries.
pub fn na_is_value(column: &Raw) -> bool {
    let others: Vec<_> = column.cells().filter(|&cell| cell != "NA").take(200).collect();
    let is_code = |cell: &&&str| (2..=5).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_uppercase());
    let all_longer = others.len() > 1 && others.iter().all(|cell| cell.len() == 3);
    others.iter().filter(is_code).count() * 2 >= others.len() && !all_longer
}
