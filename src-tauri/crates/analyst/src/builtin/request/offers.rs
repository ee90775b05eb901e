//! The requests nearest to one that was not understood. Each is read by the grammar before it is offered.

use std::ops::Range;

use super::tokens::key;
use super::{Context, Misread, Request, read};
use crate::builtin::spec::Item;
use crate::builtin::wording::describe;

const MOST_NEAREST: usize = 4;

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
pub fn understood(text: &str, context: &Context) -> Option<Vec<Request>> {
    let is_answered = |request: &Request| !request.items().iter().any(|item| matches!(item, Item::Missing { .. }));
    read(text, context).ok().filter(|requests| requests.iter().all(is_answered))
}

pub fn different(offers: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut seen = foldhash::HashSet::default();
    offers.filter(|offer| seen.insert(offer.to_lowercase())).take(most).collect()
}
