//! Codes and periods that would pass for numbers or dates.

use foldhash::HashSet;

use super::Raw;
use super::evidence::{Evidence, Sign};
use crate::value::{Order, Token, naming, words};
use crate::wording::civil;

/// Whether the column is text, however many of its cells parse as something else.
pub fn is_text(column: &Raw, seen: &Evidence) -> bool {
    seen[Sign::Fiscal] > 0 && seen[Sign::Fiscal] == seen[Sign::Date]
        || are_days(column, seen)
        || are_other_periods(column, seen)
        || are_dotted_dates(column)
        || is_named_code(column, seen)
        || are_cut_ids(column, seen)
}

/// Whether Jan-05 and the like are days with no year. As years, few numbers would each last for several months.
fn are_days(column: &Raw, seen: &Evidence) -> bool {
    if seen[Sign::Yearless] == 0 || seen[Sign::Yearless] < seen[Sign::Date] {
        return false;
    }
    let day = |cell: &str| if let Token::Date(date) = Token::of(cell) { date.under(Order::Dmy) } else { None };
    let mut dates: Vec<_> = column.cells().filter_map(day).map(civil).map(|at| (at.year(), at.month())).collect();
    dates.dedup();
    let (numbers, months): (HashSet<_>, HashSet<_>) = dates.iter().copied().unzip();
    let lasting = dates.windows(2).filter(|pair| pair[0].0 == pair[1].0).count();
    numbers.len() > months.len() && lasting * 3 < dates.len()
}

/// 2026-03 and 3/2026 are no months under a name such as Week or Invoice, beside 2026-13, or where each year ends at 04.
fn are_other_periods(column: &Raw, seen: &Evidence) -> bool {
    let period = |cell: &str| {
        let (one, other) = cell.split_once(['-', '/'])?;
        let (year, number) = if one.len() == 4 { (one, other) } else { (other, one) };
        Some((year.parse::<u16>().ok()?, number.parse::<u8>().ok()?))
    };
    let present = column.cells().filter(|cell| !words::is_missing(cell));
    let periods = (seen[Sign::Date] > 0).then(|| present.map(period).collect::<Option<HashSet<_>>>());
    let Some(periods) = periods.flatten() else { return false };
    let (name, last) = (&column.name, periods.iter().map(|period| period.1).max().unwrap_or(0));
    let runs_on = last == 4 && periods.len() > 4 && !naming::is_month(name) && !naming::is_date(name);
    let are_weeks = naming::is_week(name) || periods.iter().filter(|period| (13..=53).contains(&period.1)).count() > 1;
    are_weeks || runs_on || last <= 4 && naming::is_quarter(name) || naming::is_code(name)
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

/// Such as 130126 under Date. Their order is open, but they are no amounts.
pub fn are_unread_dates(column: &Raw, seen: &Evidence) -> bool {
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

/// Whether the name speaks of a code, and reading the cells as numbers or dates would lose or change some.
fn is_named_code(column: &Raw, seen: &Evidence) -> bool {
    let present = seen[Sign::Filled] - seen[Sign::Missing];
    let has_strangers = if seen[Sign::Date] > 0 { seen[Sign::Tag] > 0 } else { seen[Sign::Number] < present };
    let is_mixed = has_strangers && seen[Sign::Whole] + seen[Sign::Code] == seen[Sign::Number];
    let is_altered = seen[Sign::Whole] < present;
    is_mixed && naming::is_code(&column.name) && !naming::is_date(&column.name)
        || is_altered && naming::is_surely_code(&column.name)
}

/// Whether the digits name things and do not count them.
pub fn holds_codes(seen: &Evidence) -> bool {
    let unmarked = seen[Sign::Whole] + seen[Sign::Code] + seen[Sign::BareExponent] == seen[Sign::Number];
    let strangers = seen[Sign::Tag] > 1;
    seen[Sign::Code] * 2 > seen[Sign::Number]
        || unmarked && (seen[Sign::Code] > 0 || strangers || seen[Sign::BareExponent] * 2 >= seen[Sign::Number])
}
