//! The plan's lines, and how requests change them.

use workings_analysis::{Plan, PlanItem};

use super::request::{self, Misread, Request};
use super::roles::{Role, Roles};
use super::spec::{Aggregate, Filter, Item, Line, Measure, Query, Test, Why};
use super::tables::{Tables, joins_in};
use super::wording::{self, describe};
use super::{overview, suggestions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The overview's plan is being edited, so its answer stays the overview's.
    Overview,
    /// A question's plan is being made or edited.
    Question,
    /// There is a card, whose answer moves on to the new question. The earlier ones stay on it.
    FollowUp,
}

pub struct Lines<'a> {
    tables: &'a Tables,
    pub lines: Vec<Line>,
    /// The questions that were understood, in the plan's words.
    pub read: Vec<String>,
    /// What else was done, a sentence each.
    pub done: Vec<String>,
}

impl<'a> Lines<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Self { tables, lines: Vec::new(), read: Vec::new(), done: Vec::new() }
    }

    /// A line that a model wrote has only its text, which is read as a request.
    pub fn of(plan: &Plan, tables: &'a Tables) -> Self {
        let from_text = |item: &PlanItem| match request::read(&item.text, &tables.context(&[])).as_deref() {
            Ok([Request::Ask(items)]) if items.len() == 1 => items[0].clone(),
            _ => Item::Missing { wanted: item.text.clone(), reason: "This line needs a model.".into() },
        };
        let line = |item: &PlanItem| {
            let unread = |_| Line { item: from_text(item), asked: plan.question.is_some(), latest: false };
            serde_json::from_value(item.spec.clone()).unwrap_or_else(unread)
        };
        let mut lines = Self { lines: plan.items.iter().map(line).collect(), ..Self::new(tables) };
        lines.follow_product();
        lines
    }

    /// A saved plan may name quantity × price where the amount that is made has a discount taken off.
    fn follow_product(&mut self) {
        let roles = self.roles();
        let Some(product) = &roles.product else { return };
        let (plain, total) = (format!("{} × {}", product.quantity, product.price), product.total.clone());
        if roles.field(&plain).is_some() || roles.field(&total).is_none_or(|total| total.formula.is_none()) {
            return;
        }
        let names = self.lines.iter_mut().flat_map(|line| line.item.names_mut());
        let names: Vec<_> = names.filter(|name| **name == plain).collect();
        self.done.extend((!names.is_empty()).then(|| format!("The plan now uses “{total}” in place of “{plain}”.")));
        names.into_iter().for_each(|name| name.clone_from(&total));
    }

    pub fn add_overview(&mut self) {
        let roles = self.tables.joined(self.tables.safe_joins());
        let joins = self.tables.safe_joins().cloned().map(Item::Join);
        for item in overview::items(&roles).into_iter().chain(joins) {
            self.include(item);
        }
        self.lines.iter_mut().for_each(|line| (line.asked, line.latest) = (false, false));
    }

    pub fn apply(&mut self, text: &str, stage: Stage) -> Result<(), Misread> {
        let before = self.lines.clone();
        let context = self.tables.context(&before);
        let suggested =
            suggestions::questions(context.roles).into_iter().find(|(question, _)| question.eq_ignore_ascii_case(text));
        let requests =
            suggested.map_or_else(|| request::read(text, &context), |(_, item)| Ok(vec![Request::Ask(vec![item])]));
        for request in requests? {
            self.carry_out(request, stage, context.roles);
        }
        self.join_what_is_needed(&before);
        Ok(())
    }

    fn carry_out(&mut self, request: Request, stage: Stage, roles: &Roles) {
        let named = |lines: &[Line], at: usize| format!("“{}”", describe(&lines[at].item, roles));
        match request {
            Request::Refine(items) if stage != Stage::FollowUp => {
                let at = self.lines.iter().position(|line| line.latest).unwrap_or(self.lines.len());
                self.lines.retain(|line| !line.latest);
                self.put(at, items, stage, roles);
            }
            Request::Ask(items) | Request::Refine(items) => self.put(self.lines.len(), items, stage, roles),
            Request::Replace(at, items) => {
                self.done.push(format!("Dropped {}.", named(&self.lines, at)));
                self.lines.remove(at);
                self.put(at, items, stage, roles);
            }
            Request::Overview => {
                self.add_overview();
                self.done.push("The plan now has the overview.".into());
            }
            Request::Keep(filters) => {
                for Filter { column, test } in filters {
                    // "Only tea" takes the place of "only espresso".
                    let keeps = |old: &Filter| old.column == column && matches!(old.test, Test::Not(_));
                    let is_replaced =
                        |item: &Item| matches!(item, Item::LeaveOut(old) if old.len() == 1 && keeps(&old[0]));
                    self.lines.retain(|line| matches!(test, Test::Not(_)) || !is_replaced(&line.item));
                    let test = if let Test::Not(test) = test { *test } else { Test::Not(test.into()) };
                    self.put(self.lines.len(), vec![Item::LeaveOut(vec![Filter { column, test }])], stage, roles);
                }
            }
            Request::Drop(mut places) => {
                places.sort_unstable();
                places.dedup();
                self.done.extend(places.iter().map(|&at| match &self.lines[at].item {
                    Item::LeaveOut(filters) => format!("Put back the rows {}.", wording::scope(filters, roles)),
                    _ => format!("Dropped {}.", named(&self.lines, at)),
                }));
                places.into_iter().rev().for_each(|at| _ = self.lines.remove(at));
            }
            Request::Move { from, to } => {
                self.done.push(format!("Moved {} to line {}.", named(&self.lines, from), to + 1));
                let line = self.lines.remove(from);
                self.lines.insert(to, line);
            }
            Request::Swap(first, second) => {
                self.done.push(format!("Swapped {} and {}.", named(&self.lines, first), named(&self.lines, second)));
                self.lines.swap(first, second);
            }
        }
    }

    /// Puts the items at this place, unless the plan has them already.
    fn put(&mut self, mut at: usize, items: Vec<Item>, stage: Stage, roles: &Roles) {
        for item in items {
            let is_question = !item.shapes_the_table();
            // A follow-up that the data cannot answer leaves the card's answer as it is.
            let is_declined = stage == Stage::FollowUp && matches!(item, Item::Missing { .. });
            if is_question && self.read.is_empty() {
                for line in &mut self.lines {
                    (line.latest, line.asked) = (false, line.asked && (stage != Stage::FollowUp || is_declined));
                }
            }
            let text = describe(&item, roles);
            let known = self.lines.iter().position(|line| line.item == item);
            match (is_question, known) {
                (true, _) => self.read.push(text),
                (false, Some(_)) => self.done.push(format!("“{text}” is already in the plan.")),
                (false, None) => self.done.push(format!("Added “{text}”.")),
            }
            let place = known.unwrap_or_else(|| {
                self.lines.insert(at, Line { item, asked: false, latest: false });
                at += 1;
                at - 1
            });
            self.lines[place].asked |= is_question && stage != Stage::Overview && !is_declined;
            self.lines[place].latest = is_question;
        }
    }

    fn include(&mut self, item: Item) -> bool {
        let is_new = self.lines.iter().all(|line| line.item != item);
        self.lines.extend(is_new.then_some(Line { item, asked: false, latest: false }));
        is_new
    }

    /// Adds those safe joins without which a new or newly asked line would lack a column.
    fn join_what_is_needed(&mut self, before: &[Line]) {
        let new =
            self.lines.iter().filter(|line| !before.contains(line) && (line.latest || line.item.shapes_the_table()));
        let needed: Vec<String> = new.flat_map(|line| line.item.columns()).map(String::from).collect();
        let mut joins: Vec<_> = self.tables.safe_joins().collect();
        for spare in self.tables.safe_joins() {
            let others = joins.iter().copied().filter(|join| *join != spare);
            let roles = self.tables.joined(joins_in(&self.lines).chain(others));
            joins.retain(|join| *join != spare || needed.iter().any(|name| roles.field(name).is_none()));
        }
        for join in joins {
            if self.include(Item::Join(join.clone())) {
                self.done.push(format!("For that I joined “{}” on “{}”.", join.table, join.key));
            }
        }
    }

    pub fn roles(&self) -> Roles {
        self.tables.planned(&self.lines)
    }

    /// Whether any line gives a figure, or says why it cannot.
    pub fn has_questions(&self) -> bool {
        self.lines.iter().any(|line| !line.item.shapes_the_table())
    }

    /// The lines as they can be carried out. One that has lost its column, as when a join is dropped, says so.
    pub fn workable(&self, roles: &Roles) -> Vec<Line> {
        let workable = |line: &Line| match obstacle(&line.item, roles) {
            Some(reason) => {
                Line { item: Item::Missing { wanted: describe(&line.item, roles), reason }, ..line.clone() }
            }
            None => line.clone(),
        };
        self.lines.iter().map(workable).collect()
    }

    pub fn checklist(&self, question: Option<String>) -> Plan {
        let roles = self.roles();
        let workable = self.workable(&roles);
        let item = |(line, workable)| PlanItem {
            spec: serde_json::to_value::<&Line>(line).unwrap_or_default(),
            ..wording::plan_item(workable, &roles)
        };
        Plan { question, items: self.lines.iter().zip(&workable).map(item).collect() }
    }
}

fn obstacle(item: &Item, roles: &Roles) -> Option<String> {
    if let Some(name) = item.columns().into_iter().find(|name| roles.role(name) == Role::Empty) {
        return Some(format!("The table has no column “{name}”, or the join that brought it was dropped."));
    }
    let unit = roles.unit.as_deref().filter(|_| item.measured().is_some_and(|name| roles.is_in_units(name)));
    if let Some(unit) = unit.filter(|unit| item.groupings().contains(unit) && !item.kept_apart().contains(unit)) {
        return Some(format!("That would mix figures that differ in “{unit}”. Ask for one, or for each of them."));
    }
    match item {
        Item::Join(join) if roles.joined.iter().all(|joined| joined.join != *join) => {
            Some(format!("There is no table “{}” with a column “{}”.", join.table, join.their_key))
        }
        Item::Query(Query { measure: Measure::Of(Aggregate::Sum, name), .. })
        | Item::Compare { measure: Measure::Of(Aggregate::Sum, name), .. }
        | Item::Why(Why { measure: Measure::Of(Aggregate::Sum, name), .. })
            if roles.is_repeated(name) =>
        {
            Some(format!("The join repeats “{name}” in several rows, so its sum would count it many times."))
        }
        _ => None,
    }
}
