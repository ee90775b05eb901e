//! Whole requests that a draft could become. Each is read by the grammar before it is offered.

use super::Context;
use super::offers::{different, understood};
use super::tokens::{key, number, tokens};
use crate::builtin::roles::Roles;
use crate::builtin::wording::{self, MONTHS, plural};

const MOST_COMPLETIONS: usize = 6;
const MOST_NAMES: usize = 6;
#[rustfmt::skip]
const WORDS: [&str; 26] = [
    "average", "total", "median", "highest", "lowest", "how many", "which", "top 5", "share of", "spread of",
    "compare", "by", "month", "weekday", "week", "year", "quarter", "over time", "weekends", "leave out", "drop",
    "break it down by", "what about", "only", "why is", "what stands out",
];

/// `usual` are the questions that suit the table.
pub fn complete(draft: &str, usual: &[String], context: &Context) -> Vec<String> {
    let typed = draft.trim_start().to_lowercase();
    let usual = usual.iter().filter(|question| question.to_lowercase().starts_with(&typed)).cloned();
    let mut stems = finished_words(draft, context);
    stems.push(draft.trim_end().into());
    let stems: Vec<_> = stems.iter().map(|stem| (stem, endings(stem, context.roles))).collect();
    // Each stem gets its likeliest ending before any gets a second.
    let at = |place| {
        stems.iter().filter_map(move |(stem, endings)| Some(format!("{stem} {}", endings.get::<usize>(place)?)))
    };
    let drafts = (0..MOST_COMPLETIONS).flat_map(at).map(|draft| draft.trim().to_string());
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

/// What is likely to follow, going by the last word.
fn endings(stem: &str, roles: &Roles) -> Vec<String> {
    let words = key(stem);
    let last = words.rsplit(' ').next().unwrap_or_default();
    let groups = groups(roles).into_iter();
    let values = roles.groups.iter().take(3).filter_map(|name| roles.field(name)?.values.get(..2));
    match last {
        "by" | "per" | "each" => groups.collect(),
        "many" => [plural(&roles.noun)].into_iter().chain(groups.map(|group| plural(&group))).collect(),
        "which" => {
            groups.map(|group| format!("{group} has the highest {}", wording::measure(&roles.main(), roles))).collect()
        }
        "average" | "total" | "median" | "highest" | "lowest" | "of" => figures(roles),
        "compare" => values.map(|pair| pair.join(" and ")).collect(),
        "for" | "at" | "in" | "only" | "about" | "out" | "except" => values.flatten().cloned().collect(),
        "drop" | "remove" => vec!["the last one".into()],
        _ if words.starts_with("why ") => vec!["low?".into(), "high?".into()],
        _ if number(last).is_some() && words.split(' ').count() == 2 => groups.map(|group| plural(&group)).collect(),
        _ => [String::new()].into_iter().chain(groups.map(|group| format!("by {group}"))).collect(),
    }
}

fn groups(roles: &Roles) -> Vec<String> {
    roles.groups.iter().take(3).map(|name| roles.label(name)).chain(["month".into()]).collect()
}

fn figures(roles: &Roles) -> Vec<String> {
    let name =
        |column: &String| if roles.sales.as_ref() == Some(column) { "sales".into() } else { roles.label(column) };
    roles.numbers.iter().take(4).map(name).collect()
}

/// The draft with its last words finished as a name or a phrase.
fn finished_words(draft: &str, context: &Context) -> Vec<String> {
    let likeliest = [groups(context.roles), figures(context.roles), vec![plural(&context.roles.noun)]].concat();
    let fixed = likeliest.iter().map(String::as_str).chain(WORDS).chain(MONTHS).map(|word| (key(word), word));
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
