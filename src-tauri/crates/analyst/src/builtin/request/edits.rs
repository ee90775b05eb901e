//! Requests about the plan itself, and about which rows the whole analysis uses.

use super::cursor::Cursor;
use super::frame::Frame;
use super::lexicon::Term;
use super::phrases::Key::*;
use super::tokens::key;
use super::{Context, Misread, Request, parser, question};
use crate::builtin::spec::{Filter, Group, Item, Query, Test};
use crate::builtin::wording::describe;

/// None if the request is no edit.
pub fn read(mut cursor: Cursor, context: &Context) -> Result<Option<Request>, Misread> {
    cursor.skip(&[And, About, Add]);
    let start = cursor.at;
    let Some(verb) = cursor.key(&[Drop, LeaveOut, Keep, Put, Include, Swap, Replace, Join, Undo, Overview]) else {
        return Ok(None);
    };
    let lines = context.lines;
    let request = match verb {
        Overview => {
            cursor.skip(&[Of, It, This]);
            Request::Overview
        }
        Undo => return Err(Misread::Beyond(cursor.since(start), "earlier results are brought back from Versions")),
        Join => {
            cursor.skip(&[In, With, To, It]);
            let table = cursor.take(|term| if let Term::Table(name) = term { Some(name) } else { None });
            if table.is_none() && !cursor.is_done() {
                return Err(cursor.misplaced(cursor.at));
            }
            let joins = context.joins.iter().filter(|join| table.is_none_or(|name| *name == join.table));
            match joins.collect::<Vec<_>>().as_slice() {
                [join] => {
                    cursor.attempt(|it| it.key(&[In, By]).and_then(|_| it.column(|name| name == join.key)));
                    Request::Ask(vec![Item::Join((*join).clone())])
                }
                _ => {
                    return Err(Misread::Beyond(
                        cursor.since(start),
                        "it needs one other table whose keys match this one's",
                    ));
                }
            }
        }
        Drop | LeaveOut => return removal(cursor, context).map(Some),
        Keep => return Ok(Some(Request::Keep(rows(&mut parser::frame(cursor)?, cursor)?))),
        Put | Include if cursor.terms.iter().any(|(term, _)| **term == Term::Key(Back)) || verb == Include => {
            return put_back(cursor, context).map(Some);
        }
        Swap => {
            let first = place(&mut cursor, context)?.ok_or_else(|| cursor.misplaced(start))?;
            cursor.key(&[And, With]);
            Request::Swap(first, place(&mut cursor, context)?.ok_or_else(|| cursor.misplaced(start))?)
        }
        Replace => {
            let line = place(&mut cursor, context)?.ok_or_else(|| cursor.misplaced(start))?;
            cursor.key(&[With, To]).ok_or_else(|| cursor.misplaced(start))?;
            let frame = parser::frame(cursor)?;
            let last = Some(&lines[line].item).filter(|last| super::refine::is_refinement(&frame, last));
            return Ok(Some(Request::Replace(line, question::items(frame, last, context.roles)?)));
        }
        _ => return moved(cursor, context).map(Some),
    };
    if cursor.is_done() { Ok(Some(request)) } else { Err(cursor.misplaced(cursor.at)) }
}

/// Such as "the second one", "line 2", "the last" or "it".
fn place(cursor: &mut Cursor, context: &Context) -> Result<Option<usize>, Misread> {
    let (start, lines) = (cursor.at, context.lines);
    let numbered = |cursor: &mut Cursor| {
        cursor.skip(&[Line]);
        let number = match cursor.key(&[Last, It, This]) {
            Some(Last) => lines.len(),
            Some(_) => lines.iter().rposition(|line| line.latest)? + 1,
            None => cursor.ordinal().map(usize::from).or_else(|| cursor.whole(0, 99).map(usize::from))?,
        };
        // "One" may have been read as a number.
        cursor.take(|term| matches!(term, Term::Key(Line) | Term::Number(1.0)).then_some(()));
        cursor.skip(&[Line]);
        Some(number)
    };
    match cursor.attempt(numbered) {
        Some(number) if !(1..=lines.len()).contains(&number) => {
            Err(Misread::Beyond(cursor.since(start), "the plan has no such line"))
        }
        number => Ok(number.map(|number| number - 1)),
    }
}

fn removal(cursor: Cursor, context: &Context) -> Result<Request, Misread> {
    let (mut listed, mut places) = (cursor, Vec::new());
    let run = |cursor: &mut Cursor| {
        let is_last = cursor.eat(Last);
        let count = (is_last || cursor.ordinal()? == 1).then(|| cursor.whole(2, 99))?.map(usize::from)?;
        let spare = context.lines.len().checked_sub(count)?;
        cursor.skip(&[Line]);
        cursor.is_done().then(|| if is_last { spare..spare + count } else { 0..count })
    };
    if let Some(run) = listed.attempt(run) {
        return Ok(Request::Drop(run.collect()));
    }
    while let Some(line) =
        place(&mut listed, context).or_else(|error| if listed.is_done() { Err(error) } else { Ok(None) })?
    {
        places.push(line);
        if listed.is_done() {
            return Ok(Request::Drop(places));
        }
        if !listed.sees(&[And, Comma]) {
            break;
        }
        listed.skip(&[And, Comma]);
    }
    if let Ok(mut frame) = parser::frame(cursor)
        && frame.only_picks_rows()
    {
        return leave_out(&mut frame, cursor);
    }
    match described(cursor, context) {
        Ok(line) => Ok(Request::Drop(vec![line])),
        Err(error) => {
            Err(parser::frame(cursor).err().filter(|it| !matches!(it, Misread::Misplaced(_))).unwrap_or(error))
        }
    }
}

/// "Tea and Riverside" are two sets of rows, and "tea at Riverside" is one.
fn leave_out(frame: &mut Frame, cursor: Cursor) -> Result<Request, Misread> {
    let listed = frame.filters.iter().filter(|picked| picked.is_listed).count();
    let filters = rows(frame, cursor)?;
    match listed {
        0 => Ok(Request::Ask(vec![Item::LeaveOut(filters)])),
        _ if listed + 1 == filters.len() => {
            Ok(Request::Ask(filters.into_iter().map(|it| Item::LeaveOut(vec![it])).collect()))
        }
        _ => Err(Misread::Beyond(
            Cursor { at: cursor.terms.len(), ..cursor }.since(cursor.at),
            "I cannot tell which of those conditions go together",
        )),
    }
}

/// The conditions of a frame that must have nothing else. "Tea sales" are rows as much as "tea" is.
fn rows(frame: &mut Frame, cursor: Cursor) -> Result<Vec<Filter>, Misread> {
    frame.take(&[Only]);
    let roles = cursor.roles;
    let is_rows = |column: &String| roles.is_flow(column) || super::concepts::amount(roles).as_ref() == Some(column);
    let named = frame.subjects.iter().filter_map(|subject| subject.column.clone()).collect::<Vec<_>>();
    if !frame.only_picks_rows() || !named.iter().all(is_rows) {
        return Err(Cursor { at: cursor.terms.len(), ..cursor }.misplaced(cursor.at));
    }
    let flows = named.into_iter().filter(|name| roles.is_flow(name));
    let flows = flows.map(|column| Filter { column, test: Test::Blank.negated() });
    Ok(frame.take_filters().into_iter().chain(flows).collect())
}

/// The one line that the rest of the request describes, such as "the shop chart".
fn described(cursor: Cursor, context: &Context) -> Result<usize, Misread> {
    let end = Cursor { at: cursor.terms.len(), ..cursor };
    let asked = parser::frame(cursor).and_then(|frame| question::items(frame, None, context.roles)).unwrap_or_default();
    let rest = cursor.terms[cursor.at..]
        .iter()
        .filter(|(term, _)| !matches!(term, Term::Key(Line | About | In | Of) | Term::Number(1.0)));
    let words: Vec<_> = rest
        .map(|(term, span)| match term {
            Term::Column(name) if !context.roles.is_measured(name) => key(name),
            _ => key(&cursor.text[span.clone()]),
        })
        .collect();
    let has_words = |item: &Item| {
        let text = format!(" {} ", key(&describe(item, context.roles)));
        !words.is_empty() && words.iter().all(|word| text.contains(&format!(" {word} ")))
    };
    let over_time = |item: &Item| matches!(item, Item::Query(Query { group: Some(Group::Time { .. }), .. }));
    let tests: [&dyn Fn(&Item) -> bool; 3] = [&|item| asked.contains(item), &has_words, &|item| {
        over_time(item)
            && asked
                .iter()
                .any(|it| over_time(it) && it.measured() == item.measured() && it.filters() == item.filters())
    }];
    for test in tests {
        let mut found = context.lines.iter().enumerate().filter(|(_, line)| test(&line.item));
        match (found.next(), found.next()) {
            (Some((line, _)), None) => return Ok(line),
            (Some(_), Some(_)) => {
                return Err(Misread::Beyond(end.since(cursor.at), "several lines of the plan fit, so give its number"));
            }
            _ => {}
        }
    }
    Err(Misread::Beyond(end.since(cursor.at), "no line of the plan fits"))
}

fn moved(mut cursor: Cursor, context: &Context) -> Result<Request, Misread> {
    let (start, last) = (cursor.at, context.lines.len().saturating_sub(1));
    let from = match place(&mut cursor, context)? {
        Some(from) => from,
        None => {
            let is_way =
                |term: &Term| matches!(term, Term::Key(To | Up | Down | Before | After | Last) | Term::Ordinal(_));
            let way = cursor.terms.iter().rposition(|(term, _)| is_way(term)).filter(|way| *way > start);
            let way = way.ok_or_else(|| cursor.misplaced(start))?;
            let way = way - usize::from(Cursor { at: way - 1, ..cursor }.sees(&[To, Before, After]));
            let from = described(Cursor { terms: &cursor.terms[..way], ..cursor }, context)?;
            cursor.at = way;
            from
        }
    };
    let way = cursor.at;
    cursor.skip(&[To, In]);
    let key = cursor.key(&[Up, Down, High, Start, Low, End, Before, After]);
    cursor.eat(Ranked);
    let mut other = || place(&mut cursor, context)?.ok_or_else(|| cursor.misplaced(way));
    let to = match key {
        Some(Up) => from.saturating_sub(1),
        Some(Down) => (from + 1).min(last),
        Some(High | Start) => 0,
        Some(Low | End) => last,
        Some(Before) => other().map(|other| other - usize::from(from < other))?,
        Some(_) => other().map(|other| other + usize::from(from > other))?,
        None => other()?,
    };
    if cursor.is_done() { Ok(Request::Move { from, to }) } else { Err(cursor.misplaced(cursor.at)) }
}

/// Drops the lines that left these rows out.
fn put_back(cursor: Cursor, context: &Context) -> Result<Request, Misread> {
    let start = cursor.at - 1;
    let whole = Cursor { at: cursor.terms.len(), ..cursor }.since(start);
    let terms: Vec<_> =
        cursor.terms[cursor.at..].iter().filter(|(term, _)| **term != Term::Key(Back)).cloned().collect();
    let cursor = Cursor { terms: &terms, at: 0, ..cursor };
    let left_out = context.lines.iter().enumerate().filter(|(_, line)| matches!(line.item, Item::LeaveOut(_)));
    let mut vague = cursor;
    vague.skip(&[It, This, Rows, In]);
    let places: Vec<_> = if vague.is_done() {
        let is_all = !cursor.sees(&[It, This]);
        left_out.map(|(at, _)| at).rev().take(if is_all { usize::MAX } else { 1 }).collect()
    } else {
        let wanted = rows(&mut parser::frame(cursor)?, cursor)?;
        // "Put the refunds back" undoes "leave out refunds over 500", since all that it left out are refunds.
        left_out
            .filter(|(_, line)| wanted.iter().all(|it| line.item.filters().contains(it)))
            .map(|(at, _)| at)
            .collect()
    };
    if places.is_empty() {
        return Err(Misread::Beyond(whole, "no line of the plan leaves out just those rows"));
    }
    Ok(Request::Drop(places))
}
