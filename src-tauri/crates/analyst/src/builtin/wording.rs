//! The typed plan in plain words, which is also how a request is said back.

use workings_analysis::{PlanItem, Shown};

use super::roles::{Formula, Role, Roles, Word};
use super::spec::{Aggregate, Comparison, Cycle, Filter, Group, Item, Line, Measure, Query, Test, When};

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn plan_item(line: &Line, roles: &Roles) -> PlanItem {
    let mut item = PlanItem {
        text: describe(&line.item, roles),
        shown: shown(&line.item),
        spec: serde_json::to_value(line).unwrap_or_default(),
        ..PlanItem::default()
    };
    if let Item::Missing { reason, .. } = &line.item {
        item.tick = workings_analysis::Tick::Cannot;
        item.note = Some(reason.clone());
    }
    item
}

fn shown(item: &Item) -> Shown {
    match item {
        Item::KeyFigures | Item::Missing { .. } | Item::Query(Query { group: None, .. }) => Shown::OneNumber,
        Item::Query(Query { group: Some(Group::Time { .. }), top: None, .. }) => Shown::OverTime,
        Item::Query(Query { split: Some(_), .. }) => Shown::Comparison,
        Item::Query(_) => Shown::Ranking,
        Item::Spread { .. } => Shown::Spread,
        Item::Cashflow => Shown::OverTime,
        Item::Why(_) | Item::Relation { .. } | Item::Findings => Shown::Comparison,
        Item::LeaveOut(_) | Item::BalanceCheck => Shown::Table,
    }
}

pub fn describe(item: &Item, roles: &Roles) -> String {
    let what = match item {
        Item::KeyFigures => "the key figures".into(),
        Item::Query(query) => describe_query(query, roles),
        Item::Spread { column, .. } => format!("the spread of {}", roles.label(column)),
        Item::Why(why) => {
            let way = if why.low { "low" } else { "high" };
            format!("why {} is {way} in {}", when(&why.when), measure(&why.measure, roles))
        }
        Item::Relation { x, y, .. } => format!("{} against {}", roles.label(y), roles.label(x)),
        Item::Findings => "what stands out, beyond chance".into(),
        Item::Cashflow => "money in and out".into(),
        Item::BalanceCheck => "check the rows against the running balance".into(),
        Item::Missing { wanted, .. } => wanted.clone(),
        Item::LeaveOut(_) => "leave out the rows".into(),
    };
    sentence_case(format!("{what} {}", scope(item.filters(), roles)).trim_end())
}

fn describe_query(query: &Query, roles: &Roles) -> String {
    let measure = measure(&query.measure, roles);
    let group = match &query.group {
        None => return measure,
        Some(Group::Column(column)) => format!("by {}", roles.label(column)),
        Some(Group::Time { per: None, .. }) => "over time".into(),
        Some(Group::Time { per: Some(per), .. }) => format!("by {}", per.name()),
        Some(Group::Cycle { cycle: Cycle::Weekday, .. }) => "by weekday".into(),
        Some(Group::Cycle { cycle: Cycle::Hour, .. }) => "by hour of the day".into(),
        Some(Group::Cycle { cycle: Cycle::Month, .. }) => "by month of the year".into(),
    };
    let split = query.split.iter().map(|column| format!(" for each {}", roles.label(column))).collect::<String>();
    let top = query.top.map_or_else(String::new, |top| {
        let end = if top.lowest { "lowest" } else { "highest" };
        top.count.map_or_else(|| format!(", {end} first"), |count| format!(", the {count} {end}"))
    });
    format!("{measure} {group}{split}{top}")
}

/// Such as "sales", "average price" or "number of orders".
pub fn measure(measure: &Measure, roles: &Roles) -> String {
    let Measure::Of(aggregate, column) = measure else { return format!("number of {}", plural(&roles.noun)) };
    let label = roles.label(column);
    if roles.sales.as_deref() == Some(column) {
        let one = |which: &str| format!("{which} {}", roles.noun);
        match aggregate {
            Aggregate::Sum => return "sales".into(),
            Aggregate::Mean => return one("average"),
            Aggregate::Median => return one("median"),
            Aggregate::Min => return one("smallest"),
            Aggregate::Max => return one("largest"),
            Aggregate::Distinct | Aggregate::Last | Aggregate::Weighted => {}
        }
    }
    let field = roles.field(column);
    let formula = field.and_then(|field| field.formula.as_ref());
    let is_difference = matches!(formula, Some(Formula::Difference(..)));
    let is_answer = label.ends_with("?”");
    match aggregate {
        Aggregate::Sum if Word::Total.is_in(&label) || roles.is_flow(column) || is_difference => label,
        Aggregate::Sum => format!("total {label}"),
        Aggregate::Mean if roles.role(column) == Role::Flag => match formula {
            Some(Formula::Favourable(scale, _)) => format!("share of favourable answers to {}", roles.label(scale)),
            _ if label.starts_with('“') => format!("share of yes to {label}"),
            _ => format!("“{label}” rate"),
        },
        Aggregate::Mean if is_answer => format!("average answer to {label}"),
        Aggregate::Mean if roles.role(column) == Role::Amount && Word::Total.is_in(&label) => {
            format!("{label} per {}", roles.noun)
        }
        Aggregate::Mean if Word::Average.is_in(&label) => label,
        Aggregate::Mean => format!("average {label}"),
        Aggregate::Weighted if Word::Average.is_in(&label) => format!("overall {label}"),
        Aggregate::Weighted => format!("weighted average {label}"),
        Aggregate::Median => format!("median {label}"),
        Aggregate::Min => format!("lowest {label}"),
        Aggregate::Max => format!("highest {label}"),
        Aggregate::Distinct => format!("number of different values of {label}"),
        Aggregate::Last if roles.role(column) == Role::Balance => "closing balance".into(),
        Aggregate::Last => format!("latest {label}"),
    }
}

/// Which rows the filters pick, such as "for Tea in March 2025"; empty if there are none.
pub fn scope(filters: &[Filter], roles: &Roles) -> String {
    let phrases = filters.iter().map(|filter| phrase(&roles.label(&filter.column), &filter.test, false));
    phrases.collect::<Vec<_>>().join(" ")
}

fn phrase(label: &str, test: &Test, negated: bool) -> String {
    let not = if negated { "not " } else { "" };
    match test {
        Test::Not(test) => phrase(label, test, !negated),
        Test::OneOf(values) => format!("where {label} is {not}{}", listing(values, "or")),
        Test::Contains(text) if negated => format!("where {label} does not contain “{text}”"),
        Test::Contains(text) => format!("where {label} contains “{text}”"),
        Test::Flag(set) => format!("where {label} is {not}{}", if *set { "yes" } else { "no" }),
        Test::Number(comparison, number) => {
            let comparison = match comparison {
                Comparison::Under => "under ",
                Comparison::AtMost => "at most ",
                Comparison::Equal => "",
                Comparison::AtLeast => "at least ",
                Comparison::Over => "over ",
            };
            format!("where {label} is {not}{comparison}{number}")
        }
        Test::Blank => format!("where {label} is {not}blank"),
        Test::During(period) => format!("{not}{} {}", if period.day.is_some() { "on" } else { "in" }, when(period)),
        Test::Dates { from, to } => {
            let ends = [("from", from), ("up to", to)];
            let ends =
                ends.iter().filter_map(|(word, day)| Some(format!("{word} {}", day.as_ref()?.strftime("%-d %B %Y"))));
            format!("{not}{}", ends.collect::<Vec<_>>().join(" "))
        }
        Test::Weekdays(days) => {
            let names: Vec<_> =
                days.iter().filter_map(|&day| WEEKDAYS.get(usize::from(day))).map(|d| plural(d)).collect();
            format!("{not}on {}", listing(&names, "and"))
        }
    }
}

pub fn when(when: &When) -> String {
    let month = when.month.and_then(|month| MONTHS.get(usize::from(month).wrapping_sub(1)));
    let parts = [
        when.day.map(|day| day.to_string()),
        month.map(ToString::to_string),
        when.quarter.map(|quarter| format!("Q{quarter}")),
        when.year.map(|year| year.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Such as "a, b and c".
pub fn listing(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if noun == "person" => "people".into(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") || noun.ends_with("sh") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

pub fn sentence_case(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
