//! What the built-in analyst says in the chat.

use workings_analysis::{ChangeKind, Dashboard, Message};

use super::plan::Lines;
use super::request::{self, Context, Misread};
use super::roles::{Role, Roles};
use super::spec::{Item, Query};
use super::suggestions;
use super::tables::Tables;
use super::wording::{describe, listing, scope};

pub fn plain(text: &str) -> Message {
    Message { text: text.into(), ..Message::default() }
}

pub fn questions(roles: &Roles) -> Vec<String> {
    suggestions::questions(roles).into_iter().map(|(question, _)| question).collect()
}

/// How the request was read.
pub fn said(lines: &Lines) -> String {
    [reading(lines), lines.done.clone()].concat().join(" ")
}

fn reading(lines: &Lines) -> Vec<String> {
    if lines.read.is_empty() {
        return Vec::new();
    }
    let quoted: Vec<_> = lines.read.iter().map(|text| format!("“{text}”")).collect();
    let mut sentences = vec![format!("I read that as {}.", listing(&quoted, "and"))];
    let roles = lines.roles();
    let mut columns = lines.lines.iter().filter(|line| line.latest).flat_map(|line| line.item.columns());
    if let Some(time) = columns.find(|name| roles.time.as_deref() == Some(name))
        && roles.with_role(Role::Date).count() > 1
    {
        sentences.push(format!("Dates are those in “{time}”."));
    }
    sentences
}

/// The answer comes first if a question was asked, and otherwise what was done. `replaced` is the card before, if its
/// script was not the one that the plan gives now: it was edited, or written by a model or an earlier release.
pub fn followed_up(lines: &Lines, dashboard: &Dashboard, replaced: Option<&Dashboard>) -> String {
    let roles = lines.roles();
    let mut done = lines.done.clone();
    for line in &lines.lines {
        let Item::LeaveOut(filters) = &line.item else { continue };
        let which = scope(filters, &roles);
        let changes = dashboard.changes.iter().filter(|change| change.kind == ChangeKind::Removed && !change.off);
        let rows: usize = changes.filter(|change| change.step.ends_with(&which)).map(|change| change.rows).sum();
        let added = format!("Added “{}”.", describe(&line.item, &roles));
        match done.iter_mut().find(|sentence| **sentence == added) {
            // A stacked table's figures are left out after its rows are counted.
            Some(_) if roles.stacked.is_some() => {}
            Some(sentence) if rows == 0 => *sentence = format!("There are no rows {which} to leave out."),
            Some(sentence) => *sentence = format!("Left out {rows} row{} {which}.", if rows == 1 { "" } else { "s" }),
            None if rows > 0 && !lines.read.is_empty() => done.push(format!("The rows {which} are still left out.")),
            None => {}
        }
    }
    if let Some(before) = replaced.map(|card| card.figures_before(dashboard)) {
        done.push("I wrote the script anew from the plan. The one before is kept in Versions.".into());
        if !before.is_empty() {
            done.push(format!("Key figures have changed: before, {}.", listing(&before, "and")));
        }
    }
    let said = [reading(lines), done].concat().join(" ");
    if lines.read.is_empty() {
        return format!("{said}\n\n{}", dashboard.answer);
    }
    let mut answers: Vec<_> = (lines.lines.iter().filter(|line| line.latest))
        .map(|line| match &line.item {
            Item::Missing { reason, .. } if !line.asked => reason.as_str(),
            _ => &dashboard.answer,
        })
        .collect();
    answers.dedup();
    format!("{}\n\n{said}", answers.join(" "))
}

pub fn declined(text: &str, misread: &Misread, context: &Context) -> Message {
    let advice = match misread {
        Misread::Either(..) => "Which do you mean?",
        _ => "Try one of these, or connect a model for open-ended questions.",
    };
    let suggestions = request::nearest(text, misread, &questions(context.roles), context);
    Message { suggestions, ..plain(&format!("{} {advice}", misread.explain(text))) }
}

/// How each other table stands to the first.
pub fn joins(tables: &Tables) -> Message {
    let (mut sentences, mut suggestions) = (Vec::new(), Vec::new());
    let roles = tables.joined(tables.safe_joins());
    for table in tables.others() {
        sentences.push(match tables.joins.iter().find(|join| join.table == table) {
            None => format!("No column of “{table}” matches one here, so it cannot be joined."),
            Some(join) if join.multiplies => format!(
                "“{table}” has several rows for one “{}”, so joining it would repeat rows. Say “join {table}” to do so all the same.",
                join.key
            ),
            Some(join) => format!("“{table}” joins on “{}”, so its columns can be used too.", join.key),
        });
    }
    for joined in &roles.joined {
        let groups = joined.columns.iter().map(|(_, name)| name).filter(|name| roles.groups.contains(name));
        suggestions.extend(groups.take(2).map(|name| describe(&Item::Query(Query::by(roles.main(), name)), &roles)));
    }
    Message { suggestions, ..plain(&sentences.join(" ")) }
}
