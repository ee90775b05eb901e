//! Carries a plan over to tables that have been read anew, with the user's edits to it.
//!
//! The edits are whatever sets the plan apart from a first draft for the earlier tables. So it follows only the
//! differences between that draft and one for the tables as they are now.

use workings_analysis::{Analysis, NamedTable, Plan};

use super::plan::{Lines, Stage};
use super::roles::Roles;
use super::spec::{Item, Line};
use super::tables::Tables;
use super::wording::describe;
use crate::{Draft, Error};

pub fn plan(analysis: &Analysis, plan: &Plan, earlier: &[NamedTable]) -> Result<Draft, Error> {
    let old = Tables::read(&earlier.iter().map(|it| (&*it.name, &*it.table, &it.reading)).collect::<Vec<_>>());
    let (new, edited) = (Tables::of(analysis)?, Lines::of(plan, &old).lines);
    let named = analysis.tables()?;
    let renamed = named.iter().zip(earlier).map(|(now, earlier)| (&*now.name, now.renamed_since(earlier))).collect();
    let carrier = Carrier { was: old.context(&edited).roles, now: new.context(&edited).roles, tables: &new, renamed };

    let question = plan.question.as_deref();
    let (before, after) = (drafted(&old, question).unwrap_or_default(), drafted(&new, question));
    let mut lines = Lines::new(&new);
    match after {
        Some(after) if items(&before).eq(items(&edited)) => lines.lines = after,
        after => {
            lines.lines = edited.iter().filter_map(|line| carrier.carry(line)).collect();
            let before: Vec<_> = before.iter().filter_map(|line| carrier.carry(line)).collect();
            after.into_iter().for_each(|after| follow(&mut lines.lines, &before, after));
        }
    }
    if !lines.has_questions() {
        lines.add_overview();
    }

    let mut text = "I have fitted the plan to the data as it is now read.".to_owned();
    for line in edited.iter().filter(|line| carrier.carry(line).is_none_or(|line| !has(&lines.lines, &line))) {
        text += &format!(" Dropped “{}”.", describe(&line.item, carrier.was));
    }
    let question = plan.question.clone().filter(|_| lines.lines.iter().any(|line| line.asked));
    Ok(super::draft(lines.checklist(question), text))
}

/// `None` if the question cannot be asked of these tables.
fn drafted(tables: &Tables, question: Option<&str>) -> Option<Vec<Line>> {
    let mut lines = Lines::new(tables);
    question.map_or(Ok(()), |question| lines.apply(question, Stage::Question)).ok()?;
    if !lines.has_questions() {
        lines.add_overview();
    }
    Some(lines.lines)
}

/// Changes `lines` as the draft has changed from `before` to `after`.
fn follow(lines: &mut Vec<Line>, before: &[Line], after: Vec<Line>) {
    lines.retain(|line| has(&after, line) || !has(before, line));
    for (place, line) in after.into_iter().enumerate() {
        if !has(before, &line) && !has(lines, &line) {
            lines.insert(place.min(lines.len()), line);
        }
    }
}

fn items(lines: &[Line]) -> impl Iterator<Item = &Item> {
    lines.iter().map(|line| &line.item)
}

fn has(lines: &[Line], line: &Line) -> bool {
    items(lines).any(|item| *item == line.item)
}

struct Carrier<'a> {
    was: &'a Roles,
    now: &'a Roles,
    tables: &'a Tables,
    /// For each table, the main one first, each column's name before with its name now.
    renamed: Vec<(&'a str, Vec<(String, String)>)>,
}

impl Carrier<'_> {
    /// The line under the new names. If one of its columns has gone or has another kind, its words must be understood
    /// afresh.
    fn carry(&self, line: &Line) -> Option<Line> {
        let mut item = line.item.clone();
        if let Item::Join(join) = &mut item {
            let theirs = self.renamed.iter().filter(|(table, _)| *table == join.table);
            rename(&mut join.their_key, theirs.flat_map(|(_, names)| names));
        }
        for name in item.names_mut() {
            // A name that another table has given up may still be the main table's.
            let tables = if self.now.field(name).is_some() { 1 } else { self.renamed.len() };
            rename(name, self.renamed[..tables].iter().flat_map(|(_, names)| names));
        }
        let kinds = |item: &Item, roles: &Roles| -> Vec<_> {
            item.columns().iter().map(|name| roles.field(name).map(|field| field.kind)).collect()
        };
        if kinds(&line.item, self.was) != kinds(&item, self.now) {
            let (words, mut afresh) = (describe(&item, self.now), Lines::new(self.tables));
            afresh.apply(&words, Stage::Overview).ok()?;
            item = afresh.lines.into_iter().map(|line| line.item).find(|item| describe(item, self.now) == words)?;
        }
        Some(Line { item, ..line.clone() })
    }
}

fn rename<'a>(name: &mut String, mut renamed: impl Iterator<Item = &'a (String, String)>) {
    if let Some((_, now)) = renamed.find(|(was, _)| was == name) {
        name.clone_from(now);
    }
}
