//! What a careful analyst would say and draw first about a table with these roles.

use super::roles::{Book, Field, Formula, Role, Roles, Word};
use super::spec::{Aggregate, Item, Measure, Query};
use super::wording::listing;

const MOST_RANKINGS: usize = 3;
const MOST_NAMES: usize = 20_000;
const MOST_LINES: usize = 8;

pub fn one_row(roles: &Roles) -> String {
    let labels = |names: Vec<&String>| listing(&names.iter().map(|name| roles.label(name)).collect::<Vec<_>>(), "and");
    if let Some(statement) = roles.statement.as_ref().map(|flows| &flows.statement).filter(|_| roles.stacked.is_none())
    {
        let balance = if statement.balance.is_some() { ", with the balance after it" } else { "" };
        return match statement.book {
            Book::Bank => format!("Each row is one transaction: money in or out{balance}."),
            Book::Stock => format!("Each row is one movement of goods, in or out{balance}."),
            Book::Journal => "Each row is one line of a journal: a debit or a credit to an account.".into(),
            Book::Accounts => "Each row is an amount of income or of spending.".into(),
        };
    }
    let name = name(roles).map(|field| roles.label(&field.name));
    if let Some([first, .., last]) = roles.stacked.as_ref().map(|stacked| stacked.across.columns.as_slice()) {
        let noun = name.unwrap_or_else(|| "series".into());
        return format!("Each row is one {noun}, with a figure for each period from {first} to {last}.");
    }
    let numbers = roles.numbers.iter().filter(|name| roles.field(name).is_some_and(|field| field.formula.is_none()));
    if let Some(time) = roles.time.as_ref().filter(|_| roles.is_series())
        && !roles.numbers.is_empty()
    {
        return format!(
            "Each row is one point in time ({}), with its {}.",
            roles.label(time),
            labels(numbers.take(4).collect())
        );
    }
    if let (Some(time), Some(group)) = (&roles.time, panel(roles).filter(|_| !roles.numbers.is_empty())) {
        let (group, time, numbers) = (roles.label(group), roles.label(time), labels(numbers.take(4).collect()));
        return format!("Each row is one {group} at one point in time ({time}), with its {numbers}.");
    }
    if roles.noun == "response" {
        return "Each row is one response to a survey.".into();
    }
    let mut shown: Vec<_> = roles.time.iter().chain(roles.groups.iter().take(3)).chain(numbers.take(2)).collect();
    if shown.is_empty() {
        shown = roles.fields.iter().take(4).map(|field| &field.name).collect();
    }
    let noun = if roles.noun == "row" { "record" } else { &roles.noun };
    format!("Each row is one {noun}, with its {}.", labels(shown))
}

/// The column that names each row.
fn name(roles: &Roles) -> Option<&Field> {
    let names = roles.with_role(Role::Name).filter(|field| field.blanks * 5 <= roles.rows);
    names.min_by_key(|field| (!field.is(Word::Name), field.is(Word::Id)))
}

/// The time, unless it only says when named rows came to be, as a hiring date does, and not when they were measured.
pub fn time_of_figures(roles: &Roles) -> Option<&str> {
    let averaged = matches!(roles.main(), Measure::Of(Aggregate::Mean, _));
    let of_things = name(roles).is_some_and(|name| name.is(Word::Name)) || Word::Being.is_in(&roles.noun);
    roles.time.as_deref().filter(|_| !(averaged && of_things && roles.stacked.is_none()))
}

/// In a stacked table each name has a series of its own, so it is a grouping too. So are months by name.
pub fn searched_name(roles: &Roles) -> Option<&String> {
    name(roles).filter(|name| roles.stacked.is_some() || name.is(Word::Calendar)).map(|field| &field.name)
}

pub fn items(roles: &Roles) -> Vec<Item> {
    let mut items = vec![Item::KeyFigures];
    items.extend(if roles.statement.is_some() { statement(roles) } else { charts(roles) });
    items.push(Item::Findings);
    items
}

fn statement(roles: &Roles) -> Vec<Item> {
    let Some(flows) = &roles.statement else { return Vec::new() };
    let by = |amount: &String, group: &String| Item::Query(Query::by(roles.measure(amount), group));
    if flows.statement.is_journal() {
        let over_time = roles.time.iter().map(|time| Query::over(roles.measure(&flows.money_in), time, None));
        return roles
            .groups
            .iter()
            .take(1)
            .map(|account| by(&flows.net, account))
            .chain(over_time.map(Item::Query))
            .collect();
    }
    let mut items: Vec<Item> = roles.time.iter().map(|_| Item::Cashflow).collect();
    let [has_out, has_in] = flows.statement.ways;
    // Two kinds of row are mostly just money in and money out.
    let tells =
        |name: &&String| flows.payee.as_ref() == Some(name) || roles.field(name).is_some_and(|it| it.distinct > 2);
    let groups = roles.groups.iter().filter(tells).take(if roles.rows < 20 && roles.stacked.is_none() { 1 } else { 2 });
    items.extend(groups.flat_map(|group| has_out.then(|| by(&flows.money_out, group))));
    items.extend(flows.payee.iter().filter(|_| has_in).map(|payee| by(&flows.money_in, payee)));
    if let Some(balance) = &flows.statement.balance {
        if let (Measure::Of(Aggregate::Last, _), Some(time)) = (roles.measure(balance), &roles.time) {
            items.push(Item::Query(Query::over(roles.measure(balance), time, None)));
        }
        items.push(Item::BalanceCheck);
    }
    items
}

fn charts(roles: &Roles) -> Vec<Item> {
    let main = roles.main();
    let averaged = matches!(main, Measure::Of(Aggregate::Mean | Aggregate::Weighted, _));
    let mut items = time_of_figures(roles).map(|time| over_time(roles, time, averaged)).unwrap_or_default();
    let rankings = rankings(roles, averaged);
    let by = |measure: Measure, group: &String| Item::Query(Query::by(measure, group));
    items.extend(rankings.iter().map(|group| by(main.clone(), group)));
    items.extend(roles.actual().and(roles.unit.as_ref()).map(|scenario| by(main.clone(), scenario)));
    items.extend(roles.gap.iter().zip(&rankings).map(|(gap, group)| by(roles.measure(gap), group)));
    let answers: Vec<&String> = (roles.fields.iter())
        .filter_map(|field| if let Some(Formula::Favourable(scale, _)) = &field.formula { Some(scale) } else { None })
        .collect();
    items.extend(answers.iter().take(MOST_RANKINGS).map(|scale| by(Measure::Rows, scale)));
    let lists_things = lists_things(roles);
    if averaged && lists_things && answers.is_empty() {
        items.extend(roles.groups.first().map(|group| by(Measure::Rows, group)));
    }
    let spread = distinct_numbers(roles).into_iter().filter(|name| roles.role(name) != Role::Flag);
    let wanted = 3_usize.saturating_sub(items.len()).max(usize::from(averaged && !roles.is_series()));
    let worth_it = roles.rows >= 20 && (lists_things || (averaged && roles.stacked.is_none()));
    let spread = spread.take(if worth_it || items.is_empty() { wanted } else { 0 });
    items.extend(spread.map(|column| Item::Spread { column: column.clone(), filters: Vec::new() }));
    items
}

fn over_time(roles: &Roles, time: &str, averaged: bool) -> Vec<Item> {
    let few = |group: &&String| roles.field(group).is_some_and(|field| field.distinct <= MOST_LINES);
    let split = panel(roles).filter(few).filter(|_| averaged).cloned();
    let mut measures = vec![roles.main()];
    if roles.is_series() || split.is_some() {
        measures.extend(distinct_numbers(roles).into_iter().skip(1).take(3).map(|name| roles.measure(name)));
    } else if averaged && roles.noun != "row" {
        measures.insert(0, Measure::Rows);
    }
    let item = |measure| Item::Query(Query { split: split.clone(), ..Query::over(measure, time, None) });
    measures.into_iter().map(item).collect()
}

/// The columns to rank the main figure by. Names come first, unless they are people's or are often shared.
fn rankings(roles: &Roles, averaged: bool) -> Vec<&String> {
    // A rate of yes or no, or a rating with few values, ranks no names.
    let main = roles.numbers.first().and_then(|name| roles.field(name));
    let ranks_names = main.is_some_and(|main| main.role != Role::Flag && main.distinct * 10 > roles.rows.min(100));
    let name = name(roles).filter(|name| ranks_names && name.distinct <= MOST_NAMES);
    let leads = |name: &&Field| name.distinct * 10 >= roles.rows * 9 && !(averaged && Word::Being.is_in(&roles.noun));
    let is_a_label = |field: &&Field| roles.is_text(&field.name) && field.distinct == roles.rows && roles.rows <= 30;
    let name = name
        .or_else(|| roles.with_role(Role::Code).find(is_a_label).filter(|_| ranks_names && roles.groups.is_empty()));
    let first = name.filter(|name| leads(name) || roles.groups.is_empty()).map(|field| &field.name);
    // Readings taken in turn differ by the time of day, and little by anything noted beside them.
    let most = if roles.is_series() { 1 } else { MOST_RANKINGS };
    first.into_iter().chain(&roles.groups).take(most).collect()
}

/// Whether the number of rows means anything, as it does not in a grid of figures for each period.
pub fn lists_things(roles: &Roles) -> bool {
    !roles.is_series() && roles.stacked.is_none() && panel(roles).is_none()
}

/// The column whose values each have a series of their own.
fn panel(roles: &Roles) -> Option<&String> {
    let moments = roles.field(roles.time.as_ref()?)?.distinct;
    let fits = |group: &Field| (moments * group.distinct).abs_diff(roles.rows) * 10 <= roles.rows;
    roles.groups.iter().find(|group| roles.noun == "row" && roles.field(group).is_some_and(fits))
}

/// The numbers without those that follow from an earlier one.
pub fn distinct_numbers(roles: &Roles) -> Vec<&String> {
    let mut chosen: Vec<&String> = Vec::new();
    for name in &roles.numbers {
        if !chosen.iter().any(|other| roles.are_related(name, other)) {
            chosen.push(name);
        }
    }
    chosen
}

/// The figures at the top of the card.
pub fn key_figures(roles: &Roles) -> Vec<Measure> {
    let mut measures = vec![roles.main()];
    if let Some(flows) = &roles.statement {
        let balance = flows.statement.balance.iter().map(|name| roles.measure(name));
        measures = [&flows.money_in, &flows.money_out, &flows.net].map(|name| roles.measure(name)).into();
        measures.truncate(if flows.statement.is_journal() { 2 } else { 3 });
        measures.extend(balance.filter(|measure| matches!(measure, Measure::Of(Aggregate::Last, _))));
        measures.extend((flows.statement.book != Book::Accounts).then_some(Measure::Rows));
        return measures;
    }
    let of_main = |aggregate| roles.numbers.first().map(|main| Measure::Of(aggregate, main.clone()));
    let counted = lists_things(roles).then_some(Measure::Rows);
    measures.extend(roles.gap.iter().flat_map(|_| &roles.numbers[1..]).take(2).map(|name| roles.measure(name)));
    let owed = roles.with_role(Role::Amount).filter(|field| field.is(Word::Balance));
    measures.extend(owed.map(|field| roles.measure(&field.name)).chain(counted));
    match roles.numbers.first().map(|main| roles.role(main)) {
        Some(Role::Amount) if panel(roles).is_none() && roles.stacked.is_none() => {
            measures.extend(of_main(Aggregate::Mean))
        }
        Some(Role::Level) if roles.is_series() => {
            measures.extend([Aggregate::Last, Aggregate::Min, Aggregate::Max].map(of_main).into_iter().flatten())
        }
        Some(Role::Level) if roles.rows >= 12 => measures.extend(of_main(Aggregate::Median)),
        _ => {}
    }
    measures.extend(roles.numbers.iter().skip(1).map(|name| roles.measure(name)));
    let mut different = Vec::new();
    for measure in measures {
        if !different.contains(&measure) && different.len() < 4 {
            different.push(measure);
        }
    }
    different
}
