//! Tables laid out for reading: periods spread across the columns, and totals among their own parts.

use foldhash::HashMap;
use jiff::civil::Date;

use super::Marked;
use super::arithmetic::Column;
use super::field::{Field, Role};
use super::words::{Word, words};
use crate::builtin::wording::MONTHS;

const FEWEST_PERIODS: usize = 3;

/// Columns that hold one measure, a period each.
#[derive(Clone, Debug)]
pub struct Across {
    pub columns: Vec<String>,
    /// The first day of each, if their names give years.
    pub dates: Option<Vec<Date>>,
    /// What their names share, such as "sales" in "Sales 2024".
    pub stem: String,
}

#[derive(Default, PartialEq)]
struct Named {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    /// It may be a financial year, as "2007-08" is.
    two_years: bool,
    /// Its year may be a day, as in "Mar 14".
    short_year: bool,
    stem: Vec<String>,
}

pub fn across(fields: &[Field]) -> Option<Across> {
    let numbers = fields.iter().filter(|field| field.range().is_some());
    let named: Vec<(&Field, Named)> = numbers.filter_map(|field| Some((field, period_in(&field.name)?))).collect();
    let alike = |a: &Named, b: &Named| {
        a.stem == b.stem && a.year.is_some() == b.year.is_some() && a.month.is_some() == b.month.is_some()
    };
    let sets =
        named.iter().rev().map(|(_, one)| named.iter().filter(|(_, other)| alike(one, other)).collect::<Vec<_>>());
    let set = sets.max_by_key(Vec::len).filter(|set| set.len() >= FEWEST_PERIODS)?;
    let financial = set.iter().all(|(_, named)| named.two_years);
    let has_years = !financial && (set.iter().all(|(_, named)| !named.short_year) || go_by_months(&set));
    let date = |named: &Named| {
        Date::new(named.year.filter(|_| has_years)?, named.month.unwrap_or(1), named.day.unwrap_or(1)).ok()
    };
    Some(Across {
        columns: set.iter().map(|(field, _)| field.name.clone()).collect(),
        dates: set.iter().map(|(_, named)| date(named)).collect(),
        stem: set[0].1.stem.join(" "),
    })
}

/// Whether two digits beside each month make years that follow on, as the days of a month or its last days do not.
fn go_by_months(set: &[&(&Field, Named)]) -> bool {
    let months = |named: &Named| named.year.unwrap_or(0) * 12 + i16::from(named.month.unwrap_or(0));
    set.iter().all(|(_, named)| named.year >= Some(2010))
        && set.windows(2).all(|pair| (months(&pair[1].1) - months(&pair[0].1)).abs() <= 6)
}

/// The period in a name such as "Mar", "Q1 2025", "2025-03" or "sales_2024".
fn period_in(name: &str) -> Option<Named> {
    const OTHER_MONTHS: [&str; 12] = [
        "januar jän janvier janv enero ene",
        "februar février févr fév febrero",
        "märz mär mrz mars marzo",
        "avril avr abril abr",
        "mai mayo",
        "juni juin junio",
        "juli juillet juil julio",
        "août agosto ago",
        "sept septembre septiembre",
        "oktober okt octobre octubre",
        "novembre noviembre",
        "dezember dez décembre déc diciembre dic",
    ];
    let month = |word: &str| {
        let english = |month: &str| month.eq_ignore_ascii_case(word) || month[..3].eq_ignore_ascii_case(word);
        (1..).zip(MONTHS.iter().zip(OTHER_MONTHS)).find_map(|(number, (month, others))| {
            (english(month) || others.split(' ').any(|other| other == word)).then_some(number)
        })
    };
    let mut named = Named::default();
    let mut small = Vec::new();
    for word in words(name) {
        match word.parse::<i16>() {
            Ok(year @ 1800..=2100) if named.year.is_none() => named.year = Some(year),
            Ok(number @ 0..=99) => small.push(number as i8),
            _ if named.month.is_none() && month(&word).is_some() => named.month = month(&word),
            _ => named.stem.push(word),
        }
    }
    let quarter = named.stem.iter().position(|word| word == "q").map(|place| named.stem.remove(place));
    named.two_years = matches!((named.year, &small[..]), (Some(year), &[next]) if (year + 1) % 100 == i16::from(next));
    match (named.year, named.month, small.as_slice()) {
        // Without a year, Q1 is as likely a survey's first question.
        (Some(_), None, &[number @ 1..=4]) if quarter.is_some() => named.month = Some(number * 3 - 2),
        (Some(_), None, &[month @ 1..=12]) => named.month = Some(month),
        (Some(_), None, &[month @ 1..=12, day, ..]) if name.starts_with(['1', '2']) && name.find('-') == Some(4) => {
            (named.month, named.day) = (Some(month), Some(day));
        }
        (_, None, _) if named.two_years => named.month = Some(1),
        (None, Some(_), &[year]) => (named.year, named.short_year) = (Some(2000 + i16::from(year)), true),
        (_, _, []) => {}
        _ => return None,
    }
    (named.year.is_some() || named.month.is_some()).then_some(named)
}

/// A total is known by its label together with its size, or by being exactly the sum of several others.
pub fn totals(columns: &[Column], amount: Column) -> Vec<Marked> {
    let labels = columns.iter().filter(|(field, _)| matches!(field.role, Role::Category | Role::Name));
    let found = labels.map(|&(field, cells)| {
        let mut groups: HashMap<&str, (f64, usize)> = HashMap::default();
        for row in cells.probes() {
            if let (Some(label), Some(number)) = (cells.text(row), amount.1.number(row)) {
                let (sum, rows) = groups.entry(label).or_default();
                (*sum, *rows) = (*sum + number, *rows + 1);
            }
        }
        let all: f64 = groups.values().map(|(sum, _)| sum).sum();
        let is_total = |value: &&String| {
            let Some(&(sum, rows)) = groups.get(value.as_str()) else { return false };
            let mut others = groups.iter().filter(|(label, _)| **label != value.as_str()).map(|(_, group)| group);
            let is_the_sum = (2.0 * sum - all).abs() < 1e-6 * all.abs();
            // A firm's name may begin with "Total".
            let names_firms = field.is(Word::Ledger) || field.is(Word::Memo);
            let begins = words(value).first().is_some_and(|word| word == "total");
            let labelled = Word::Whole.is_all_of(value) || (begins && (is_the_sum || !names_firms));
            let exact = groups.len() > 4 && is_the_sum;
            (labelled || exact)
                && groups.len() > 2
                && others.clone().any(|(_, theirs)| *theirs >= rows)
                && others.all(|(theirs, _)| sum.abs() >= 0.9 * theirs.abs())
        };
        Marked { column: field.name.clone(), values: field.values.iter().filter(is_total).cloned().collect() }
    });
    found.filter(|totals| !totals.values.is_empty()).collect()
}
