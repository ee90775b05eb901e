//! What a careful analyst would say and ask first about a table with these roles.

use super::roles::{Role, Roles};
use super::spec::{Aggregate, Item, Measure, Query, Top};
use super::wording::{self, listing, plural};

const MOST_RANKINGS: usize = 3;

pub fn one_row(roles: &Roles) -> String {
    let shown = roles.time.iter().chain(roles.groups.iter().take(3)).chain(roles.numbers.iter().take(2));
    let mut labels: Vec<_> = shown.map(|name| roles.label(name)).collect();
    if labels.is_empty() {
        labels = roles.fields.iter().take(4).map(|field| roles.label(&field.name)).collect();
    }
    let noun = if roles.noun == "row" { "record" } else { &roles.noun };
    format!("Each row is one {noun}, with its {}.", listing(&labels, "and"))
}

pub fn items(roles: &Roles) -> Vec<Item> {
    let main = roles.main();
    let mut items = vec![Item::KeyFigures];
    items.extend(roles.time.iter().map(|time| Item::Query(Query::over(main.clone(), time, None))));
    let name = roles.with_role(Role::Name).next().filter(|_| main != Measure::Rows && roles.time.is_none());
    let groups = name.map(|field| &field.name).into_iter().chain(&roles.groups);
    items.extend(groups.take(MOST_RANKINGS).map(|group| Item::Query(Query::by(main.clone(), group))));
    if let Measure::Of(Aggregate::Mean, column) = main
        && roles.role(&column) != Role::Flag
    {
        items.push(Item::Spread { column, filters: Vec::new() });
    }
    items
}

/// Three or four questions, each with the plan line that answers it.
pub fn questions(roles: &Roles) -> Vec<(String, Item)> {
    let mut candidates = items(roles);
    candidates.truncate(4);
    let others = roles.numbers.iter().skip(1).map(|name| roles.measure(name)).chain([Measure::Rows]);
    for measure in others.take(3) {
        candidates.extend(roles.groups.first().map(|group| Item::Query(Query::by(measure.clone(), group))));
        candidates.extend(roles.time.iter().map(|time| Item::Query(Query::over(measure.clone(), time, None))));
    }
    let columns = roles.numbers.iter().filter(|name| roles.role(name) != Role::Flag).take(3);
    candidates.extend(columns.map(|column| Item::Spread { column: column.clone(), filters: Vec::new() }));
    candidates.extend([roles.main(), Measure::Rows].map(|measure| Item::Query(Query { measure, ..Query::default() })));

    let mut questions: Vec<(String, Item)> = Vec::new();
    for item in candidates {
        if let Some(question) = question(&item, roles).filter(|text| questions.iter().all(|(other, _)| other != text)) {
            questions.push((question, item));
        }
    }
    questions.truncate(4);
    questions
}

fn question(item: &Item, roles: &Roles) -> Option<String> {
    use super::spec::Group;
    Some(match item {
        Item::Query(Query { measure, group, top: None | Some(Top { lowest: false, .. }), .. }) => {
            let name = wording::measure(measure, roles);
            match group {
                Some(Group::Time { .. }) if name == "sales" => "How did sales change over time?".into(),
                Some(Group::Time { .. }) => format!("How did the {name} change over time?"),
                Some(Group::Column(column)) => format!("Which {} has the highest {name}?", roles.label(column)),
                None if *measure == Measure::Rows => format!("How many {} are there?", plural(&roles.noun)),
                None => format!("What is the {name}?"),
            }
        }
        Item::Spread { column, .. } => format!("What is the spread of {}?", roles.label(column)),
        _ => return None,
    })
}
