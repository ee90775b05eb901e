//! Tokens become terms: the longest name or phrase at each place, with all that it could mean.

use std::ops::Range;

use jiff::civil::Date;

use super::concepts;
use super::names::{MOST_WORDS, Names, cost};
use super::neighbours::{favour_values_after_their_column, read_cost_as_a_verb};
use super::phrases::{Key, PHRASES};
use super::tokens::{Token, number, tokens};
use crate::builtin::roles::{Roles, Word, folded};
use crate::builtin::spec::When;
use crate::builtin::wording::plural;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Key(Key),
    Column(String),
    /// A column and one of its values.
    Value(String, String),
    /// A column and a word that some of its values hold.
    Mention(String, String),
    Table(String),
    Number(f64),
    Ordinal(u8),
    Date(When),
    Month(u8),
    Quarter(u8),
    /// Monday is 0.
    Weekday(u8),
    /// What follows "contains", as typed.
    Text(String),
    /// A word for a column that the table does not have, with the sentence that says so.
    Lacking(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    pub terms: Vec<Term>,
    pub cost: u8,
}

/// Some words of a request. With no senses they are unknown.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub span: Range<usize>,
    /// The cheapest first.
    pub senses: Vec<Sense>,
}

impl Sense {
    pub fn is_lacking(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Lacking(_)))
    }
}

impl Chunk {
    pub fn may_be(&self, key: Key) -> bool {
        self.senses.iter().any(|sense| sense.terms.last() == Some(&Term::Key(key)))
    }

    /// Whether it names something to find out, as a value or a month does not.
    pub fn asks(&self, roles: &Roles) -> bool {
        use Key::*;
        let terms = self.senses.first().into_iter().flat_map(|sense| &sense.terms);
        terms.into_iter().any(|term| match term {
            Term::Key(key) => {
                matches!(
                    key,
                    Rows | Row | Count | HowMuch | High | Low | Why | Findings | Headlines | Compare | Which | Sell
                )
            }
            Term::Column(name) => roles.is_measured(name),
            term => matches!(term, Term::Lacking(_)),
        })
    }
}

/// Each run of unknown words.
pub fn unknown(chunks: &[Chunk]) -> Vec<Range<usize>> {
    let runs = chunks.chunk_by(|first, second| first.senses.is_empty() == second.senses.is_empty());
    runs.filter(|run| run[0].senses.is_empty()).map(|run| run[0].span.start..run[run.len() - 1].span.end).collect()
}

pub fn chunks(text: &str, names: &Names, roles: &Roles) -> Vec<Chunk> {
    let (tokens, mut chunks, mut at) = (tokens(text), Vec::<Chunk>::new(), 0);
    while let Some(first) = tokens.get(at) {
        let chunk = if chunks.last().is_some_and(|last| last.may_be(Key::Contains)) {
            let span = first.quote.clone().unwrap_or(first.span.clone());
            Chunk { senses: vec![Sense { terms: vec![Term::Text(text[span.clone()].into())], cost: 0 }], span }
        } else {
            let runs = (at + 1..=tokens.len().min(at + MOST_WORDS)).rev().map(|end| &tokens[at..end]);
            // The "or over" of "under 3 or over 20" belongs to the number after it.
            let takes_more = |chunk: &Chunk| {
                let is_figure = |next: char| next.is_ascii_digit() || "€$£".contains(next);
                (chunk.may_be(Key::OrMore) || chunk.may_be(Key::OrLess))
                    && text[chunk.span.end..].trim_start().starts_with(is_figure)
            };
            let known =
                runs.map(|run| chunk(text, run, names, roles)).find(|it| !it.senses.is_empty() && !takes_more(it));
            known.unwrap_or(Chunk { span: first.span.clone(), senses: Vec::new() })
        };
        at += tokens[at..].iter().take_while(|token| token.span.start < chunk.span.end).count().max(1);
        chunks.push(chunk);
    }
    favour_values_after_their_column(&mut chunks);
    read_cost_as_a_verb(&mut chunks, text, roles);
    chunks.iter_mut().for_each(|chunk| chunk.senses.sort_by_key(|sense| sense.cost));
    chunks
}

fn chunk(text: &str, run: &[Token], names: &Names, roles: &Roles) -> Chunk {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    let span = first.span.start..last.span.end;
    if run.len() > 1 && (first.is_soft() || last.is_soft()) {
        return Chunk { span, senses: Vec::new() };
    }
    let words: Vec<_> = run.iter().filter(|token| run.len() == 1 || !token.is_soft()).map(|it| &*it.word).collect();
    let key = words.join(" ");
    let mut fixed = PHRASES.get(&key).cloned().unwrap_or_default();
    fixed.dedup();
    fixed.extend(number(&key).map(|number| vec![Term::Number(number)]));
    let mut senses: Vec<_> = fixed.into_iter().zip(0..).map(|(terms, place)| phrase(terms, place, roles)).collect();
    senses.extend(dates(&key).into_iter().map(|date| Sense { terms: vec![Term::Date(date)], cost: cost::VALUE }));

    let mut own = names.senses.get(&key).cloned().unwrap_or_default();
    if own.iter().all(|sense| matches!(sense.terms[0], Term::Table(_))) {
        let others = other_numbers(&key).into_iter().filter_map(|other| names.senses.get(&other)).flatten();
        let is_concept = senses.first().is_some_and(|sense| matches!(sense.terms[0], Term::Column(_)));
        let others = others.filter(|sense| match sense.terms[0] {
            Term::Key(_) => false,
            _ => !is_concept || sense.cost == cost::COLUMN,
        });
        own.extend(others.map(|sense| Sense { cost: sense.cost + 1, ..sense.clone() }));
    }
    keep_as_written(&mut own, text);
    let written = &text[span.clone()];
    let is_small_word = senses.first().is_some_and(|sense| is_small(&sense.terms[0]));
    let is_filler = senses.first().is_some_and(|sense| sense.terms == [Term::Key(Key::Filler)])
        && (key.len() > 3 || ["us", "ok", "can"].contains(&key.as_str()));
    let is_calendar = senses.iter().any(|sense| matches!(sense.terms[0], Term::Month(_) | Term::Weekday(_)));
    for sense in &mut own {
        match &sense.terms[0] {
            _ if first.quote.is_some() => sense.cost = sense.cost.min(cost::COLUMN),
            // "Table sales" are those of tables, or all of them.
            Term::Value(..) if is_filler => sense.cost = cost::PHRASE - u8::from(written != key && span.start > 0),
            // "IN" is Indiana, and "in" is not. Any word may open a sentence with a capital.
            Term::Value(_, value) if is_small_word && (value != written || span.start == 0 || value == &key) => {
                sense.cost = cost::MENTION;
            }
            Term::Value(..) if number(&key).is_some() => sense.cost = cost::MENTION,
            // A person called April is as likely as the month.
            Term::Value(column, _) if is_calendar && !Word::Calendar.is_in(column) => sense.cost = cost::PHRASE,
            _ => {}
        }
    }
    // A word that names something in the table lacks nothing.
    let is_named = own.iter().any(|sense| !matches!(sense.terms[0], Term::Table(_)));
    senses.retain(|sense| !(is_named && sense.is_lacking()) && own.iter().all(|it| it.terms != sense.terms));
    own.extend(senses);
    Chunk { span, senses: own }
}

/// A word for a column becomes that column. Of a phrase's meanings, the earlier are the likelier.
fn phrase(terms: Vec<Term>, place: u8, roles: &Roles) -> Sense {
    let resolve = |term| match term {
        Term::Key(key) => {
            concepts::column(key, roles).map_or(term, |found| found.map_or_else(Term::Lacking, Term::Column))
        }
        _ => term,
    };
    let terms: Vec<_> = terms.into_iter().map(resolve).collect();
    let cost = match terms.as_slice() {
        _ if terms.iter().any(|term| matches!(term, Term::Lacking(_))) => cost::MENTION + 1,
        [Term::Key(Key::Margin | Key::Refund | Key::Rate)] => cost::LAST_WORD + 1,
        _ => cost::PHRASE + place,
    };
    Sense { terms, cost }
}

fn is_small(term: &Term) -> bool {
    use Key::*;
    matches!(
        term,
        Term::Key(
            Filler
                | Is
                | And
                | Or
                | In
                | Of
                | From
                | To
                | With
                | By
                | It
                | No
                | Not
                | Sum
                | Mean
                | Count
                | Thousand
                | Million
                | Th
                | High
                | Low
                | Over
                | Under
                | Drop
        )
    )
}

/// The plural of a name in the singular, and the singulars that a plural could come from.
fn other_numbers(key: &str) -> Vec<String> {
    if key.len() < 3 || !key.ends_with(char::is_alphabetic) {
        return Vec::new();
    }
    let stems = [key.strip_suffix('s'), key.strip_suffix("es").filter(|stem| stem.ends_with(['s', 'x', 'h', 'o']))];
    let stems = stems.into_iter().flatten().filter(|stem| stem.len() > 2).map(String::from);
    stems.chain(key.strip_suffix("ies").map(|stem| format!("{stem}y"))).chain([plural(key)]).collect()
}

/// Of a column's values that differ only by accents or punctuation, the one that was typed is meant.
fn keep_as_written(senses: &mut Vec<Sense>, text: &str) {
    if senses.len() < 2 {
        return;
    }
    let text = folded(text);
    let typed = |sense: &Sense| match &sense.terms[0] {
        Term::Value(column, value) => Some((column.clone(), value.len() * usize::from(text.contains(&folded(value))))),
        _ => None,
    };
    let all: Vec<_> = senses.iter().filter_map(typed).collect();
    senses.retain(|sense| typed(sense).is_none_or(|own| !all.iter().any(|it| it.0 == own.0 && it.1 > own.1)));
}

/// What a date in digits could be: one day, or two if its day and month could be either way round.
fn dates(word: &str) -> Vec<When> {
    let parts: Vec<i16> = word.split(['-', '/', '.']).map_while(|part| part.parse().ok()).collect();
    let day = |year, month: i16, day: i16| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    let mut days = match parts[..] {
        [year, month @ 1..=12] if word.contains('-') => {
            return vec![When { year: Some(year), month: u8::try_from(month).ok(), ..When::default() }];
        }
        [year, month, date] if word.contains('-') => vec![day(year, month, date)],
        [first, second, year] => vec![day(year, second, first), day(year, first, second)],
        _ => Vec::new(),
    };
    days.dedup();
    days.into_iter().flatten().map(When::from).collect()
}
