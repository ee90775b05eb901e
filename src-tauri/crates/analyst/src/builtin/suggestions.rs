//! The questions that are offered for a table.

use super::overview::{items, key_figures, lists_things};
use super::roles::{Book, Role, Roles};
use super::spec::{Group, Item, Measure, Query};
use super::wording::{self, plural};

/// Three or four questions, each with the plan line that answers it.
pub fn questions(roles: &Roles) -> Vec<(String, Item)> {
    let mut candidates = items(roles);
    candidates.truncate(4);
    candidates.extend((roles.rows >= 30).then_some(Item::Findings));
    let others = roles.numbers.iter().skip(1).map(|name| roles.measure(name));
    let others = others.chain(lists_things(roles).then_some(Measure::Rows));
    for measure in others.take(3) {
        candidates.extend(roles.groups.first().map(|group| Item::Query(Query::by(measure.clone(), group))));
        candidates.extend(roles.time.iter().map(|time| Item::Query(Query::over(measure.clone(), time, None))));
    }
    let figures = key_figures(roles).into_iter().chain([Measure::Rows]);
    candidates.extend(figures.map(|measure| Item::Query(Query { measure, ..Query::default() })));

    let mut questions: Vec<(String, Item)> = Vec::new();
    for item in candidates {
        if let Some(question) = question(&item, roles).filter(|text| questions.iter().all(|(other, _)| other != text)) {
            questions.push((question, item));
        }
    }
    questions.truncate(4);
    questions
}

fn ranking_question(measure: &Measure, column: &str, roles: &Roles) -> String {
    let (name, label) = (wording::measure(measure, roles), roles.label(column));
    let is_a_thing = !label.starts_with('“') && !label.ends_with("ed") && roles.role(column) != Role::Flag;
    match (measure, &roles.statement) {
        (Measure::Of(_, amount), Some(flows))
            if flows.payee.as_deref() == Some(column) && flows.statement.book != Book::Stock =>
        {
            if *amount == flows.money_in { "Where did the money come from?" } else { "Where did the money go?" }.into()
        }
        (Measure::Rows, _) if is_a_thing => format!("Which {label} has the most {}?", plural(&roles.noun)),
        _ if is_a_thing => format!("Which {label} has the highest {name}?"),
        _ => format!("What is the {name} by {label}?"),
    }
}

fn question(item: &Item, roles: &Roles) -> Option<String> {
    Some(match item {
        Item::Query(Query { measure, group, .. }) => {
            let name = wording::measure(measure, roles);
            match group {
                Some(Group::Time { .. }) if name == "sales" => "How did sales change over time?".into(),
                Some(Group::Time { .. }) => format!("How did the {name} change over time?"),
                Some(Group::Column(column)) => ranking_question(measure, column, roles),
                Some(Group::Cycle { .. }) => return None,
                None if *measure == Measure::Rows => format!("How many {} are there?", plural(&roles.noun)),
                None => format!("What is the {name}?"),
            }
        }
        Item::Spread { column, .. } => format!("What is the spread of {}?", roles.label(column)),
        Item::Cashflow => "How much came in and went out?".into(),
        Item::BalanceCheck => "Do the rows agree with the balance?".into(),
        Item::Findings => "What stands out?".into(),
        _ => return None,
    })
}
