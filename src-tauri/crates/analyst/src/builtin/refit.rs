//! Carries a plan over to tables that have been read anew, with the user's edits to it.
//!
//! The edits are whatever sets the plan apart from a first draft for the earlier tables. So it follows only the
//! differences between that draft and one for the tables as they are now.

use workings_analysis::{Analysis, NamedTable, Plan};

use super::plan::{Lines, Stage};
use super::roles::Roles;
use super::spec::{Filter, Group, Item, Line, Measure};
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
        for name in names_in(&mut item) {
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

/// Every place in which an item names a field.
fn names_in(item: &mut Item) -> Vec<&mut String> {
    fn measured(measure: &mut Measure) -> Option<&mut String> {
        if let Measure::Of(_, column) = measure { Some(column) } else { None }
    }
    fn tested(filters: &mut [Filter]) -> impl Iterator<Item = &mut String> {
        filters.iter_mut().map(|filter| &mut filter.column)
    }
    fn grouped(group: &mut Group) -> &mut String {
        let (Group::Column(column) | Group::Time { column, .. } | Group::Cycle { column, .. }) = group;
        column
    }
    match item {
        Item::Query(query) => (query.group.iter_mut().chain(&mut query.each).map(grouped))
            .chain(measured(&mut query.measure))
            .chain(&mut query.split)
            .chain(tested(&mut query.filters))
            .chain(query.share.iter_mut().flat_map(|share| tested(share)))
            .collect(),
        Item::Spread { column, filters } => tested(filters).chain([column]).collect(),
        Item::Why(why) => tested(&mut why.filters).chain(measured(&mut why.measure)).chain([&mut why.time]).collect(),
        Item::Relation { x, y, filters } => tested(filters).chain([x, y]).collect(),
        Item::Compare { measure, sides, filters } => {
            tested(filters).chain(tested(sides)).chain(measured(measure)).collect()
        }
        Item::Listing(listing) => tested(&mut listing.filters).chain(&mut listing.by).collect(),
        Item::LeaveOut(filters) => tested(filters).collect(),
        Item::Join(join) => vec![&mut join.key],
        Item::KeyFigures | Item::Findings | Item::Cashflow | Item::BalanceCheck | Item::Missing { .. } => Vec::new(),
    }
}
