//! Whether a column is numbers, dates, truths or text. In doubt it is text, which loses nothing.

use super::evidence::{Evidence, Sign};
use super::{Raw, lookalike};
use crate::Kind;
use crate::value::{Token, from_month, naming, words};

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
        () if lookalike::is_text(column, seen) => Kind::Text,
        () if prevails(column, seen, seen[Sign::Date] + numbers_as_dates(column, seen), true) => Kind::Date,
        () if lookalike::are_unread_dates(column, seen) => Kind::Text,
        () if is_duration(column, seen) => Kind::Number,
        () if !lookalike::holds_codes(seen) && prevails(column, seen, seen[Sign::Number], false) => Kind::Number,
        () => Kind::Text,
    }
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
    let is_month = |cell: &str| words::is_missing(cell) || cell.parse().ok().and_then(from_month).is_some();
    let months = (naming::is_month(&column.name) || naming::is_period(&column.name)) && column.cells().all(is_month);
    if digits || serials || unix || months { numbers } else { 0 }
}

fn is_duration(column: &Raw, seen: &Evidence) -> bool {
    let not_time_of_day = || seen[Sign::Duration] > 0 || seen[Sign::OneUnit] == 0 && naming::is_duration(&column.name);
    seen[Sign::Clock] > 0
        && seen[Sign::TwelveHour] == 0
        && not_time_of_day()
        && prevails(column, seen, seen[Sign::Clock], true)
}

/// Whether "NA" is one more code, as Namibia is among countries.
pub fn na_is_value(column: &Raw) -> bool {
    let others: Vec<_> = column.cells().filter(|&cell| cell != "NA").take(200).collect();
    let is_code = |cell: &&&str| (2..=5).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_uppercase());
    let all_longer = others.len() > 1 && others.iter().all(|cell| cell.len() == 3);
    others.iter().filter(is_code).count() * 2 >= others.len() && !all_longer
}
