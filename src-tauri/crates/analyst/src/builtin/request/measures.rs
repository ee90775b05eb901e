//! What a question measures, and whether that makes sense for the column.

use workings_reader::Kind;

use super::frame::{Frame, Picked, Subject, Zone};
use super::parser::VERBS;
use super::phrases::Key::{self, *};
use super::{Misread, concepts};
use crate::builtin::roles::{Role, Roles, Word, words};
use crate::builtin::spec::{Aggregate, Comparison, Filter, Measure, Test};

/// Takes the frame's subjects, one for each way of combining rows. `earlier` is what the question before measured.
pub fn subjects(frame: &mut Frame, earlier: Option<&Measure>, roles: &Roles) -> Result<Vec<Subject>, Misread> {
    let (count, verb) = (frame.marks.iter().find(|(key, _)| *key == Count).cloned(), frame.take(&VERBS));
    let mut subjects = std::mem::take(&mut frame.subjects);
    if subjects.is_empty() {
        subjects.push(implied(frame, verb, earlier, roles)?);
    } else if let Some((_, span)) = count.filter(|_| subjects.iter().all(|it| !it.is_counted && it.column.is_some())) {
        return Err(Misread::Misplaced(span));
    }
    let is_counted = frame.take(&[Count]).is_some();
    let mut trailing: Vec<_> = frame.hows.drain(..).map(|(how, _)| how).collect();
    let per_row = frame.take(&[Row]).is_some();
    if per_row && trailing.is_empty() {
        trailing.push(Aggregate::Mean);
    }
    let mut each = Vec::new();
    for mut subject in subjects {
        subject.is_single |= per_row;
        subject.is_counted |= is_counted && subject.column.is_none();
        if subject.is_counted && subject.column.is_some() && subject.hows != [Aggregate::Distinct] {
            count_figures(&mut subject, frame, roles)?;
        }
        match (subject.hows.as_slice(), trailing.as_slice()) {
            (_, []) => {}
            ([] | [Aggregate::Sum], _) => subject.hows.clone_from(&trailing),
            _ if subject.is_implied => subject.hows.clone_from(&trailing),
            (own, _) if own == trailing => {}
            _ => return Err(Misread::Misplaced(subject.span)),
        }
        if subject.hows.is_empty() {
            each.push(subject.clone());
        }
        each.extend(subject.hows.iter().map(|how| Subject { hows: vec![*how], ..subject.clone() }));
    }
    Ok(each)
}

/// The measure of a question that can have only one.
pub fn only(frame: &mut Frame, earlier: Option<&Measure>, roles: &Roles) -> Result<Measure, Misread> {
    match subjects(frame, earlier, roles)?.as_slice() {
        [subject] => measure(subject, subject.hows.first().copied(), roles),
        several => Err(Misread::Misplaced(several.last().map_or(0..0, |subject| subject.span.clone()))),
    }
}

fn implied(frame: &mut Frame, verb: Option<Key>, earlier: Option<&Measure>, roles: &Roles) -> Result<Subject, Misread> {
    let of = |column: Option<String>| Subject {
        is_counted: column.is_none(),
        column,
        is_implied: true,
        ..Subject::default()
    };
    if frame.has(&[Count]) {
        // "How many teas" are cups, and "how many were paid by card" are rows.
        let names_goods = frame.filters.first().is_some_and(|it| concepts::is_goods(&it.filter.column));
        return Ok(of(concepts::quantity(roles).filter(|_| verb == Some(Sell) || names_goods)));
    }
    if frame.has(&[Share]) && verb.is_none() && earlier.is_none() {
        return Ok(of(concepts::amount(roles).filter(|_| roles.statement.is_none())));
    }
    if let Some(verb) = verb {
        let mut named =
            frame.groups.iter().map(|it| it.group.column()).chain(frame.filters.iter().map(|it| &*it.filter.column));
        let by_someone = frame.has(&[Who, Row]) || named.any(|name| Word::Being.is_in(name));
        let column = concepts::of_verb(verb, roles, by_someone).map_err(Misread::Lacking)?;
        return Ok(Subject { column: Some(column), ..Subject::default() });
    }
    if let Some(Measure::Of(how, column)) = earlier {
        let how = Some(*how).filter(|how| *how != Aggregate::Weighted);
        return Ok(Subject { hows: how.into_iter().collect(), is_single: true, ..of(Some(column.clone())) });
    }
    // "Survived by class" asks for a rate.
    let is_alone = frame.filters.len() == 1 && (!frame.groups.is_empty() || !frame.ends.is_empty());
    if let Some(flag) = frame
        .filters
        .pop_if(|it| is_alone && it.filter.test == Test::Flag(true) && Word::Outcome.is_in(&it.filter.column))
    {
        return Ok(of(Some(flag.filter.column)));
    }
    let comes_in = frame.filters.iter().find_map(|picked| concepts::money_in(&picked.filter, roles));
    let main = comes_in.or(roles.numbers.first()).filter(|_| earlier.is_none());
    let is_tested = |it: &Picked| roles.is_measured(&it.filter.column) && Some(&it.filter.column) != main;
    let wants_figure = !frame.hows.is_empty() || !frame.ends.is_empty() || frame.has(&[HowMuch, Compare, More, Versus]);
    let adds_up = main.is_some_and(|name| roles.role(name) == Role::Amount);
    let is_by = frame.groups.iter().any(|it| it.lead.is_some());
    let lists = frame.has(&[List, Which, Who]) || frame.filters.iter().any(is_tested);
    Ok(of(main.filter(|_| wants_figure || is_by || (adds_up && !lists)).cloned()))
}

/// "How many sales" counts rows, and "how many visitors" adds up a column.
fn count_figures(subject: &mut Subject, frame: &mut Frame, roles: &Roles) -> Result<(), Misread> {
    let Some(field) = subject.column.as_ref().and_then(|name| roles.field(name)) else { return Ok(()) };
    if roles.is_flow(&field.name) {
        let filter = Filter { column: field.name.clone(), test: Test::Number(Comparison::Over, 0.0) };
        let span = subject.span.clone();
        frame.filters.push(Picked { filter, zone: Zone::Among, is_listed: false, is_negative: false, span });
        subject.column = None;
    } else if roles.sales.as_ref() == Some(&field.name) {
        subject.column = None;
    } else if (field.role == Role::Amount || (field.role == Role::Balance && field.is_held()))
        && (!field.money || (field.format == "number" && words(&field.name) == ["sales"]))
    {
        subject.is_counted = false;
    } else if field.role == Role::Level && !field.money && !field.is(Word::Level) && subject.hows.is_empty() {
        (subject.hows, subject.is_counted) = (vec![Aggregate::Sum], false);
    } else if subject.hows.is_empty() {
        return Err(Misread::Misplaced(subject.span.clone()));
    }
    Ok(())
}

/// The column whose figures a subject's rows have: "the average order" is one of amounts.
pub fn column_of(subject: &Subject, roles: &Roles) -> Result<String, Misread> {
    let column = subject.column.clone().or_else(|| match &roles.statement {
        Some(flows) => Some(flows.money_out.clone()),
        None => concepts::amount(roles),
    });
    column.ok_or(Misread::Beyond(subject.span.clone(), "it does not say which column is meant"))
}

pub fn measure(subject: &Subject, how: Option<Aggregate>, roles: &Roles) -> Result<Measure, Misread> {
    let refuse = |reason| Err(Misread::Beyond(subject.span.clone(), reason));
    let Some(how) = how.filter(|how| subject.column.is_some() || *how != Aggregate::Sum) else {
        return Ok(subject.column.as_ref().map_or(Measure::Rows, |name| roles.measure(name)));
    };
    if subject.column.is_none() && subject.is_counted && !subject.is_implied {
        return refuse("a count has an average only per day, per month or per group");
    }
    let name = column_of(subject, roles)?;
    let Some(field) = roles.field(&name) else { return refuse("the table has no such column") };
    let is_factor = roles.product.as_ref().is_some_and(|product| product.price == name);
    let is_rate = field.format == "percent" || field.is(Word::Ratio) || field.weight.is_some() || is_factor;
    let is_rate =
        is_rate || (field.is(Word::Level) && !field.is(Word::Price) && !field.money && !field.is(Word::Extent));
    let is_held = field.is_held() && matches!(roles.measure(&name), Measure::Of(Aggregate::Last, _));
    match how {
        Aggregate::Distinct => {}
        _ if field.kind == Kind::Text
            || field.role == Role::Code
            || (field.role == Role::Category && field.is(Word::Id)) =>
        {
            return refuse("that column holds names or codes, and no figures");
        }
        Aggregate::Sum if is_held || roles.counted_at(&name).is_some() => return Ok(roles.measure(&name)),
        Aggregate::Sum if roles.is_repeated(&name) => {
            return refuse(
                "that column is repeated on each row that it is joined to, so its sum would count it many times",
            );
        }
        Aggregate::Sum
            if field.role != Role::Amount && (is_rate || !matches!(field.role, Role::Level | Role::Flag)) =>
        {
            return refuse("prices, rates, ratings and balances do not add up");
        }
        Aggregate::Mean if field.weight.is_some() => return Ok(roles.measure(&name)),
        _ => {}
    }
    Ok(Measure::Of(how, name))
}
