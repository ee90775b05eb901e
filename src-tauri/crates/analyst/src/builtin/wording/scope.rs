//! Filters in plain words.

use super::{MONTHS, WEEKDAYS, listing, plural};
use crate::builtin::roles::Roles;
use crate::builtin::spec::{Comparison, Filter, Test, When};

/// Which rows the filters pick, such as "where product is Tea in March 2025"; empty if there are none.
pub fn scope(filters: &[Filter], roles: &Roles) -> String {
    let (dated, stated): (Vec<_>, Vec<_>) = filters.iter().partition(|filter| is_usual_time(filter, roles));
    let stated: Vec<_> = stated.iter().map(|it| format!("{} {}", roles.label(&it.column), says(it, roles))).collect();
    let stated = (!stated.is_empty()).then(|| format!("where {}", stated.join(" and ")));
    let dated = dated.iter().map(|filter| what(filter, &filter.test, roles));
    let link =
        |all: String, next: String| format!("{all} {}{next}", if next.starts_with("not ") { "and " } else { "" });
    stated.into_iter().chain(dated).reduce(link).unwrap_or_default()
}

/// Such as "by product: Tea and Espresso".
pub fn sides(sides: &[Filter], roles: &Roles) -> String {
    let names: Vec<_> = sides.iter().map(|side| what(side, &side.test, roles)).collect();
    match sides.first() {
        Some(first) if !is_usual_time(first, roles) => {
            let lead = if matches!(first.test, Test::OneOf(_)) { "by {}:" } else { "where {} is" };
            format!("{} {}", lead.replace("{}", &roles.label(&first.column)), listing(&names, "and"))
        }
        _ => listing(&names, "and"),
    }
}

/// A short name for one side of a comparison.
pub fn side(side: &Filter, roles: &Roles) -> String {
    let name = what(side, &side.test, roles);
    match &side.test {
        Test::OneOf(_) | Test::Mentions(_) => name,
        test if test.is_of_time() => name.trim_start_matches("in ").trim_start_matches("on ").into(),
        _ => format!("{} {name}", roles.label(&side.column)),
    }
}

fn is_usual_time(filter: &Filter, roles: &Roles) -> bool {
    filter.test.is_of_time() && roles.time.as_ref().is_none_or(|time| *time == filter.column)
}

/// What follows the column's name.
fn says(filter: &Filter, roles: &Roles) -> String {
    let is_text = |test: &Test| match test {
        Test::Any(tests) => matches!(tests.first(), Some(Test::Contains(_) | Test::Mentions(_))),
        test => matches!(test, Test::Contains(_) | Test::Mentions(_)),
    };
    let verb = match &filter.test {
        Test::Not(test) if is_text(test) => return format!("does not contain {}", what(filter, test, roles)),
        Test::Not(test) if matches!(**test, Test::All(ref all) if all.contains(&Test::Blank.negated())) => {
            return "is blank or 0".into();
        }
        test if is_text(test) => "contains",
        _ => "is",
    };
    format!("{verb} {}", what(filter, &filter.test, roles))
}

fn what(filter: &Filter, test: &Test, roles: &Roles) -> String {
    let field = roles.field(&filter.column);
    let figure = |number: f64| match field.is_some_and(|field| field.format == "percent") {
        true => format!("{}%", (number * 1e10).round() / 1e8),
        false => number.to_string(),
    };
    let each = |tests: &[Test]| tests.iter().map(|test| what(filter, test, roles)).collect::<Vec<_>>();
    match test {
        Test::Not(test) => format!("not {}", what(filter, test, roles)),
        Test::Any(tests) => listing(&each(tests), "or"),
        Test::All(tests) => match tests[..] {
            [Test::Number(Comparison::AtLeast, least), Test::Number(Comparison::AtMost, most)] => {
                format!("between {} and {}", figure(least), figure(most))
            }
            _ => listing(&each(tests), "and"),
        },
        Test::OneOf(values) => listing(&values.iter().map(|value| value.trim()).collect::<Vec<_>>(), "or"),
        Test::Contains(text) | Test::Mentions(text) => format!("“{text}”"),
        Test::Flag(set) => if *set { "yes" } else { "no" }.into(),
        Test::Number(comparison, number) => format!("{}{}", comparison_words(*comparison), figure(*number)),
        Test::Size(comparison, number) => format!("{}{} either way", comparison_words(*comparison), figure(*number)),
        Test::Blank => "blank".into(),
        Test::During(period) => {
            let years = roles.days(&filter.column).map_or(0, |(first, last)| (last - first).get_days() / 365);
            let every = if period.year.is_none() && years > 0 { " of all years" } else { "" };
            format!("{} {}{every}", if period.day.is_some() { "on" } else { "in" }, when(period))
        }
        Test::Dates { from, to } => match [from, to].map(|day| day.map(|day| when(&day.into()))) {
            [Some(from), Some(to)] => format!("from {from} to {to}"),
            [Some(from), None] => format!("since {from}"),
            [None, to] => format!("up to {}", to.unwrap_or_default()),
        },
        Test::Weekdays(days) => match days[..] {
            [0, 1, 2, 3, 4] => "on weekdays".into(),
            [5, 6] => "on weekends".into(),
            _ => {
                let names = days.iter().filter_map(|&day| WEEKDAYS.get(usize::from(day))).map(|name| plural(name));
                format!("on {}", listing(&names.collect::<Vec<_>>(), "and"))
            }
        },
    }
}

fn comparison_words(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Under => "under ",
        Comparison::AtMost => "at most ",
        Comparison::Equal => "",
        Comparison::AtLeast => "at least ",
        Comparison::Over => "over ",
    }
}

pub fn when(when: &When) -> String {
    let month = when.month.and_then(|month| MONTHS.get(usize::from(month).wrapping_sub(1)));
    let parts = [
        when.day.map(|day| day.to_string()),
        month.map(ToString::to_string),
        when.quarter.map(|quarter| format!("Q{quarter}")),
        when.year.map(|year| year.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
