//! From what the columns show, and what the user has said, to a rule for each.

use super::context::Context;
use super::evidence::{Evidence, Sign};
use super::rule::{Dates, Only, Rule, Value};
use super::{Raw, kind, marks, order};
use crate::notes::{Notes, id};
use crate::value::{Mark, Side, Token, currency, naming, written};
use crate::wording::{counted, iso, listed};
use crate::{Check, Kind};

/// One rule for each column, or several where a column is split by currency.
pub fn rules(columns: &[Raw], seen: &[Evidence], delimiter: Option<u8>, notes: &mut Notes) -> Vec<Vec<Rule>> {
    let kinds: Vec<_> = columns.iter().zip(seen).map(|(column, seen)| kind_of(column, seen, notes)).collect();
    let context = Context::of(delimiter, &kinds, seen);
    let rules = columns.iter().zip(seen).zip(kinds).map(|((column, seen), kind)| match kind {
        Kind::Empty => vec![Rule::Empty],
        Kind::Text => vec![Rule::Text { na_is_value: kind::na_is_value(column) }],
        Kind::Boolean => vec![Rule::Boolean],
        Kind::Date => vec![date(column, seen, &context, notes)],
        Kind::Number if seen[Sign::Clock] > seen[Sign::Number] => vec![duration(column, seen, notes)],
        Kind::Number => amounts(column, seen, marks::decide(column, seen, &context, notes), notes),
    });
    let rules = rules.collect();
    let proven =
        [(id::DECIMAL_MARK, context.mark.map(marks::id_of)), (id::DATE_ORDER, context.order.map(|order| order.id()))];
    for (id, proven) in proven {
        let used = notes.settled.iter().any(|check| check.id == id);
        if !used && proven.is_some_and(|proven| notes.answer(id).is_some_and(|answer| answer != proven)) {
            notes.contradict(id, "the values in this file can only be read the other way");
        }
    }
    rules
}

/// The id of a correction to this column.
pub fn about(prefix: &str, column: &Raw) -> String {
    format!("{prefix}{}", column.name)
}

fn kind_of(column: &Raw, seen: &Evidence, notes: &mut Notes) -> Kind {
    let id = about(id::KIND, column);
    let (kind, readable) = match notes.answer(&id).as_deref() {
        Some("text") => return Kind::Text,
        Some("number") => (Kind::Number, seen[Sign::Number] + seen[Sign::Clock]),
        Some("date") => (Kind::Date, seen[Sign::Date] + seen[Sign::Number]),
        Some(_) => (Kind::Boolean, seen[Sign::True] + seen[Sign::False] + seen[Sign::Whole]),
        None => return kind::of(column, seen),
    };
    if readable == 0 && seen[Sign::Filled] > seen[Sign::Missing] {
        notes.contradict(&id, "none of the column's values is of that kind");
        return kind::of(column, seen);
    }
    kind
}

fn date(column: &Raw, seen: &Evidence, context: &Context, notes: &mut Notes) -> Rule {
    let order = order::decide(column, seen, context, notes);
    let from_numbers = kind::numbers_as_dates(column, seen) > 0 || notes.answer(&about(id::KIND, column)).is_some();
    let dates = Dates { order, utc: false, from_numbers, past: naming::is_birth(&column.name), swapped: false };
    let swapped = order::were_swapped(column, seen, dates, notes);
    let rule = |utc| Rule::Date(Dates { utc, swapped, ..dates });
    let Some((least, most)) = seen.offsets.filter(|(least, most)| least != most) else { return rule(false) };
    let Some(example) = column.cells().find(|cell| rule(true).read(cell) != rule(false).read(cell)) else {
        return rule(false);
    };
    let options = [("local", "Keep local times", false), ("utc", "Move all to UTC", true)].map(|(id, name, utc)| {
        let moment =
            if let Value::Date(at) = rule(utc).read(example) { iso(at).replace('T', " ") } else { String::new() };
        (id, format!("{name}: {example} is {moment}"))
    });
    let question = format!("The times in “{}” have different offsets from UTC. Which clock should count?", column.name);
    // An hour's difference is one place's summer time.
    let one_place = most - least <= 60;
    let check = Check::new(about(id::OFFSETS, column), question, options, if one_place { "local" } else { "utc" });
    rule(if one_place { notes.settle(check) } else { notes.ask(check) } == "utc")
}

fn duration(column: &Raw, seen: &Evidence, notes: &mut Notes) -> Rule {
    let short = |cell: &&str| matches!(Token::of(cell), Token::Clock(clock) if !clock.has_seconds && clock.micros != 0);
    let Some(example) = column.cells().find(short) else { return Rule::Duration { minutes_first: false } };
    let (first, second) = example.split_once(':').unwrap_or_default();
    let options = [
        ("hours", format!("{first} hours {second} minutes")),
        ("minutes", format!("{first} minutes {second} seconds")),
    ];
    let question = format!("How long is {example} in “{}”?", column.name);
    // Beside 1:02:10, 45:30 is minutes.
    let guess = if seen[Sign::ClockWithSeconds] > 0 { "minutes" } else { "hours" };
    let check = Check::new(about(id::DURATION, column), question, options, guess);
    let named_hours = ["hour", "stunden"].iter().any(|word| column.name.to_lowercase().contains(word));
    Rule::Duration { minutes_first: if named_hours { notes.settle(check) } else { notes.ask(check) } == "minutes" }
}

/// The column's currencies, the commonest first. A shared sign counts towards the one code that it can mean.
pub fn currencies(seen: &Evidence) -> Vec<(&'static str, usize)> {
    let mut found = seen.currencies.clone();
    for &(sign, rows) in &seen.currencies {
        let mut codes = found.iter_mut().filter(|(code, _)| *code != sign && currency::covers(sign, code));
        if let (Some((_, count)), None) = (codes.next(), codes.next()) {
            *count += rows;
            found.retain(|(other, _)| *other != sign);
        }
    }
    found.sort_by_key(|&(_, rows)| std::cmp::Reverse(rows));
    found
}

fn amounts(column: &Raw, seen: &Evidence, mark: Mark, notes: &mut Notes) -> Vec<Rule> {
    // A card statement marks only its credits, which run against the unmarked charges.
    let only_credits = seen[Sign::Debit] == 0 && (1..seen[Sign::Number]).contains(&seen[Sign::Credit]);
    let negative = if only_credits { Side::Credit } else { Side::Debit };
    let rule = |only| Rule::Number { mark, only, negative };
    let found = currencies(seen);
    let [(main, _), _, ..] = found[..] else { return vec![rule(None)] };
    let only = |currency| rule(Some(Only { currency, with_unmarked: currency == main }));
    let sum = |rule: Rule| {
        let amounts = column
            .counted()
            .map(|(cell, rows)| if let Value::Number(amount) = rule.read(cell) { amount * rows as f64 } else { 0.0 });
        amounts.sum::<f64>()
    };
    let names: Vec<_> = found.iter().map(|(currency, _)| *currency).collect();
    let each = found.iter().take(2).map(|&(currency, rows)| {
        (currency, format!("Count only {currency}: {}, {:.2} in all", counted(rows, "amount"), sum(only(currency))))
    });
    let example = column.cells().find(|cell| only(main).read(cell) != rule(None).read(cell)).map_or("", written);
    let others = [
        ("split", format!("Give each currency its own column: {}", listed(&names))),
        ("together", format!("Add them as one currency, with {example} at face value: {:.2} in all", sum(rule(None)))),
    ];
    let question = format!(
        "“{}” has amounts in {}, which cannot be added as they are. What should count?",
        column.name,
        listed(&names)
    );
    match notes.ask(Check::new(about(id::CURRENCIES, column), question, each.chain(others), main)).as_str() {
        "together" => vec![rule(None)],
        "split" => names.into_iter().map(only).collect(),
        chosen => names.into_iter().filter(|&name| name == chosen).map(only).collect(),
    }
}
