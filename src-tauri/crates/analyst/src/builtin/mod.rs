//! The analyst that needs no model: column roles, then a typed plan, then `analysis.py`.

mod overview;
mod request;
mod roles;
mod script;
mod spec;
mod wording;

use workings_analysis::{Message, Plan, PlanItem, Refusal};

use crate::{Analyst, Desk, Draft, Error, Impression};
use request::{Misread, Request};
use roles::Roles;
use spec::{Item, Line};

pub struct Builtin;

impl Analyst for Builtin {
    fn impression(&self, desk: &Desk) -> Result<Impression, Error> {
        let roles = roles(desk)?;
        Ok(Impression { one_row: overview::one_row(&roles), questions: questions(&roles), check: roles.check })
    }

    fn plan(&self, desk: &Desk, question: Option<&str>) -> Result<Draft, Error> {
        let roles = roles(desk)?;
        let Some(question) = question else {
            let lines: Vec<_> = overview::items(&roles).into_iter().map(|item| Line { item, asked: false }).collect();
            return Ok(draft(None, &lines, &roles, "Here is my plan for the overview.".into()));
        };
        let mut lines = Vec::new();
        Ok(match apply(question, &mut lines, &roles, true) {
            Ok(_) => {
                let read: Vec<_> = lines.iter().map(|line| wording::describe(&line.item, &roles)).collect();
                draft(Some(question.into()), &lines, &roles, format!("I read that as “{}”.", read.join("” and “")))
            }
            Err(misread) => declined(&misread, &roles),
        })
    }

    fn edit_plan(&self, desk: &Desk, plan: &Plan, request: &str) -> Result<Draft, Error> {
        let roles = roles(desk)?;
        let mut lines = lines(plan, &roles);
        Ok(match apply(request, &mut lines, &roles, plan.question.is_some()) {
            Ok(said) => draft(plan.question.clone(), &lines, &roles, said),
            Err(misread) => declined(&misread, &roles),
        })
    }

    fn analyze(&self, desk: &Desk, plan: &Plan) -> Result<Message, Error> {
        let roles = roles(desk)?;
        desk.publish(&script::write(&lines(plan, &roles), &roles), plan, true)
    }

    fn follow_up(&self, desk: &Desk, request: &str) -> Result<Message, Error> {
        let roles = roles(desk)?;
        let plan = desk.analysis.plan()?.unwrap_or_default();
        let mut lines = lines(&plan, &roles);
        // The answer moves on to the new question.
        lines.iter_mut().for_each(|line| line.asked = false);
        let said = match apply(request, &mut lines, &roles, true) {
            Ok(said) => said,
            Err(misread) => return Ok(declined(&misread, &roles).message),
        };
        let message = desk.publish(&script::write(&lines, &roles), &checklist(plan.question, &lines, &roles), true)?;
        Ok(Message { text: format!("{}\n\n{said}", message.text), ..message })
    }
}

fn roles(desk: &Desk) -> Result<Roles, Error> {
    let tables = desk.analysis.tables()?;
    let first = tables.first().ok_or(workings_analysis::Error::from(Refusal::NoData))?;
    Ok(Roles::read(&first.name, &first.table, &first.reading))
}

fn questions(roles: &Roles) -> Vec<String> {
    overview::questions(roles).into_iter().map(|(question, _)| question).collect()
}

/// The plan as typed lines. A line that a model wrote has only its text, which is read as a request.
fn lines(plan: &Plan, roles: &Roles) -> Vec<Line> {
    let from_text = |item: &PlanItem| match request::read(&item.text, roles, 0) {
        Ok(Request::Add(read)) => read,
        _ => Item::Missing { wanted: item.text.clone(), reason: "This line needs a model.".into() },
    };
    let line = |item: &PlanItem| {
        serde_json::from_value(item.spec.clone())
            .unwrap_or_else(|_| Line { item: from_text(item), asked: plan.question.is_some() })
    };
    plan.items.iter().map(line).collect()
}

/// Changes the lines as the request asks, and says how it was read.
fn apply(text: &str, lines: &mut Vec<Line>, roles: &Roles, asked: bool) -> Result<String, Misread> {
    let suggested = overview::questions(roles).into_iter().find(|(question, _)| question == text);
    let request = suggested.map_or_else(|| request::read(text, roles, lines.len()), |(_, item)| Ok(Request::Add(item)));
    Ok(match request? {
        Request::Drop(index) => format!("Dropped “{}”.", wording::describe(&lines.remove(index).item, roles)),
        Request::Add(item) => {
            let text = wording::describe(&item, roles);
            if let Some(line) = lines.iter_mut().find(|line| line.item == item) {
                line.asked |= asked;
                return Ok(format!("“{text}” is already in the plan."));
            }
            lines.push(Line { item, asked });
            format!("Added “{text}”.")
        }
    })
}

fn checklist(question: Option<String>, lines: &[Line], roles: &Roles) -> Plan {
    Plan { question, items: lines.iter().map(|line| wording::plan_item(line, roles)).collect() }
}

fn draft(question: Option<String>, lines: &[Line], roles: &Roles, text: String) -> Draft {
    Draft { plan: Some(checklist(question, lines, roles)), message: Message { text, ..Message::default() } }
}

fn declined(misread: &Misread, roles: &Roles) -> Draft {
    let text = format!("{misread} Try one of these, or connect a model for open-ended questions.");
    Draft { plan: None, message: Message { text, suggestions: questions(roles), ..Message::default() } }
}
