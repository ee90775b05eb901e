//! Whether a column is numbers, dates, truths or text. In doubt it is text, which loses nothing.

use super::Raw;
use super::evidence::{Evidence, Sign};
use crate::Kind;
use crate::value::{Order, Token, from_month, naming, words};
use crate::wording::civil;

/// Dates and numbers must outnumber the other cells by this much. So past this share of text, a column is text.
pub const OUTNUMBER: usize = 2;

pub fn of(column: &Raw, seen: &Evidence) -> Kind {
    let present = seen[Sign::Filled] - seen[Sign::Missing];
    let truths = seen[Sign::True] + seen[Sign::False];
    match () {
        () if present == 0
            && column.cells().all(|cell| {
                words::is_surely_missing(cell) || !cell.starts_with(char::is_alphabetic) && cell != "[x]"
            }) =>
        {
            Kind::Empty
        }
        () if present == 0 || seen.text() * (OUTNUMBER + 1) > column.rows() => Kind::Text,
        () if truths == present => {
            let both = seen[Sign::True] > 0 && seen[Sign::False] > 0;
            if both || seen[Sign::WeakTruth] == 0 { Kind::Boolean } else { Kind::Text }
        }
        () if seen[Sign::Fiscal] == seen[Sign::Date] && seen[Sign::Fiscal] > 0 => Kind::Text,
        () if are_days(column, seen) || are_other_periods(column, seen) || are_dotted_dates(column) => Kind::Text,
        () if is_named_code(column, seen, present) || are_cut_ids(column, seen) => Kind::Text,
        () if prevails(column, seen, seen[Sign::Date] + numbers_as_dates(column, seen), true) => Kind::Date,
        () if are_unread_dates(column, seen) => Kind::Text,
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

/// 2026-03 and 3/2026 are a week, a quarter or an invoice under such a name, beside 2026-13, or where year after year ends at 04.
fn are_other_periods(column: &Raw, seen: &Evidence) -> bool {
    let period = |cell: &str| {
        let (one, other) = cell.split_once(['-', '/'])?;
        let (year, number) = if one.len() == 4 { (one, other) } else { (other, one) };
        Some((year.parse::<u16>().ok()?, number.parse::<u8>().ok()?))
    };
    let present = column.cells().filter(|cell| !words::is_missing(cell));
    let periods = (seen[Sign::Date] > 0).then(|| present.map(period).collect::<Option<foldhash::HashSet<_>>>());
    let Some(periods) = periods.flatten() else { return false };
    let has = |number| periods.iter().filter(|period| period.1 == number).count();
    let are_quarters =
        periods.iter().all(|period| period.1 <= 4) && (1..=4).all(|quarter| has(quarter) > 0) && periods.len() > 4;
    let are_weeks = periods.iter().filter(|period| (13..=53).contains(&period.1)).count() > 1;
    are_weeks
        || naming::is_week_or_quarter(&column.name)
        || naming::is_code(&column.name)
        || are_quarters && !naming::is_month(&column.name)
}

/// A month such as 03.2026, a day such as 01.05, or a time such as 08.30. No amount begins with such a zero.
fn are_dotted_dates(column: &Raw) -> bool {
    let is_part = |cell: &str| match cell.trim_end_matches('.').as_bytes() {
        [b'0' | b'1', _, b'.', b'2', b'0', _, _] => true,
        [b'0'..=b'3', _, b'.', b'0' | b'1', _] | [b'0'..=b'2', _, b'.', b'0'..=b'5', _] => true,
        _ => words::is_missing(cell),
    };
    let is_no_amount = |cell: &str| cell.starts_with('0') || cell.ends_with('.');
    column.cells().all(is_part) && (column.cells().any(is_no_amount) || naming::is_date(&column.name))
}

fn is_month_or_missing(cell: &str) -> bool {
    words::is_missing(cell) || cell.parse().ok().and_then(from_month).is_some()
}

/// Such as 130126 under Date. Their order is open, but they are no amounts.
fn are_unread_dates(column: &Raw, seen: &Evidence) -> bool {
    let is_unmarked = |cell: &str| matches!(cell.len(), 6 | 8) || words::is_missing(cell);
    naming::is_date(&column.name) && seen[Sign::Whole] == seen[Sign::Number] && column.cells().all(is_unmarked)
}

/// How many digits a number had before a spreadsheet wrote it as 4.11111E+15.
pub fn cut_length(cell: &str) -> Option<u8> {
    let (digits, exponent) = cell.split_once("E+").filter(|(digits, _)| digits.len() <= "4.11111".len())?;
    exponent
        .parse::<u8>()
        .ok()
        .filter(|exponent| (11..30).contains(exponent) && !digits.starts_with('-'))
        .map(|exponent| exponent + 1)
}

/// Whether such numbers were ids, going by their name, or by all being longer than any amount of money.
fn are_cut_ids(column: &Raw, seen: &Evidence) -> bool {
    let is_card = |cell: &str| cut_length(cell).is_some_and(|length| (15..=19).contains(&length));
    seen[Sign::PointOnly] + seen[Sign::CommaOnly] > 0
        && (naming::is_code(&column.name) && column.cells().any(|cell| cut_length(cell).is_some())
            || column.cells().all(|cell| is_card(cell) || words::is_missing(cell)))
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
    let months =
        (naming::is_month(&column.name) || naming::is_period(&column.name)) && column.cells().all(is_month_or_missing);
    if digits || serials || unix || months { numbers } else { 0 }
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
