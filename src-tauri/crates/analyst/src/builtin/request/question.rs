//! A frame becomes lines of the plan.

use super::frame::{Frame, Subject};
use super::parser::VERBS;
use super::phrases::Key::*;
use super::{Misread, dates, figures, measures, refine};
use crate::builtin::roles::{Role, Roles};
use crate::builtin::spec::{self, Aggregate, Group, Item, Measure, Query, Test};

/// `last` is the question that this one refines, if it does.
pub fn items(mut frame: Frame, last: Option<&Item>, roles: &Roles) -> Result<Vec<Item>, Misread> {
    frame.take(&[It, About, Only, Instead]);
    if let Some(item) = last.map(|last| refine::narrowed(&mut frame, last)).transpose()?.flatten() {
        return frame.finish().map(|()| vec![item]);
    }
    last.iter().for_each(|last| refine::carry_over(&mut frame, last, roles));
    let base = last.map(|last| refine::as_query(last, roles));
    let pairs = frame.subjects.len() == 2 && frame.groups.is_empty() && !frame.has(&[Compare]);
    let items = match () {
        () if frame.has(&[Headlines, Findings, Cashflow, BalanceCheck]) => whole_table(&mut frame, roles)?,
        () if frame.has(&[Why]) => vec![why(&mut frame, base, roles)?],
        () if frame.has(&[Relation]) || (frame.has(&[Versus]) && pairs) => relation(&mut frame, roles)?,
        () if frame.has(&[Spread, Vary]) => spread(&mut frame, base, roles)?,
        () => figures::items(&mut frame, base, roles)?,
    };
    frame.finish().map(|()| items)
}

fn whole_table(frame: &mut Frame, roles: &Roles) -> Result<Vec<Item>, Misread> {
    let key = [Headlines, Findings, Cashflow, BalanceCheck].into_iter().find_map(|key| frame.take(&[key]));
    frame.take(&[HowMuch, Compare]);
    let lacking = |reason: &str| Err(Misread::Lacking(reason.into()));
    Ok(vec![match (key, &roles.statement) {
        (Some(Headlines), _) => Item::KeyFigures,
        (Some(Findings), _) => Item::Findings,
        (_, None) => return lacking("The table is no statement: nothing in it tells money in from money out."),
        (Some(Cashflow), Some(flows)) => {
            frame.groups.retain(|grouping| !matches!(grouping.group, Group::Time { per: None, .. }));
            if !frame.groups.is_empty() || !frame.filters.is_empty() || roles.time.is_none() {
                let subject = |name: &String| Subject { column: Some(name.clone()), ..Subject::default() };
                frame.subjects.extend([&flows.money_in, &flows.money_out].map(subject));
                return figures::items(frame, None, roles);
            }
            Item::Cashflow
        }
        (_, Some(flows)) if flows.statement.balance.is_none() => return lacking("The table has no balance column."),
        _ => Item::BalanceCheck,
    }])
}

fn why(frame: &mut Frame, base: Option<Query>, roles: &Roles) -> Result<Item, Misread> {
    let span = frame.marks.iter().find(|(key, _)| *key == Why).map_or(0..0, |(_, span)| span.clone());
    let beyond = Misread::Beyond(span, "I can only say where one day, month, quarter or year differs from the rest");
    frame.take(&[Why]);
    let seems = [SeemsLow, SeemsHigh].into_iter().find_map(|key| frame.take(&[key])).map(|key| key == SeemsLow);
    let low = seems.or_else(|| frame.ends.pop_if(|end| end.top.count.is_none()).map(|end| end.top.lowest));
    let period = frame.filters.iter().position(|picked| matches!(picked.filter.test, Test::During(_)));
    let (Some(low), Some(period)) = (low, period) else { return Err(beyond) };
    let spec::Filter { column: time, test: Test::During(when) } = frame.filters.remove(period).filter else {
        return Err(beyond);
    };
    frame.groups.retain(|it| !matches!(it.group, Group::Time { per: Some(per), .. } if per == when.period()));
    let mut base = base.unwrap_or_else(|| Query { measure: roles.main(), ..Query::default() });
    base.filters.retain(|filter| filter.column != time);
    let measure = measures::only(frame, Some(&base.measure), roles)?;
    let filters = refine::filters(base.filters, frame.take_filters());
    dates::require(roles, &time, when.period())?;
    Ok(Item::Why(spec::Why { measure, time, when, low, filters }))
}

/// Two numbers are drawn against each other. A number and a category are compared by their averages.
fn relation(frame: &mut Frame, roles: &Roles) -> Result<Vec<Item>, Misread> {
    let mark = frame.marks.iter().find(|(key, _)| matches!(key, Relation | Versus)).map(|(_, span)| span.clone());
    frame.take(&[Relation, Versus]);
    let is_plain = |subject: &Subject| subject.column.is_some() && subject.hows.is_empty();
    // "Does age affect survived" reads its flag as a condition at first.
    let flags = frame.filters.extract_if(.., |it| it.filter.test == Test::Flag(true) && frame.subjects.len() < 2);
    let flags: Vec<_> =
        flags.map(|it| Subject { column: Some(it.filter.column), span: it.span, ..Subject::default() }).collect();
    frame.subjects.splice(..0, flags);
    match (frame.subjects.as_mut_slice(), frame.groups.len()) {
        ([first, second], 0) if is_plain(first) && is_plain(second) => {
            let [y, x] = [first, second].map(|subject| subject.column.take().unwrap_or_default());
            frame.subjects.clear();
            Ok(vec![Item::Relation { x, y, filters: frame.take_filters() }])
        }
        ([only], 1) if is_plain(only) => {
            only.hows.push(Aggregate::Mean);
            figures::items(frame, None, roles)
        }
        ([_, _], 0) => figures::items(frame, None, roles),
        _ => Err(Misread::Beyond(mark.unwrap_or_default(), "it needs two columns to set side by side")),
    }
}

fn spread(frame: &mut Frame, base: Option<Query>, roles: &Roles) -> Result<Vec<Item>, Misread> {
    let is_level = |subject: &Subject| subject.column.as_ref().is_some_and(|name| roles.role(name) != Role::Amount);
    let varies = frame.has(&[Vary]);
    if !frame.groups.is_empty() && (varies || !frame.subjects.iter().any(is_level)) {
        // "How are sales distributed across shops", and "the distribution of payments".
        frame.take(&[Spread, Vary]);
        if frame.subjects.is_empty() {
            frame.subjects.push(Subject { is_counted: true, ..Subject::default() });
        }
        return figures::items(frame, None, roles);
    }
    frame.take(&[Spread, Vary]);
    frame.take(&VERBS);
    let base = base.unwrap_or_else(|| Query { measure: roles.main(), ..Query::default() });
    let usual = match (&base.measure, roles.numbers.first()) {
        (Measure::Of(_, column), _) | (_, Some(column)) => Some(column.clone()),
        _ => None,
    };
    let named = frame.subjects.pop_if(|subject| subject.hows.is_empty()).and_then(|subject| subject.column);
    let column = named.or(usual).ok_or_else(|| Misread::Lacking("The table has no column of figures.".into()))?;
    Ok(vec![Item::Spread { column, filters: refine::filters(base.filters, frame.take_filters()) }])
}
