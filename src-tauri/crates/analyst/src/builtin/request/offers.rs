//! Requests to offer: the nearest to one that was not understood, and those that a draft could become. Each has been
//! read by the grammar before it is offered.

use std::ops::Range;

use super::tokens::{key, number, tokens};
use super::{Context, Misread, Request, read};
use crate::builtin::spec::{Item, Measure};
use crate::builtin::wording::{self, MONTHS, describe};

const MOST_NEAREST: usize = 4;
const MOST_COMPLETIONS: usize = 6;
const MOST_NAMES: usize = 6;
/// Words that can stand alone, but seldom should.
const OPENINGS: [&str; 5] = ["average", "total", "median", "highest", "lowest"];
#[rustfmt::skip]
const WORDS: [&str; 19] = [
    "how many", "top 5", "share of", "spread of", "compare", "by",
    "month", "weekday", "week", "year", "quarter", "over time", "weekends", "leave out", "break it down",
    "what about", "only", "why is", "what stands out",
];

/// `usual` are the questions that suit the table, for where nothing is nearer.
pub fn nearest(text: &str, misread: &Misread, usual: &[String], context: &Context) -> Vec<String> {
    let spans = match misread {
        Misread::Either(_, items) => {
            let described = items.iter().map(|item| describe(item, context.roles));
            return different(described.filter(|offer| understood(offer, context).is_some()), MOST_NEAREST);
        }
        Misread::Unknown(spans) => spans.clone(),
        Misread::Misplaced(span) | Misread::Beyond(span, _) => vec![span.clone()],
        _ => Vec::new(),
    };
    let with = |pick: &dyn Fn(&str) -> String| {
        let mend = |text: String, span: &Range<usize>| {
            format!("{} {} {}", &text[..span.start], pick(&text[span.clone()]), &text[span.end..])
        };
        spans.iter().rev().fold(text.to_string(), mend)
    };
    let mut drafts = Vec::new();
    if matches!(misread, Misread::Unknown(_)) {
        let likely =
            |place| with(&|words| similar(words, context).get(place).map_or_else(String::new, ToString::to_string));
        drafts.extend((0..3).map(likely));
    }
    let groups =
        context.roles.groups.iter().take(if spans.len() == 1 { 2 } else { 0 }).map(|name| context.roles.label(name));
    drafts.push(with(&|_| String::new()));
    drafts.extend(groups.map(|group| with(&|_| group.clone())));
    let asked = drafts.iter().filter_map(|draft| understood(draft, context)).flatten();
    let items: Vec<_> = asked.flat_map(|request| request.items().to_vec()).collect();
    let described =
        items.iter().map(|item| describe(item, context.roles)).filter(|it| understood(it, context).is_some());
    different(described.take(MOST_NEAREST - 1).chain(usual.iter().cloned()), MOST_NEAREST)
}

/// Whole requests that begin with the draft.
pub fn complete(draft: &str, usual: &[String], context: &Context) -> Vec<String> {
    let (roles, typed) = (context.roles, draft.trim_start().to_lowercase());
    let usual = usual.iter().filter(|question| question.to_lowercase().starts_with(&typed)).cloned();
    let main = wording::measure(&roles.main(), roles);
    let groups: Vec<_> = roles.groups.iter().take(3).map(|name| roles.label(name)).collect();
    let mut figures = vec![main.clone(), wording::plural(&roles.noun)];
    figures.extend(
        roles.numbers.iter().take(4).filter(|name| Some(*name) != roles.sales.as_ref()).map(|name| roles.label(name)),
    );
    figures.retain(|figure| roles.main() != Measure::Rows || *figure != main);

    let further: Vec<_> =
        groups.iter().map(String::as_str).chain(["month"]).map(|group| format!("by {group}")).collect();
    let is_counted = tokens(draft).last().is_some_and(|last| number(&last.word).is_some() || last.word == "many");
    let things = groups.iter().map(String::as_str).chain(["month"]);
    let things: Vec<_> = things.map(|group| if is_counted { wording::plural(group) } else { group.into() }).collect();
    let pairs = roles.groups.iter().take(1).filter_map(|name| roles.field(name)?.values.get(..2));
    let values = pairs.flat_map(|pair| [pair[0].clone(), pair.join(" and ")]);
    let rest = things.iter().chain(&figures).cloned().chain(values).chain(["low?".into(), "the last one".into()]);
    let rest: Vec<_> = rest.collect();

    let mut stems = finished_words(draft, &[things, figures].concat(), context);
    stems.push(draft.trim_end().into());
    // A whole request can be grouped further, and any other needs its last part.
    let endings = |stem: &String| match understood(stem, context) {
        Some(_) if !is_counted && !OPENINGS.iter().any(|word| stem.to_lowercase().ends_with(word)) => {
            [vec![String::new()], further.clone()].concat()
        }
        _ => rest.clone(),
    };
    let stems: Vec<_> = stems.iter().map(|stem| (stem, endings(stem))).collect();
    // Each stem gets its likeliest ending before any gets a second.
    let at =
        |place: usize| stems.iter().filter_map(move |(stem, endings)| Some(format!("{stem} {}", endings.get(place)?)));
    let drafts = (0..rest.len()).flat_map(at).map(|draft| draft.trim().to_string());
    let mut readings = Vec::new();
    let mut is_new = |offer: &String| match understood(offer, context) {
        Some(reading) if !readings.contains(&reading) => {
            readings.push(reading);
            offer != draft.trim()
        }
        _ => false,
    };
    different(usual.chain(drafts.filter(|offer| is_new(offer))), MOST_COMPLETIONS)
}

/// The draft with its last words finished as a name or a phrase.
fn finished_words(draft: &str, likeliest: &[String], context: &Context) -> Vec<String> {
    let fixed =
        likeliest.iter().map(String::as_str).chain(OPENINGS).chain(WORDS).chain(MONTHS).map(|word| (key(word), word));
    let fixed: Vec<_> = fixed.collect();
    let mut finished = Vec::new();
    let tokens = tokens(draft);
    for first in &tokens[tokens.len().saturating_sub(3)..] {
        let (before, begun) = draft.split_at(first.span.start);
        let begun = key(begun) + if draft.ends_with(' ') { " " } else { "" };
        let own = context.names.written.iter().map(|(key, name)| (key, name.as_str()));
        let known = fixed.iter().map(|(key, word)| (key, *word)).chain(own);
        let longer = known.filter(|(key, _)| !begun.is_empty() && key.len() > begun.len() && key.starts_with(&begun));
        finished.extend(longer.take(MOST_NAMES).map(|(_, name)| format!("{before}{name}")));
    }
    finished
}

/// The names and words that look most like these unknown ones.
fn similar<'a>(words: &str, context: &Context<'a>) -> Vec<&'a str> {
    let wanted = key(words);
    let likeness = |key: &str| match format!(" {key} ").contains(&format!(" {wanted}")) {
        true if wanted.len() > 2 => 0.75,
        _ if key.len().abs_diff(wanted.len()) > 3 => 0.0,
        _ => strsim::normalized_damerau_levenshtein(key, &wanted),
    };
    let own = context.names.written.iter().map(|(key, name)| (likeness(key), name.as_str()));
    let fixed =
        super::phrases::PHRASES.keys().filter(|phrase| phrase.len() > 3).map(|it| (likeness(it) - 0.01, it.as_str()));
    let mut alike: Vec<_> = own.chain(fixed).filter(|(likeness, _)| *likeness >= 0.65).collect();
    alike.sort_by(|first, second| second.0.total_cmp(&first.0).then(first.1.cmp(second.1)));
    alike.into_iter().map(|(_, name)| name).collect()
}

/// The reading of a request that the data can answer.
fn understood(text: &str, context: &Context) -> Option<Vec<Request>> {
    let is_answered = |request: &Request| !request.items().iter().any(|item| matches!(item, Item::Missing { .. }));
    read(text, context).ok().filter(|requests| requests.iter().all(is_answered))
}

fn different(offers: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut seen = foldhash::HashSet::default();
    offers.filter(|offer| seen.insert(offer.to_lowercase())).take(most).collect()
}
