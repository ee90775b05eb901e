//! Follow-ups that only say what is to be different, such as "only tea" or "break it down by month".

use std::mem::discriminant;

use super::Misread;
use super::filters::{are_choices, either};
use super::frame::{End, Frame, Grouping, Picked, Subject, Zone};
use super::parser::VERBS;
use super::phrases::Key::*;
use crate::builtin::roles::Roles;
use crate::builtin::spec::{self, Comparison, Filter, Group, Item, Listing, Query, Test};

/// Whether the frame needs the question before it, `last`, to be complete.
pub fn is_refinement(frame: &Frame, last: &Item) -> bool {
    let has_subject = !frame.subjects.is_empty() || frame.has(&VERBS);
    let is_whole = has_subject && !(frame.groups.is_empty() && frame.filters.is_empty());
    let is_charted = matches!(last, Item::Why(_) | Item::Query(Query { group: Some(Group::Time { .. }), .. }));
    let has_one_side = matches!(frame.filters.as_slice(), [only] if only.filter.choices().len() == 1);
    match () {
        () if frame.has(&[Headlines, Findings, Cashflow, BalanceCheck, Relation]) => false,
        () if matches!(last, Item::KeyFigures | Item::Findings | Item::Cashflow | Item::BalanceCheck) => false,
        () if frame.has(&[It]) => true,
        () if frame.has(&[About, Instead]) => !is_whole,
        // "Which was highest" ranks the groups of the question before.
        () if frame.has(&[Which]) && !has_subject && frame.groups.is_empty() && frame.filters.is_empty() => true,
        () if has_subject || frame.names_things() || frame.has(&[Count, HowMuch, Which, Who, When, List]) => false,
        () if frame.has(&[Why]) => is_charted,
        () if frame.has(&[Compare, Versus, More]) => has_one_side && frame.groups.is_empty(),
        () if frame.has(&[Only, Break]) => true,
        // "Tea by month" is a whole question.
        () => frame.filters.is_empty() || (frame.groups.is_empty() && !frame.has(&[Share])),
    }
}

/// The question before, for other rows, if it is no query and the frame changes nothing else.
pub fn narrowed(frame: &mut Frame, last: &Item) -> Result<Option<Item>, Misread> {
    let mut item = last.clone();
    match &mut item {
        Item::Missing { reason, .. } => return Err(Misread::Lacking(reason.clone())),
        _ if !frame.only_picks_rows() || !frame.subjects.is_empty() => return Ok(None),
        Item::Why(why) => {
            if let Some(Filter { test: Test::During(when), .. }) =
                frame.filters.pop_if(|it| matches!(it.filter.test, Test::During(_))).map(|it| it.filter)
            {
                why.when = when;
            }
            why.filters = filters(std::mem::take(&mut why.filters), frame.take_filters());
        }
        Item::Compare { sides, .. }
            if frame.filters.iter().any(|it| sides.iter().any(|side| replaces(&it.filter, side))) =>
        {
            return Ok(None);
        }
        Item::Spread { filters: old, .. }
        | Item::Relation { filters: old, .. }
        | Item::Compare { filters: old, .. } => {
            *old = filters(std::mem::take(old), frame.take_filters());
        }
        Item::Listing(listing) => listing.filters = filters(std::mem::take(&mut listing.filters), frame.take_filters()),
        _ => return Ok(None),
    }
    Ok(Some(item))
}

/// Puts into the frame what kind of question came before, where that is more than a query can hold.
pub fn carry_over(frame: &mut Frame, last: &Item, roles: &Roles) {
    // After a ranking, "by quantity" says what to rank by.
    let is_ranking =
        matches!(last, Item::Query(Query { top: Some(_), .. }) | Item::Listing(Listing { by: Some(_), .. }));
    let is_figure = |it: &mut Grouping| is_ranking && roles.is_measured(it.group.column());
    if let Some(Grouping { group, span, .. }) = frame.groups.pop_if(is_figure) {
        frame.subjects.push(Subject { column: Some(group.column().into()), span, ..Subject::default() });
    }
    let is_plain = frame.groups.is_empty() && frame.hows.is_empty() && frame.marks.is_empty();
    let is_plain = is_plain && frame.subjects.iter().all(|subject| subject.hows.is_empty() && subject.column.is_some());
    match last {
        Item::Spread { .. } if is_plain && frame.ends.is_empty() => frame.marks.push((Spread, 0..0)),
        Item::Listing(Listing { by: Some(_), top, .. }) if is_plain && frame.ends.is_empty() => {
            frame.ends.push(End { top: *top, sense: None, span: 0..0 });
            frame.marks.push((List, 0..0));
        }
        Item::Compare { sides, .. }
            if !frame.filters.iter().any(|it| sides.iter().any(|side| replaces(&it.filter, side))) =>
        {
            let both = sides.iter().cloned().reduce(|a, b| Filter { test: either(a.test, b.test), ..a });
            frame.filters.extend(both.map(|filter| Picked {
                filter,
                zone: Zone::Among,
                is_listed: false,
                is_negative: false,
                span: 0..0,
            }));
            frame.marks.push((Compare, 0..0));
        }
        _ => {}
    }
}

/// What a later question can keep of this one.
pub fn as_query(item: &Item, roles: &Roles) -> Query {
    let measure =
        item.measured().filter(|name| roles.is_measured(name)).map_or_else(|| roles.main(), |name| roles.measure(name));
    let mut query = Query { measure, filters: item.filters().to_vec(), ..Query::default() };
    match item {
        Item::Query(own) => query = own.clone(),
        Item::Why(why) => {
            query.measure = why.measure.clone();
            query.filters.push(Filter { column: why.time.clone(), test: Test::During(why.when) });
        }
        Item::Compare { measure, .. } => query.measure = measure.clone(),
        _ => {}
    }
    query
}

/// The new filters, each in the place of any old one that it contradicts. "April" keeps the year of "March 2025".
pub fn filters(mut old: Vec<Filter>, mut new: Vec<Filter>) -> Vec<Filter> {
    for filter in &mut new {
        let year = old.iter().filter(|it| it.column == filter.column).find_map(|it| match it.test {
            Test::During(when) => when.year,
            _ => None,
        });
        let earlier = old.iter().find(|it| it.column == filter.column && matches!(it.test, Test::During(_)));
        match (&mut filter.test, earlier.map(|it| &it.test)) {
            // "What about 2024", after March 2025, is March 2024.
            (Test::During(when), Some(Test::During(before))) if when.month.or(when.quarter).is_none() => {
                *when = spec::When { year: when.year, ..*before };
            }
            (Test::During(when), _) => when.year = when.year.or(year),
            (Test::Any(tests), _) => {
                for test in tests {
                    if let Test::During(when) = test {
                        when.year = when.year.or(year);
                    }
                }
            }
            _ => {}
        }
    }
    old.retain(|old| !new.iter().any(|new| replaces(new, old)));
    [old, new].concat()
}

fn replaces(new: &Filter, old: &Filter) -> bool {
    let is_weekly = |filter: &Filter| matches!(filter.choices()[0].test, Test::Weekdays(_));
    let is_floor = |comparison: &Comparison| matches!(comparison, Comparison::Over | Comparison::AtLeast);
    new.column == old.column
        && match (&new.test, &old.test) {
            (Test::Not(new), old) => **new == *old,
            (Test::Number(new, _), Test::Number(old, _)) if ![*new, *old].contains(&Comparison::Equal) => {
                is_floor(new) == is_floor(old)
            }
            (test, other) if test.is_of_time() && other.is_of_time() => is_weekly(new) == is_weekly(old),
            (new, old) => are_choices(new, old) || discriminant(new) == discriminant(old) || !new.is_of_time(),
        }
}

/// Puts the groups in the query: in the place of its own, or beside them if it is being broken down.
pub fn regroup(query: &mut Query, groups: Vec<Grouping>, breaks_down: bool) -> Result<(), Misread> {
    let Some(span) = groups.last().map(|grouping| grouping.span.clone()) else { return Ok(()) };
    let is_time = |group: &Group| !matches!(group, Group::Column(_));
    let is_led = groups.iter().all(|grouping| grouping.lead.is_some());
    // What is ranked comes before what it is ranked within.
    let (things, rest): (Vec<_>, Vec<_>) = groups.into_iter().partition(|grouping| grouping.lead.is_none());
    let has_one_thing = things.len() == 1 || is_led;
    let mut all: Vec<Group> = things.into_iter().chain(rest).map(|grouping| grouping.group).collect();
    if let [new] = all.as_slice() {
        let mut old = query.group.take().into_iter().chain(query.split.take().map(Group::Column)).rev();
        let kept = old.find(|old| old != new && !(is_time(old) && is_time(new)));
        all.splice(..0, kept.filter(|_| breaks_down));
    }
    let is_ranked = query.top.is_some();
    (query.group, query.split) = match all.as_slice() {
        [only] => (Some(only.clone()), None),
        [first, Group::Column(second)] if !is_ranked || (has_one_thing && !is_time(first)) => {
            (Some(first.clone()), Some(second.clone()))
        }
        [Group::Column(first), second] if !is_ranked => (Some(second.clone()), Some(first.clone())),
        [_, _] if is_ranked => {
            return Err(Misread::Beyond(span, "I can rank the values of one column, within those of another"));
        }
        _ => return Err(Misread::Beyond(span, "I can group by two things at most, and only one of them can be time")),
    };
    Ok(())
}
