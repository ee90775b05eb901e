//! Dates and numbers that stand for no value, such as 9999-12-31 and -999. They are known by standing far from the rest.

use super::Raw;
use super::decide::about;
use super::evidence::Evidence;
use super::rule::{Rule, Value};
use super::scan::Figures;
use crate::Check;
use crate::notes::{Notes, id};
use crate::value::{DAY, PLACEHOLDER, naming, written};
use crate::wording::{civil, counted, iso, rounded};

/// Marks them, unless the user says that they are values, and says whether it did.
pub fn mark(column: &mut Raw, rule: Rule, seen: &Evidence, figures: &Figures, notes: &mut Notes) -> bool {
    let dates = figures.dates.map(|(first, last)| (first as f64, last as f64));
    let is_date = dates.is_some();
    let is_known = |value: f64| if is_date { is_known_date(value as i64) } else { is_nines(value) };
    let has_one = dates.or(figures.numbers).is_some_and(|(least, most)| is_known(least) || is_known(most));
    let is_no_measure =
        || !seen.currencies.is_empty() || naming::is_money(&column.name) || naming::is_code(&column.name);
    if !has_one || !is_date && is_no_measure() {
        return false;
    }
    let value = |cell: &str| match rule.read(cell) {
        Value::Date(micros) => Some(micros as f64),
        Value::Number(number) => Some(number),
        _ => None,
    };
    let others = || column.cells().filter_map(value).filter(|&value| !is_known(value));
    // In most columns that reach 99, the first few values come near it.
    let is_reached = |end: f64| !is_known(end) || others().take(100).any(|other| !is_far_number(end, (other, other)));
    if figures.numbers.is_some_and(|(least, most)| is_reached(least) && is_reached(most)) {
        return false;
    }
    let Some(others) = others().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return false;
    };
    let is_far =
        |value: f64| if is_date { is_far_date(value, others, &column.name) } else { is_far_number(value, others) };
    let found = |cell: &str| value(cell).filter(|&value| is_known(value) && is_far(value));
    let rows: usize = column.counted().filter(|(cell, _)| found(cell).is_some()).map(|(_, rows)| rows).sum();
    let Some((example, standing)) = column.cells().find_map(|cell| Some((written(cell), found(cell)?))) else {
        return false;
    };
    // One 99 among small numbers can as well be a large one.
    if !is_date && standing > 0.0 && rows == 1 {
        return false;
    }

    let shown = |value: f64| if is_date { iso(value as i64) } else { rounded(value).to_string() };
    let question = format!("Does {example} in “{}” stand for no value?", column.name);
    let options = [
        (
            "blank",
            format!(
                "Yes, leave {} blank: the rest run from {} to {}",
                counted(rows, "cell"),
                shown(others.0),
                shown(others.1)
            ),
        ),
        ("keep", format!("No, count it as {}", shown(standing))),
    ];
    let check = Check::new(about(id::PLACEHOLDERS, column), question, options, "blank");
    if if is_date { notes.settle(check) } else { notes.ask(check) } == "keep" {
        return false;
    }
    let marked = |cell: &str| found(cell).map(|_| format!("{PLACEHOLDER}{}", written(cell)));
    column.blocks.iter_mut().for_each(|(_, cells)| cells.rewrite(marked));
    true
}

/// The first and last days that databases and spreadsheets know, what people type for never, and slips such as 0226.
fn is_known_date(micros: i64) -> bool {
    const YEAR_1971: i64 = 365 * DAY;
    const YEAR_2099: i64 = 47_117 * DAY;
    if (YEAR_1971..YEAR_2099).contains(&micros) {
        return false;
    }
    let date = civil(micros);
    matches!(
        (date.year(), date.month(), date.day()),
        (1601 | 1753 | 1800 | 1900 | 1901 | 1970 | 2100, 1, 1)
            | (1899, 12, 30..)
            | (1969 | 2099, 12, 31)
            | (..1000 | 2200.., ..)
    )
}

fn is_far_date(micros: f64, (first, last): (f64, f64), name: &str) -> bool {
    let years = (first - micros).max(micros - last) / (365 * DAY) as f64;
    // Years and decades are written as their first days, and people were born in 1970.
    let are_years = [first, last].iter().all(|&end| civil(end as i64).day_of_year() == 1);
    let is_plausible = (2..2999).contains(&civil(micros as i64).year());
    years > 20.0 && !(is_plausible && are_years) && !(naming::is_birth(name) && micros.abs() <= DAY as f64)
}

/// Such as 99, -999.9 and -666666666.
fn is_nines(number: f64) -> bool {
    if number.abs() < 99.0 || number > 0.0 && number % 10.0 != 9.0 {
        return false;
    }
    let digits = number.abs().to_string().replace('.', "");
    digits.bytes().all(|digit| digit == digits.as_bytes()[0])
        && (digits.starts_with('9') || digits.len() > 7 && number.fract() == 0.0)
}

fn is_far_number(number: f64, (least, most): (f64, f64)) -> bool {
    if number < 0.0 { least * 10.0 > number } else { most * 8.0 < number && least >= 0.0 }
}
