//! The typed plan in plain words, which is also how a request is said back.

mod scope;

use workings_analysis::{PlanItem, Shown};

use super::roles::{Formula, Role, Roles, Word};
pub use scope::{scope, side, when};

use super::spec::{Aggregate, Cycle, Group, Item, Line, Listing, Measure, Query};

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
    let mut item = PlanItem { text: describe(&line.item, roles), shown: shown(&line.item), ..PlanItem::default() };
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
        Item::Why(_) | Item::Relation { .. } | Item::Compare { .. } | Item::Findings => Shown::Comparison,
        Item::LeaveOut(_) | Item::Join(_) | Item::Listing(_) | Item::BalanceCheck => Shown::Table,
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
        Item::Compare { measure: of, sides, .. } => {
            format!("compare {} {}", measure(of, roles), scope::sides(sides, roles))
        }
        Item::Listing(listing) => describe_listing(listing, roles),
        Item::Join(join) => format!("join “{}” on {}", join.table, roles.label(&join.key)),
        Item::Findings => "what stands out, beyond chance".into(),
        Item::Cashflow => "money in and out".into(),
        Item::BalanceCheck => "check the rows against the running balance".into(),
        Item::Missing { wanted, .. } => wanted.clone(),
        Item::LeaveOut(_) => "leave out the rows".into(),
    };
    let (mut among, mut order) = ("", String::new());
    if let Item::Query(query) = item {
        among = if query.share.is_some() && !query.filters.is_empty() { ", among the rows" } else { "" };
        order.extend(query.top.map(|top| match top.count {
            Some(count) => format!(", the {count} {}", end(top.lowest)),
            None => format!(", {} first", end(top.lowest)),
        }));
    }
    sentence_case(&format!("{}{order}", format!("{what}{among} {}", scope(item.filters(), roles)).trim_end()))
}

fn describe_query(query: &Query, roles: &Roles) -> String {
    let mut words = vec![figure(query, roles)];
    words.extend(query.group.iter().map(|group| match group {
        Group::Time { per: None, .. } => grouping(group, roles),
        _ => format!("by {}", grouping(group, roles)),
    }));
    words.extend(query.split.iter().map(|column| format!("for each {}", roles.label(column))));
    words.join(" ")
}

/// What a query's numbers are, such as "sales", "average sales per day" or "share of sales where product is Tea".
pub fn figure(query: &Query, roles: &Roles) -> String {
    let name = measure(&query.measure, roles);
    match (&query.share, &query.each) {
        (Some(part), _) => {
            let whole = if query.measure == Measure::Rows { plural(&roles.noun) } else { name };
            // "Share of sales" is about money, even where a row is a sale.
            let whole = if query.measure == Measure::Rows && whole == "sales" { "orders".into() } else { whole };
            format!("share of {whole} {}", scope(part, roles)).trim_end().into()
        }
        (_, Some(each)) => {
            format!("average {} per {}", name.strip_prefix("total ").unwrap_or(&name), grouping(each, roles))
        }
        _ => name,
    }
}

fn grouping(group: &Group, roles: &Roles) -> String {
    let unit = match group {
        Group::Column(column) => return roles.label(column),
        Group::Time { per, .. } => per.map_or("over time", |per| per.name()),
        Group::Cycle { cycle: Cycle::Weekday, .. } => "weekday",
        Group::Cycle { cycle: Cycle::Hour, .. } => "hour of the day",
        Group::Cycle { cycle: Cycle::Month, .. } => "month of the year",
    };
    let is_usual = roles.time.as_deref().is_none_or(|time| time == group.column());
    if is_usual { unit.into() } else { format!("{unit} of {}", roles.label(group.column())) }
}

fn describe_listing(listing: &Listing, roles: &Roles) -> String {
    let Some(by) = &listing.by else { return "list the rows".into() };
    let count = listing.top.count.map_or_else(String::new, |count| format!("{count} "));
    let rows = if listing.top.count == Some(1) { "row".into() } else { format!("{count}rows") };
    match (roles.is_measured(by), listing.top.lowest) {
        (true, lowest) => format!("the {rows} with the {} {}", end(lowest), roles.label(by)),
        (false, lowest) => format!("the {} {rows}", if lowest { "earliest" } else { "latest" }),
    }
}

fn end(lowest: bool) -> &'static str {
    if lowest { "lowest" } else { "highest" }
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
        Aggregate::Last
            if roles.role(column) == Role::Balance && (roles.statement.is_some() || Word::Balance.is_in(column)) =>
        {
            "closing balance".into()
        }
        Aggregate::Last => format!("latest {label}"),
    }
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
