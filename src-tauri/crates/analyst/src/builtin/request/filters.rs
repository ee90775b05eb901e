//! Conditions become filters. Here lie the traps: how far "not" reaches, what "or" joins, and whether "over 100" is
//! about each row or about a total.

use std::mem::discriminant;
use std::ops::Range;

use super::conditions::{self, Condition, Limits, PREPOSITIONS, Picks};
use super::cursor::Cursor;
use super::frame::{Frame, Picked, Subject, Zone};
use super::lexicon::Term;
use super::parser::{Parser, VERBS};
use super::phrases::Key;
use super::{Misread, concepts, dates, names};
use crate::builtin::roles::{Role, Roles, Word};
use crate::builtin::spec::{Comparison, Filter, Group, Test};

/// A condition, and how it stands to what came before it.
pub struct Said {
    condition: Condition,
    link: Option<Key>,
    zone: Zone,
    /// Nothing but small words stands between it and the condition before.
    is_next: bool,
    has_preposition: bool,
    /// It follows a kind of thing that takes several rows, as in "shops with…", and no "where".
    describes_groups: bool,
    verb: Option<Key>,
    span: Range<usize>,
}

impl Said {
    pub fn is_of_time(&self) -> bool {
        matches!(self.condition.picks, Picks::Time(..))
    }
}

impl Parser<'_> {
    pub fn condition(&mut self, start: usize) -> Result<bool, Misread> {
        let roles = self.cursor.roles;
        let another_number = |cursor: &mut Cursor| {
            let Picks::Filter(Filter { column, test: Test::Number(Comparison::Equal, _) }) =
                &self.said.last()?.condition.picks
            else {
                return None;
            };
            let is_listed = self.follows(start, &[Key::Or, Key::And, Key::Comma]);
            let picks = Picks::Filter(cursor.exactly().filter(|_| is_listed)?.on(column, roles));
            Some(Condition { picks, negation: None, names_column: false })
        };
        let mut cursor = self.cursor;
        let Some(condition) = cursor.condition().or_else(|| cursor.attempt(another_number)) else { return Ok(false) };
        self.cursor = cursor;

        let mut is_of_totals = false;
        if let Picks::Filter(Filter { column, test }) = &condition.picks {
            // In "the average price over 3", the column is measured as well as tested.
            if condition.names_column
                && roles.is_measured(column)
                && self.follows(start, &[Key::Sum, Key::Mean, Key::Median])
            {
                self.add_subject(Subject { column: Some(column.clone()), ..Subject::default() }, start)?;
                is_of_totals = true;
            }
            is_of_totals |= roles.role(column) == Role::Amount && !matches!(test, Test::Blank);
            if matches!(test, Test::Flag(_)) && self.zone == Zone::AfterShare && !self.said.is_empty() {
                self.zone = Zone::AfterVerb;
            }
        }
        is_of_totals |= matches!(condition.picks, Picks::Amount(_));
        let is_absence = !condition.names_column && condition.negation.is_some_and(|word| word != Key::Except);
        let has_where = self.cursor.terms[..start].iter().any(|(term, _)| **term == Term::Key(Key::Where));
        let after = self.said.last().map_or(0, |last| last.span.end);
        let mut between = self.cursor.terms[..start].iter().filter(|(_, span)| span.start >= after);
        let verb = Cursor { at: start.saturating_sub(1), ..self.cursor }.key(&VERBS);
        self.said.push(Said {
            link: self.link.take().map(|(key, _)| key),
            zone: self.zone,
            is_next: between.all(|(term, _)| matches!(term, Term::Key(_))),
            has_preposition: self.follows(start, &PREPOSITIONS),
            describes_groups: !has_where
                && ((is_of_totals && self.has_groups(false)) || (is_absence && self.has_groups(true))),
            verb,
            span: self.cursor.since(start),
            condition,
        });
        Ok(true)
    }

    fn has_groups(&self, only_things: bool) -> bool {
        let roles = self.cursor.roles;
        let repeats = |name: &String| roles.field(name).is_none_or(|field| field.distinct + field.blanks < roles.rows);
        let is_last =
            |span: &Range<usize>| self.frame.subjects.iter().all(|it| it.column.is_some() || it.span.end < span.end);
        let mut groups = self.frame.groups.iter().filter(|it| (!only_things || it.lead.is_none()) && is_last(&it.span));
        let mut counted = self.frame.subjects.iter().filter(|it| it.is_counted).filter_map(|it| it.column.as_ref());
        groups.any(|it| !matches!(&it.group, Group::Column(name) if !repeats(name)))
            || counted.any(|name| !roles.is_measured(name) && repeats(name))
    }
}

struct Entry {
    picked: Picked,
    is_negated: bool,
    /// Its negation came first, and so might reach the next condition too.
    reaches: bool,
    is_of_time: bool,
}

pub fn combine(said: Vec<Said>, frame: &Frame, roles: &Roles) -> Result<Vec<Picked>, Misread> {
    let mut entries: Vec<Entry> = Vec::new();
    let by_size = said.iter().any(is_of_refunds);
    for said in said {
        if said.describes_groups {
            let reason = "I can pick single rows by their values, but not groups by their totals or by what they lack";
            return Err(Misread::Beyond(said.span, reason));
        }
        let filter = filter(&said, entries.last(), by_size, frame, roles)?;
        let (mut is_negated, is_of_time) = (said.condition.negation.is_some(), said.is_of_time());
        let mut is_listed = false;
        if let Some(last) = entries.last_mut() {
            let are_alike = are_choices(&last.picked.filter.test, &filter.test);
            let is_merged =
                said.link.is_some_and(|link| are_alike || link == Key::Or || (link == Key::Versus && !is_of_time));
            let is_same = last.picked.filter.column == filter.column && !is_negated;
            if let Some(test) = range(&last.picked.filter.test, &filter.test).filter(|_| is_same && !is_merged) {
                (last.picked.filter.test, last.picked.span.end) = (test, said.span.end);
                continue;
            }
            if is_same && is_merged {
                last.picked.filter.test = either(last.picked.filter.test.clone(), filter.test);
                last.picked.span.end = said.span.end;
                continue;
            }
            let both = last.picked.span.start..said.span.end;
            if said.link == Some(Key::Or) || (said.link == Some(Key::Versus) && frame.subjects.len() < 2) {
                return Err(Misread::Beyond(both, "I can only choose between, or compare, like values of one column"));
            }
            is_listed = said.link.is_some() && said.is_next && !said.has_preposition && !said.condition.names_column;
            if last.reaches && !is_negated && said.is_next {
                is_negated = is_listed;
                if said.link.is_none() && (!is_of_time || last.is_of_time) {
                    return Err(Misread::Beyond(both, "I cannot tell how much of that is to be left out"));
                }
            }
        } else if said.link == Some(Key::Or) {
            return Err(Misread::Misplaced(said.span));
        }
        let clashes = |entry: &Entry| {
            let Filter { column, test } = &entry.picked.filter;
            *column == filter.column && !entry.is_negated && are_choices(test, &filter.test)
        };
        if !is_negated && !matches!(filter.test, Test::Mentions(_)) && entries.iter().any(clashes) {
            return Err(Misread::Misplaced(said.span));
        }
        let reaches = is_negated && !said.condition.names_column;
        let is_negative =
            is_of_refunds(&said) && !Word::Status.is_in(&filter.column) && conditions::refunds(roles).is_ok();
        let picked = Picked { filter, zone: said.zone, is_listed, is_negative, span: said.span };
        entries.push(Entry { picked, is_negated, reaches, is_of_time });
    }
    let finished = |Entry { mut picked, is_negated, .. }| {
        if is_negated {
            picked.filter.test = picked.filter.test.negated();
        }
        picked
    };
    Ok(entries.into_iter().map(finished).collect())
}

fn is_of_refunds(said: &Said) -> bool {
    let is_refund = match &said.condition.picks {
        Picks::Filter(Filter { test: Test::OneOf(values), .. }) => values.iter().all(|it| concepts::is_refund(it)),
        Picks::Filter(Filter { column, test: Test::Flag(true) }) => concepts::is_refund(column),
        Picks::Filter(Filter { test: Test::Mentions(word), .. }) => concepts::is_refund(word),
        picks => matches!(picks, Picks::Refunds),
    };
    is_refund && said.condition.negation.is_none()
}

/// A refund of -600 is "over 500", and so is such a transaction on a statement.
fn filter(said: &Said, last: Option<&Entry>, by_size: bool, frame: &Frame, roles: &Roles) -> Result<Filter, Misread> {
    let limits = match &said.condition.picks {
        Picks::Filter(Filter { column, test: Test::Number(comparison, number) })
            if by_size && *number > 0.0 && concepts::amount(roles).as_ref() == Some(column) =>
        {
            return Ok(Filter { column: column.clone(), test: Test::Size(*comparison, *number) });
        }
        Picks::Filter(filter) => return Ok(filter.clone()),
        Picks::Time(column, test) => return dates::filter(roles, column.as_deref(), test.clone()),
        Picks::Refunds => return conditions::refunds(roles),
        Picks::Amount(limits) => limits,
    };
    let last = last.map(|entry| &entry.picked.filter).filter(|_| said.link.is_some() && said.is_next);
    let continued = last.filter(|last| matches!(last.test, Test::Number(..) | Test::Size(..) | Test::All(_)));
    let column = continued.map(|last| last.column.clone()).or_else(|| compared(limits, said.verb, frame, roles));
    let column = column.ok_or(Misread::Beyond(said.span.clone(), "it does not say which column is meant"))?;
    let is_net = roles.statement.as_ref().is_some_and(|flows| flows.net == column);
    let is_signed = roles.field(&column).and_then(|field| field.range()).is_none_or(|(min, _)| min < 0.0);
    let by_size = (is_net || (by_size && is_signed)) && limits.all.iter().all(|(_, number)| *number > 0.0);
    Ok(Limits { by_size: by_size || limits.by_size, ..limits.clone() }.on(&column, roles))
}

/// The column that a bare "over 50" is about.
fn compared(limits: &Limits, verb: Option<Key>, frame: &Frame, roles: &Roles) -> Option<String> {
    if let Some(verb) = verb {
        return concepts::of_verb(verb, roles, true).ok();
    }
    let could_be_age = !limits.is_money && !limits.is_percent && limits.all.iter().all(|(_, number)| *number <= 120.0);
    let age = concepts::column(Key::Age, roles).and_then(Result::ok);
    if could_be_age && !Word::Selling.is_in(&roles.noun) && (age.is_some() || names::is_of_people(roles)) {
        return age;
    }
    let mut named = frame.subjects.iter().filter_map(|subject| subject.column.clone());
    let flow = named.find(|name| roles.is_flow(name));
    let sole = roles
        .numbers
        .first()
        .filter(|name| roles.numbers.len() == 1 || names::salary(roles).is_some_and(|it| &&it.name == name));
    flow.or_else(|| concepts::amount(roles)).or_else(|| sole.cloned()).filter(|_| !limits.is_percent)
}

/// A floor and a ceiling as one test. "Under 3 and over 20" can only mean either.
fn range(first: &Test, second: &Test) -> Option<Test> {
    use Comparison::{AtLeast, AtMost, Over, Under};
    let limit = |test: &Test| match *test {
        Test::Number(comparison, number) | Test::Size(comparison, number) => Some((comparison, number)),
        _ => None,
    };
    let both = vec![first.clone(), second.clone()];
    match (first, second, limit(first), limit(second)) {
        (_, _, Some((Over | AtLeast, floor)), Some((Under | AtMost, ceiling)))
        | (_, _, Some((Under | AtMost, ceiling)), Some((Over | AtLeast, floor))) => {
            Some(if floor <= ceiling { Test::All(both) } else { Test::Any(both) })
        }
        (&Test::Dates { from, to: None }, &Test::Dates { from: None, to }, ..)
        | (&Test::Dates { from: None, to }, &Test::Dates { from, to: None }, ..) => {
            Some(if from <= to { Test::Dates { from, to } } else { Test::Any(both) })
        }
        _ => None,
    }
}

/// Whether no row could pass both, so that "and" between them means either.
pub fn are_choices(first: &Test, second: &Test) -> bool {
    match (first, second) {
        (Test::Any(tests), other) | (other, Test::Any(tests)) => tests.iter().any(|test| are_choices(test, other)),
        (Test::During(first), Test::During(second)) => first.period() == second.period(),
        (Test::Dates { from, to }, Test::Dates { from: second_from, to: second_to }) => {
            [from, to, second_from, second_to].iter().all(|end| end.is_some())
        }
        (Test::Number(first, _), Test::Number(second, _)) => [*first, *second] == [Comparison::Equal; 2],
        (Test::OneOf(_), Test::Blank) | (Test::Blank, Test::OneOf(_)) => true,
        (Test::OneOf(_) | Test::Weekdays(_) | Test::Mentions(_) | Test::Flag(_), _) => {
            discriminant(first) == discriminant(second)
        }
        _ => false,
    }
}

/// In "March and April 2025", the year is that of both.
pub fn either(first: Test, second: Test) -> Test {
    let mut tests = match (first, second) {
        (Test::OneOf(mut values), Test::OneOf(more)) => {
            values.extend(more);
            values.dedup();
            return Test::OneOf(values);
        }
        (Test::Any(tests), second) => [tests, vec![second]].concat(),
        (first, second) => vec![first, second],
    };
    let year = tests.iter().rev().find_map(|test| if let Test::During(when) = test { when.year } else { None });
    for test in &mut tests {
        if let Test::During(when) = test {
            when.year = when.year.or(year);
        }
    }
    Test::Any(tests)
}
