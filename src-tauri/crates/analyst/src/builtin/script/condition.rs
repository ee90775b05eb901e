//! Filters as pandas conditions. A blank cell passes no test but `Blank` and the negated ones.

use super::python::{column, list, literal};
use crate::builtin::roles::{Marked, Role, Roles, folded};
use crate::builtin::spec::{Comparison, Filter, Test};

/// True for the rows of `table` that pass every filter.
pub fn all_of(filters: &[Filter], table: &str, roles: &Roles) -> String {
    joined(filters.iter().flat_map(|filter| parts(&filter.column, &filter.test, table, roles)).collect())
}

/// True for the marked rows of `table`.
pub fn marks(marked: &Marked, table: &str) -> String {
    format!("{}.isin({})", column(table, &marked.column), list(&marked.values))
}

fn joined(parts: Vec<String>) -> String {
    match parts.as_slice() {
        [] => "True".into(),
        [only] => only.clone(),
        _ => parts.iter().map(|part| format!("({part})")).collect::<Vec<_>>().join(" & "),
    }
}

fn parts(name: &str, test: &Test, table: &str, roles: &Roles) -> Vec<String> {
    let cells = column(table, name);
    let in_years = roles.role(name) == Role::Year;
    let one = match test {
        Test::Not(test) => format!("~({})", joined(parts(name, test, table, roles))),
        Test::All(tests) => return tests.iter().flat_map(|test| parts(name, test, table, roles)).collect(),
        Test::Any(tests) => {
            let each = tests.iter().map(|test| format!("({})", joined(parts(name, test, table, roles))));
            each.collect::<Vec<_>>().join(" | ")
        }
        Test::Mentions(word) => format!("w.stats.mentions({cells}, {})", literal(word)),
        Test::OneOf(values) => match spellings(name, values, roles).as_slice() {
            [only] => format!("{cells} == {}", literal(only)),
            several => format!("{cells}.isin({})", list(several)),
        },
        Test::Contains(text) => format!("{cells}.str.contains({}, case=False, regex=False, na=False)", literal(text)),
        Test::Flag(set) => format!("{cells}.astype(float) == {}", u8::from(*set)),
        Test::Number(comparison, number) | Test::Size(comparison, number) => {
            let operator = match comparison {
                Comparison::Under => "<",
                Comparison::AtMost => "<=",
                Comparison::Equal => "==",
                Comparison::AtLeast => ">=",
                Comparison::Over => ">",
            };
            let size = if matches!(test, Test::Size(..)) { ".abs()" } else { "" };
            format!("{cells}{size} {operator} {number}")
        }
        Test::Blank if roles.is_text(name) => format!("{cells}.isna() | ({cells} == w.stats.BLANK)"),
        Test::Blank => format!("{cells}.isna()"),
        Test::Weekdays(days) => format!("{cells}.dt.day_of_week.isin({days:?})"),
        Test::During(when) if in_years => return when.year.iter().map(|year| format!("{cells} == {year}")).collect(),
        Test::During(when) => {
            let small = [("quarter", when.quarter), ("month", when.month), ("day", when.day)];
            let units = [("year", when.year)].into_iter().chain(small.map(|(unit, at)| (unit, at.map(i16::from))));
            return units.filter_map(|(unit, at)| Some(format!("{cells}.dt.{unit} == {}", at?))).collect();
        }
        Test::Dates { from, to } => {
            let end = |(operator, day): (&str, jiff::civil::Date)| match in_years {
                true => format!("{cells} {operator} {}", day.year()),
                false => format!("{cells}.dt.normalize() {operator} \"{day}\""),
            };
            return [from.map(|day| (">=", day)), to.map(|day| ("<=", day))].into_iter().flatten().map(end).collect();
        }
    };
    vec![one]
}

/// Every spelling that the file has of these values, since any of them may be the one that cleaning keeps.
fn spellings(name: &str, values: &[String], roles: &Roles) -> Vec<String> {
    let wanted: Vec<_> = values.iter().map(|value| folded(value)).collect();
    let known = roles.field(name).into_iter().flat_map(|field| &field.values);
    let others = known.filter(|spelling| !values.contains(spelling) && wanted.contains(&folded(spelling)));
    values.iter().chain(others).cloned().collect()
}
