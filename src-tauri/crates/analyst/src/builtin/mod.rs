//! The analyst that needs no model: column roles, then a typed plan, then `analysis.py`.

mod keys;
mod overview;
mod plan;
mod refit;
mod replies;
mod request;
mod roles;
mod script;
mod spec;
mod suggestions;
mod tables;
mod wording;

use workings_analysis::{Analysis, Message, NamedTable, Plan};
use workings_reader::{Reading, Table};

use crate::{Analyst, Desk, Draft, Error, Impression, commit};
use plan::{Lines, Stage};
use roles::Role;
use tables::Tables;

pub struct Builtin;

impl Analyst for Builtin {
    fn impression(&self, desk: &Desk) -> Result<Impression, Error> {
        let tables = Tables::of(desk.analysis)?;
        let roles = tables.joined(tables.safe_joins());
        let one_row = format!("{} {}", overview::one_row(&roles), replies::joins(&tables).text).trim_end().into();
        Ok(Impression { one_row, questions: replies::questions(&roles), check: roles.check })
    }

    fn plan(&self, desk: &Desk, question: Option<&str>) -> Result<Draft, Error> {
        let tables = Tables::of(desk.analysis)?;
        let mut lines = Lines::new(&tables);
        let Some(question) = question else {
            lines.add_overview();
            return Ok(draft(lines.checklist(None), "Here is my plan for the overview.".into()));
        };
        if let Err(misread) = lines.apply(question, Stage::Question) {
            return Ok(Draft { plan: None, message: replies::declined(question, &misread, &tables.context(&[])) });
        }
        let said = replies::said(&lines);
        // "Leave out refunds" asks nothing, so it gets the overview without them.
        if !lines.has_questions() {
            lines.add_overview();
        }
        let question = lines.lines.iter().any(|line| line.asked).then(|| question.into());
        Ok(draft(lines.checklist(question), said))
    }

    fn edit_plan(&self, desk: &Desk, plan: &Plan, request: &str) -> Result<Draft, Error> {
        let tables = Tables::of(desk.analysis)?;
        let mut lines = Lines::of(plan, &tables);
        Ok(match lines.apply(request, if plan.question.is_some() { Stage::Question } else { Stage::Overview }) {
            Ok(()) => draft(lines.checklist(plan.question.clone()), replies::said(&lines)),
            Err(misread) => {
                Draft { plan: None, message: replies::declined(request, &misread, &tables.context(&lines.lines)) }
            }
        })
    }

    fn refit_plan(&self, desk: &Desk, plan: &Plan, earlier: &[NamedTable]) -> Result<Draft, Error> {
        refit::plan(desk.analysis, plan, earlier)
    }

    fn analyze(&self, desk: &Desk, plan: &Plan) -> Result<Message, Error> {
        let tables = Tables::of(desk.analysis)?;
        let lines = Lines::of(plan, &tables);
        // Lines that had to be changed in reading are worded anew.
        let plan = if lines.done.is_empty() { plan } else { &lines.checklist(plan.question.clone()) };
        desk.publish(&script_for(&lines, &tables), plan, true)
    }

    fn follow_up(&self, desk: &Desk, request: &str) -> Result<Message, Error> {
        let tables = Tables::of(desk.analysis)?;
        let plan = desk.analysis.plan()?.unwrap_or_default();
        let mut lines = Lines::of(&plan, &tables);
        let had_own_script = desk.analysis.script()?.is_none_or(|script| script == script_for(&lines, &tables));
        let replaced = if had_own_script { None } else { desk.analysis.dashboard()? };
        if let Err(misread) = lines.apply(request, Stage::FollowUp) {
            return Ok(replies::declined(request, &misread, &tables.context(&lines.lines)));
        }
        if !lines.has_questions() {
            return Ok(replies::plain("That would leave nothing on the card. Ask another question first."));
        }
        let trial = desk.try_on_card(&script_for(&lines, &tables), true)?;
        if trial.dashboard.rows_used == 0 {
            return Ok(replies::plain("That would leave out every row, so I changed nothing."));
        }
        let text = replies::followed_up(&lines, &trial.dashboard, replaced.as_ref());
        Ok(Message { text, ..commit(trial, &lines.checklist(plan.question))? })
    }
}

impl Builtin {
    /// Whole requests that a draft could become.
    pub fn complete(analysis: &Analysis, draft: &str) -> Result<Vec<String>, Error> {
        let tables = Tables::of(analysis)?;
        let lines = Lines::of(&analysis.plan()?.unwrap_or_default(), &tables).lines;
        let context = tables.context(&lines);
        Ok(request::complete(draft, &replies::questions(context.roles), &context))
    }

    /// How the other tables join the first, and what can be asked of them.
    pub fn joins(analysis: &Analysis) -> Result<Message, Error> {
        Ok(replies::joins(&*Tables::of(analysis)?))
    }

    /// The table from which most others can be looked up, if that is not the first.
    pub fn main_table(analysis: &Analysis) -> Result<Option<String>, Error> {
        let tables = analysis.tables()?;
        let reach = |main: usize| {
            let mut all: Vec<_> = tables.iter().map(|it| (&*it.name, &*it.table, &it.reading)).collect();
            all[..=main].rotate_right(1);
            Tables::read(&all).safe_joins().count()
        };
        if tables.len() < 2 || Tables::of(analysis)?.safe_joins().count() + 1 == tables.len() {
            return Ok(None);
        }
        let main = (0..tables.len()).rev().max_by_key(|main| reach(*main)).filter(|main| *main > 0);
        Ok(main.map(|main| tables[main].name.clone()))
    }

    /// Whether `other` has a row of details for each of the table's keys, as a summary of its figures does not.
    pub fn describes(table: &NamedTable, name: &str, other: &Table) -> bool {
        let tables = Tables::read(&[(&table.name, &table.table, &table.reading), (name, other, &Reading::default())]);
        let (before, after) = (tables.joined([].iter()), tables.joined(tables.safe_joins()));
        let is_detail = |field: &roles::Field| field.role == Role::Category || field.formula.is_some();
        after.fields[before.fields.len()..].iter().any(is_detail)
    }
}

fn script_for(lines: &Lines, tables: &Tables) -> String {
    let roles = lines.roles();
    let is_unused = |table: &&str| roles.joined.iter().all(|joined| joined.join.table != *table);
    script::write(&lines.workable(&roles), &roles, &tables.others().filter(is_unused).collect::<Vec<_>>())
}

fn draft(plan: Plan, text: String) -> Draft {
    Draft { plan: Some(plan), message: replies::plain(&text) }
}
