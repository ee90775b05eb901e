//! Plain requests, read by a small fixed grammar over the table's own column names.

use super::roles::{Role, Roles, words};
use super::spec::{Aggregate, Group, Item, Measure, Period, Query};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const PERIODS: [Period; 6] = [Period::Hour, Period::Day, Period::Week, Period::Month, Period::Quarter, Period::Year];

pub enum Request {
    Add(Item),
    /// Drops the plan's line at this index.
    Drop(usize),
}

/// The part of a request that was not understood.
#[derive(Debug, thiserror::Error)]
#[error("I did not understand “{0}”.")]
pub struct Misread(String);

/// Reads a request about a plan of `lines` lines.
pub fn read(text: &str, roles: &Roles, lines: usize) -> Result<Request, Misread> {
    let mut words = words(text);
    words.retain(|word| !["please", "the", "me"].contains(&word.as_str()));
    match words.split_first() {
        Some((verb, rest)) if ["drop", "remove", "delete"].contains(&verb.as_str()) => place(rest, lines),
        Some((verb, rest)) if ["add", "show"].contains(&verb.as_str()) => query(rest, roles),
        _ => query(&words, roles),
    }
}

fn place(words: &[String], lines: usize) -> Result<Request, Misread> {
    let mut named = words.iter().filter(|word| !["one", "item", "line", "number"].contains(&word.as_str()));
    let index = match (named.next(), named.next()) {
        (Some(word), None) if word == "last" => lines.checked_sub(1),
        (Some(word), None) => {
            (ORDINALS.iter().position(|ordinal| ordinal == word)).or_else(|| word.parse::<usize>().ok()?.checked_sub(1))
        }
        _ => None,
    };
    index.filter(|index| *index < lines).map(Request::Drop).ok_or_else(|| Misread(words.join(" ")))
}

fn query(words: &[String], roles: &Roles) -> Result<Request, Misread> {
    let misread = |words: &[String]| Misread(words.join(" "));
    let by = words.iter().position(|word| ["by", "per", "over"].contains(&word.as_str()));
    let (what, grouping) = by.map_or((words, None), |by| (&words[..by], Some(&words[by + 1..])));
    let measure = measure(what, roles).ok_or_else(|| misread(what))?;
    let group = grouping.map(|words| group(words, roles).ok_or_else(|| misread(words))).transpose()?;
    Ok(Request::Add(Item::Query(Query { measure, group, ..Query::default() })))
}

fn measure(words: &[String], roles: &Roles) -> Option<Measure> {
    let number = |words: &[String]| match words {
        [word] if word == "sales" && roles.sales.is_some() => roles.sales.as_deref(),
        _ => column(words, roles).filter(|name| roles.numbers.iter().any(|number| number == name)),
    };
    match words {
        _ if number(words).is_some() => number(words).map(|name| roles.measure(name)),
        [first, rest @ ..] if first == "average" => Some(Measure::Of(Aggregate::Mean, number(rest)?.into())),
        [first, rest @ ..] if first == "total" => {
            number(rest).filter(|name| roles.role(name) == Role::Amount).map(|name| roles.measure(name))
        }
        [only] if only == "count" || only == "rows" => Some(Measure::Rows),
        _ => None,
    }
}

fn group(words: &[String], roles: &Roles) -> Option<Group> {
    let per = PERIODS.into_iter().find(|period| words == [period.name()]);
    match &roles.time {
        Some(time) if per.is_some() || words == ["time"] => Some(Group::Time { column: time.clone(), per }),
        _ => column(words, roles).map(|name| Group::Column(name.into())),
    }
}

fn column<'a>(wanted: &[String], roles: &'a Roles) -> Option<&'a str> {
    roles.fields.iter().map(|field| field.name.as_str()).find(|name| words(name) == wanted)
}
