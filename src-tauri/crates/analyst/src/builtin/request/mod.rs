//! Plain requests, read by a small fixed grammar over the table's own column names and values.
//!
//! Text becomes `tokens`, and these become terms (`lexicon`, from `phrases` and the table's `names`). Some words can
//! mean several things, so each combination is tried, the likeliest first: as an edit of the plan (`edits`), or else as
//! a question, which the `parser` sorts into a `frame` and `question` turns into lines of the plan. A reading counts
//! only if it uses every word, and two different readings that are as likely as each other are put to the user.

mod completions;
mod concepts;
mod conditions;
mod cursor;
mod dates;
mod edits;
mod ends;
mod figures;
mod filters;
mod frame;
mod groups;
mod lexicon;
mod measures;
mod names;
mod neighbours;
mod offers;
mod parser;
mod parts;
mod phrases;
mod question;
mod refine;
mod subjects;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use jiff::civil::Date;

use super::roles::Roles;
use super::spec::{Filter, Item, Join, Line, Test};
pub use completions::complete;
use cursor::{Cursor, Placed};
use lexicon::{Chunk, Term};
pub use names::Names;
pub use offers::nearest;
use phrases::Key;

/// How many combinations of meanings are tried.
const MOST_READINGS: usize = 200;
/// A longer text is no plain request.
const MOST_CHARACTERS: usize = 600;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub roles: &'a Roles,
    pub names: &'a Names,
    /// The joins that could be made.
    pub joins: &'a [Join],
    pub lines: &'a [Line],
    pub today: Date,
}

/// Lines are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Ask(Vec<Item>),
    /// The latest question, changed.
    Refine(Vec<Item>),
    Overview,
    /// The whole analysis is to use only the rows that pass these.
    Keep(Vec<Filter>),
    Drop(Vec<usize>),
    Replace(usize, Vec<Item>),
    Move {
        from: usize,
        to: usize,
    },
    Swap(usize, usize),
}

/// Why a request was not read. A range is the part of it that is at fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Misread {
    Empty,
    TooLong,
    Unknown(Vec<Range<usize>>),
    /// Known words that mean nothing where they stand.
    Misplaced(Range<usize>),
    /// Understood, but more than the grammar can answer, for this reason.
    Beyond(Range<usize>, &'static str),
    /// It could be any of these.
    Either(Range<usize>, Vec<Item>),
    /// The data cannot answer it. The sentence names what is missing.
    Lacking(String),
}

impl Misread {
    pub fn explain(&self, text: &str) -> String {
        let quoted =
            |span: &Range<usize>| format!("“{}”", text.get(span.clone()).filter(|it| !it.is_empty()).unwrap_or(text));
        match self {
            Self::Empty => "I found no question in that.".into(),
            Self::TooLong => "That is too long for me to read. Ask one thing at a time.".into(),
            Self::Unknown(spans) => {
                let words = super::wording::listing(&spans.iter().map(quoted).collect::<Vec<_>>(), "or");
                format!("I did not understand {words}: the table has no column or value of that name.")
            }
            Self::Misplaced(span) => format!("I did not understand {} in that request.", quoted(span)),
            Self::Beyond(span, reason) => format!("I could not follow {}: {reason}.", quoted(span)),
            Self::Either(span, _) => format!("{} can be read in more than one way.", quoted(span)),
            Self::Lacking(reason) => reason.clone(),
        }
    }
}

/// One request, or several joined by "and".
pub fn read(text: &str, context: &Context) -> Result<Vec<Request>, Misread> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Misread::TooLong);
    }
    let chunks = lexicon::chunks(text, context.names, context.roles);
    read_all(text, &chunks, context, 3).or_else(|misread| match misread {
        Misread::Lacking(reason) if !is_edit(&chunks) => Ok(vec![missing(text, reason)]),
        misread => Err(misread),
    })
}

fn missing(text: &str, reason: String) -> Request {
    Request::Ask(vec![Item::Missing { wanted: text.trim().trim_end_matches(['?', '.']).into(), reason }])
}

fn is_edit(chunks: &[Chunk]) -> bool {
    let first = chunks.iter().find(|chunk| !chunk.may_be(Key::Filler));
    first.is_some_and(|chunk| [Key::Drop, Key::LeaveOut, Key::Keep, Key::Put].into_iter().any(|key| chunk.may_be(key)))
}

/// Only the first of several requests may be an edit or lean on the question before: the others must be whole.
fn read_all(text: &str, chunks: &[Chunk], context: &Context, most: usize) -> Result<Vec<Request>, Misread> {
    let misread = match read_one(text, chunks, context) {
        Ok(request) => return Ok(vec![request]),
        Err(misread @ (Misread::Misplaced(_) | Misread::Beyond(..) | Misread::Lacking(_))) if most > 1 => misread,
        Err(misread) => return Err(misread),
    };
    let is_whole = |chunks: &[Chunk]| chunks.iter().any(|chunk| chunk.asks(context.roles));
    let part = |chunks: &[Chunk], context: &Context, most| {
        let span = chunks.first()?.span.start..chunks.last()?.span.end;
        match read_all(text, chunks, context, most) {
            Err(Misread::Lacking(reason)) if !is_edit(chunks) => Some(vec![missing(&text[span], reason)]),
            read => read.ok(),
        }
    };
    let halves = |at: usize| {
        let (first, rest) = (&chunks[..at], &chunks[at + 1..]);
        // What opens like this still belongs to the first request.
        let openings =
            [&conditions::PREPOSITIONS[..], &[Key::By, Key::Per, Key::Not, Key::Except, Key::Without, Key::Only]];
        rest.first().filter(|next| !openings.concat().into_iter().any(|key| next.may_be(key)))?;
        let first = part(first, context, 1).filter(|_| is_edit(first) || (is_whole(first) && first.len() > 2))?;
        let rest =
            part(rest, &Context { lines: &[], ..*context }, most - 1).filter(|_| is_whole(rest) || is_edit(rest))?;
        rest.iter().all(|request| matches!(request, Request::Ask(_))).then(|| [first, rest].concat())
    };
    let mut breaks = (1..chunks.len()).filter(|at| chunks[*at].may_be(Key::And) || chunks[*at].may_be(Key::Comma));
    breaks.find_map(halves).ok_or(misread)
}

fn read_one(text: &str, chunks: &[Chunk], context: &Context) -> Result<Request, Misread> {
    let lacking = chunks.iter().flat_map(|chunk| chunk.senses.first()).flat_map(|sense| &sense.terms);
    if let Some(Term::Lacking(reason)) = lacking.into_iter().find(|term| matches!(term, Term::Lacking(_))) {
        return Err(Misread::Lacking(reason.clone()));
    }
    let unknown = lexicon::unknown(chunks);
    if !unknown.is_empty() {
        return Err(Misread::Unknown(unknown));
    }
    let mut furthest: Option<Range<usize>> = None;
    for equals in combinations(chunks).chunk_by(|first, second| first.0 == second.0) {
        let (mut readings, mut refusal) = (Vec::new(), None);
        for (_, choice) in equals {
            match read_terms(text, &terms(chunks, choice), context) {
                Ok(request) if readings.iter().all(|(other, _)| *other != request) => readings.push((request, choice)),
                Ok(_) => {}
                Err(Misread::Misplaced(span)) => furthest = furthest.filter(|it| it.start >= span.start).or(Some(span)),
                Err(other) => refusal = refusal.or(Some(other)),
            }
        }
        match (readings.as_slice(), refusal) {
            ([], None) => {}
            ([], Some(refusal)) => return Err(refusal),
            ([(only, _)], _) => return Ok(only.clone()),
            ([(_, first), (_, second), ..], _) => {
                let differs = first.iter().zip(*second).position(|(first, second)| first != second).unwrap_or_default();
                let items = readings.iter().flat_map(|(request, _)| request.items()).cloned().collect();
                return Err(Misread::Either(chunks[differs].span.clone(), items));
            }
        }
    }
    Err(furthest.map_or(Misread::Empty, Misread::Misplaced))
}

/// A sense for each chunk, with their cost, the cheapest first.
fn combinations(chunks: &[Chunk]) -> Vec<(usize, Vec<usize>)> {
    chunks.iter().fold(vec![(0, Vec::new())], |earlier, chunk| {
        let senses = || chunk.senses.iter().enumerate().filter(|(_, sense)| !sense.is_lacking());
        let longer = earlier.iter().flat_map(|(cost, choice)| {
            senses().map(move |(at, sense)| (cost + usize::from(sense.cost), [choice.as_slice(), &[at]].concat()))
        });
        let mut longer: Vec<_> = longer.collect();
        longer.sort();
        longer.truncate(MOST_READINGS);
        longer
    })
}

fn terms<'a>(chunks: &'a [Chunk], choice: &[usize]) -> Vec<Placed<'a>> {
    let chosen = chunks.iter().zip(choice);
    let terms = chosen.flat_map(|(chunk, at)| chunk.senses[*at].terms.iter().map(|term| (term, chunk.span.clone())));
    let mut terms: Vec<_> = terms.filter(|(term, _)| **term != Term::Key(Key::Filler)).collect();
    while terms.pop_if(|(term, _)| **term == Term::Key(Key::Comma)).is_some() {}
    terms.drain(..terms.iter().take_while(|(term, _)| **term == Term::Key(Key::Comma)).count());
    terms
}

fn read_terms(text: &str, terms: &[Placed], context: &Context) -> Result<Request, Misread> {
    let roles = context.roles;
    let cursor = Cursor { text, terms, at: 0, roles, today: context.today };
    if let Some(request) = edits::read(cursor, context)? {
        return Ok(request);
    }
    let mut frame = parser::frame(cursor)?;
    let latest = context.lines.iter().filter(|line| line.latest).map(|line| &line.item);
    let refined: Vec<_> = latest.filter(|last| refine::is_refinement(&frame, last)).collect();
    if !refined.is_empty() {
        let items = refined.into_iter().map(|last| question::items(frame.clone(), Some(last), roles));
        return Ok(Request::Refine(items.collect::<Result<Vec<_>, _>>()?.concat()));
    }
    // With no one question to narrow, "only tea" and "without tea" are about the whole analysis.
    let excludes = frame.filters.iter().all(|picked| matches!(picked.filter.test, Test::Not(_)));
    let mut rest = frame.clone();
    let narrows = rest.take(&[Key::Only]).is_some() || excludes;
    if narrows && !context.lines.is_empty() && rest.subjects.is_empty() && rest.only_picks_rows() {
        return Ok(Request::Keep(frame.take_filters()));
    }
    question::items(frame, None, roles).map(Request::Ask)
}

impl Request {
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Ask(items) | Self::Refine(items) | Self::Replace(_, items) => items,
            _ => &[],
        }
    }
}
