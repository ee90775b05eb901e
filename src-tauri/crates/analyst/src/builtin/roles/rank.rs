//! Which columns matter most: the time, the numbers, the groupings, and what a row is.

use std::cmp::Reverse;

use foldhash::HashMap;
use workings_reader::{Check, Kind, Table};

use super::cells::{Cells, share};
use super::derived::is_on_a_scale;
use super::overlap::is_an_order_id;
use super::{Field, Formula, Role, Roles, Word, words};
use crate::builtin::wording::plural;

const MICROSECONDS_A_DAY: f64 = 86_400e6;

pub fn time(roles: &Roles) -> Option<String> {
    let times = roles.fields.iter().filter(|field| matches!(field.role, Role::Date | Role::Year));
    let usable = times.filter(|field| field.distinct > 1 && field.blanks * 2 <= roles.rows);
    usable.min_by_key(|field| (field.is(Word::SideDate), field.role == Role::Year)).map(|field| field.name.clone())
}

/// A date or a product code never proves a repeat, however unique it happens to be.
pub fn proof(roles: &Roles, table: &Table) -> Option<String> {
    let has_time_of_day = |cells: Cells| share(cells.numbers().map(|moment| moment % MICROSECONDS_A_DAY != 0.0)) > 0.5;
    let candidates = roles.columns(table).into_iter().filter(|&(field, cells)| match field.role {
        Role::Code => !field.is(Word::ThingCode) && !field.is(Word::Position),
        Role::Date => has_time_of_day(cells),
        _ => false,
    });
    let fields = candidates.map(|(field, _)| field).filter(|field| field.distinct * 5 >= roles.rows * 2);
    fields.min_by_key(|field| (Reverse(field.distinct), field.role == Role::Date)).map(|field| field.name.clone())
}

/// From the name of a column that differs in nearly every row, or else from the table's name.
pub fn noun(roles: &Roles, table: &str) -> String {
    let keys = roles.fields.iter().filter(|field| matches!(field.role, Role::Code | Role::Name));
    let unique = keys.filter(|field| field.distinct * 20 >= roles.rows * 19 && roles.rows > 2);
    // An invoice line is no invoice.
    let unique = unique.filter(|field| !words(&field.name).contains(&"line".into()));
    let named = unique.flat_map(|field| words(&field.name)).find(|word| Word::Noun.is_in(word));
    let singular = |word: String| {
        let stems = [word.strip_suffix("ies").map(|stem| format!("{stem}y")), word.strip_suffix('s').map(String::from)];
        // A table of sales by month holds no single sales, but it has a column of them.
        let is_column = roles.fields.iter().any(|field| words(&field.name).contains(&word));
        // Nor is a row a country, where each country has many.
        let recurs = |stem: &str| roles.with_role(Role::Category).any(|field| field.name.eq_ignore_ascii_case(stem));
        let is_noun = |stem: &String| Word::Noun.is_in(stem) && plural(stem) == word;
        stems.into_iter().flatten().find(|stem| is_noun(stem) && !is_column && !recurs(stem))
    };
    let questions = roles.fields.iter().filter(|field| field.is_a_question() || is_on_a_scale(field));
    let survey = (questions.count() >= 2).then(|| "response".to_string());
    let or_line = |noun: String| {
        let mut ids = roles.fields.iter().filter(|field| is_an_order_id(field) && words(&field.name).contains(&noun));
        let has_lines = ids.any(|id| (id.distinct + id.blanks) * 10 < roles.rows * 9);
        if has_lines { format!("{noun} line") } else { noun }
    };
    let of_table = || words(table).into_iter().find_map(singular).map(or_line);
    named.or(survey).or_else(of_table).unwrap_or_else(|| "row".into())
}

pub fn numbers(roles: &Roles) -> Vec<String> {
    let is_total = |field: &Field| roles.product.as_ref().is_some_and(|product| product.total == field.name);
    let interest = |field: &Field| match field.role {
        _ if field.distinct < 2 && roles.rows > 2 => 0,
        _ if field.blanks * 2 > roles.rows => 1,
        Role::Amount if is_total(field) && (field.formula.is_some() || !field.is(Word::Quantity)) => 9,
        Role::Amount if could_be_sales(field) && field.once_for.is_none() => 8,
        Role::Amount if Word::Charged.is_all_of(&field.name) => 8,
        Role::Amount if could_be_sales(field) => 7,
        Role::Amount if field.money => 7,
        Role::Level | Role::Flag if is_outcome(field) => 6,
        Role::Level if field.is(Word::Context) => 2,
        Role::Amount if field.is(Word::Total) => 5,
        Role::Amount => 4,
        Role::Balance if field.is_held() => 4,
        Role::Level | Role::Balance => 3,
        _ => 2,
    };
    let mut fields: Vec<_> =
        roles.fields.iter().filter(|field| field.is_number() || field.role == Role::Flag).collect();
    fields.retain(|field| interest(field) > 0 && (field.role != Role::Flag || is_outcome(field)));
    fields.sort_by_key(|field| Reverse(interest(field)));
    // With only a few numbers among its rows, a table is about the rows.
    if !roles.groups.is_empty() && fields.first().is_some_and(|main| main.role != Role::Amount && interest(main) == 1) {
        fields.clear();
    }
    fields.into_iter().map(|field| field.name.clone()).collect()
}

/// What a table sets out to learn, as against what describes its rows.
fn is_outcome(field: &Field) -> bool {
    let rated = field.role == Role::Level && field.is_a_question() && !field.is(Word::Context);
    field.is(Word::Outcome) || rated || matches!(field.formula, Some(Formula::Favourable(..)))
}

/// A row for each moment, at a steady pace. A log that holds nothing but readings may be irregular.
pub fn is_series(roles: &Roles, table: &Table) -> bool {
    let Some(time) = roles.time.as_ref().and_then(|name| roles.field(name)) else { return false };
    let columns = roles.columns(table);
    let steady = columns.iter().any(|(field, cells)| field.name == time.name && cells.regularity(0.2) > 0.6);
    let readings = time.formula.is_some() || roles.with_role(Role::Amount).next().is_none();
    let bare = roles.groups.is_empty() && roles.with_role(Role::Name).next().is_none();
    roles.noun == "row" && time.distinct * 20 >= roles.rows * 19 && (steady || (bare && readings))
}

pub fn groups(roles: &Roles, table: &Table) -> Vec<String> {
    let is_in_a_date = |field: &Field| {
        let mut formulas = roles.fields.iter().filter_map(|made| made.formula.as_ref());
        formulas.any(|formula| matches!(formula, Formula::Calendar(parts) if parts.contains(&field.name)))
    };
    let mut columns = roles.columns(table);
    columns.retain(|(field, _)| {
        let sorts = field.role == Role::Category || (field.role == Role::Flag && !field.is(Word::Outcome));
        sorts
            && !is_in_a_date(field)
            && field.distinct > 1
            && field.blanks * 2 <= roles.rows
            && !field.is(Word::Currency)
    });
    columns.sort_by_key(|(field, _)| {
        let codes = field.kind != Kind::Text || field.is(Word::Id) || is_an_order_id(field);
        let is_source = table.look().source_column.as_ref() == Some(&field.name);
        (field.distinct > 60 || is_source, codes && !field.is(Word::Class), !field.is(Word::Subject))
    });
    let mut chosen: Vec<(&Field, Cells)> = Vec::new();
    for (field, cells) in columns {
        match chosen.iter_mut().find(|(other, theirs)| other.distinct == field.distinct && decides(*theirs, cells)) {
            // A name says more than its code.
            Some(twin) if field.is(Word::Name) && !twin.0.is(Word::Name) => *twin = (field, cells),
            Some(_) => {}
            None => chosen.push((field, cells)),
        }
    }
    chosen.into_iter().map(|(field, _)| field.name.clone()).collect()
}

/// Whether each value of `key` goes with one value of `other`, as a code goes with its name.
fn decides(key: Cells, other: Cells) -> bool {
    let mut seen = HashMap::default();
    key.probes().all(|row| {
        let [key, other] = [key, other].map(|cells| (cells.text(row), cells.number(row).map(f64::to_bits)));
        *seen.entry(key).or_insert(other) == other
    })
}

pub fn could_be_sales(field: &Field) -> bool {
    let words = words(&field.name);
    field.is(Word::Sales)
        && words.iter().all(|word| Word::Sales.is_in(word) || Word::Filler.is_in(word))
        && (words.len() > 2 || !words.iter().any(|word| ["tax", "vat", "discount"].contains(&word.as_str())))
}

/// Asks which column is sales, where several could be and their sums differ.
pub fn sales_check(roles: &Roles, table: &Table) -> Option<Check> {
    let columns = roles.numbers.iter().filter_map(|name| {
        let field = roles.field(name).filter(|field| field.role == Role::Amount && could_be_sales(field))?;
        let sum = table.look().columns.iter().find(|column| &column.name == name)?.sum?;
        field.once_for.is_none().then_some((field, sum))
    });
    let mut rivals: Vec<(&Field, f64)> = columns.collect();
    rivals.dedup_by(|a, b| (a.1 - b.1).abs() < 0.005);
    let guess = roles.numbers.first().filter(|main| rivals.len() > 1 && &&rivals[0].0.name == main)?;
    let options = rivals.iter().map(|(field, sum)| (&*field.name, format!("{}, which comes to {sum:.2}", field.name)));
    Some(Check::new("meaning:sales", "Which column should count as sales?".into(), options, guess))
}

/// A column of currencies, of budget and actual, or of what a column of bare values measures.
pub fn unit(roles: &Roles) -> Option<String> {
    let main = roles.field(roles.numbers.first()?)?;
    let is_code = |value: &String| value.len() == 3 && value.bytes().all(|letter| letter.is_ascii_uppercase());
    let has_currencies = |field: &&Field| {
        let known = field.values.iter().any(|value| ["EUR", "USD", "GBP", "CHF", "JPY"].contains(&value.as_str()));
        let coded = known && field.values.iter().all(is_code);
        (coded || field.is(Word::Currency))
            && !(roles.converted && field.distinct > 1)
            && (main.money || main.is(Word::Price) || main.is(Word::Total) || main.is(Word::Value))
    };
    let texts = roles.fields.iter().filter(|field| field.kind == Kind::Text && (1..=60).contains(&field.distinct));
    // A second currency column, mostly blank, is that of a few payments abroad.
    let currency = texts
        .clone()
        .filter(has_currencies)
        .filter(|field| field.blanks * 2 <= roles.rows)
        .min_by_key(|field| field.distinct);
    let scenario = texts.clone().find(|field| actual(field).is_some());
    let unit = texts.filter(|field| field.distinct > 1 && field.is(Word::Unit) && Word::Value.is_all_of(&main.name));
    let currency = currency.filter(|field| field.distinct > 1 || scenario.is_none());
    currency.or(scenario).or_else(|| unit.max_by_key(|field| field.distinct)).map(|field| field.name.clone())
}

/// The one value that says "actual", in a column whose others all say "budget" or "forecast".
pub fn actual(field: &Field) -> Option<&String> {
    let (planned, others): (Vec<_>, Vec<_>) = field.values.iter().partition(|value| Word::Planned.is_in(value));
    match others[..] {
        [actual] if !planned.is_empty() && Word::Actual.is_in(actual) => Some(actual),
        _ => None,
    }
}

/// Averages and rates, each with the column that counts those behind it.
pub fn weights(roles: &Roles) -> Vec<(String, String)> {
    let counts =
        roles.fields.iter().filter(|field| field.is_number() && field.is(Word::Weight) && !field.is(Word::Ratio));
    let mut counts = counts.filter(|field| field.blanks == 0 && field.range().is_some_and(|(min, _)| min > 0.0));
    let (Some(count), None) = (counts.next(), counts.next()) else { return Vec::new() };
    let averages = roles.with_role(Role::Level).filter(|field| field.is(Word::Average) || field.format == "percent");
    averages.map(|field| (field.name.clone(), count.name.clone())).collect()
}

/// The columns of a sale's arithmetic, and columns that are variants of one measure, such as its low and high.
pub fn related_by_name(roles: &Roles) -> Vec<Vec<String>> {
    let numbers = || roles.fields.iter().filter(|field| field.is_number());
    let stem =
        |field: &Field| words(&field.name).into_iter().filter(|word| !Word::Variant.is_in(word)).collect::<Vec<_>>();
    let stems: Vec<_> = numbers().map(stem).collect();
    let variants = stems.iter().enumerate().filter(|(place, one)| !stems[..*place].contains(one)).map(|(_, one)| {
        numbers().zip(&stems).filter(|(_, other)| *other == one).map(|(field, _)| field.name.clone()).collect()
    });
    let is_traded = roles.product.is_some() || numbers().any(|field| field.is(Word::Quantity) || field.is(Word::Price));
    let in_sale = |field: &&Field| {
        let tax = words(&field.name).iter().any(|word| ["tax", "vat", "profit", "cost"].contains(&word.as_str()));
        tax || could_be_sales(field)
            || (is_traded && (field.is(Word::Quantity) || field.is(Word::Price) || field.is(Word::Total)))
    };
    let sale = numbers().filter(in_sale).map(|field| field.name.clone()).collect();
    variants.chain([sale]).filter(|set: &Vec<String>| set.len() > 1).collect()
}
