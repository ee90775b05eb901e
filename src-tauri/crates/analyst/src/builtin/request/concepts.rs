//! The column that an everyday word such as "revenue" stands for, or what the table lacks.

use super::names::salary;
use super::phrases::Key;
use crate::builtin::roles::{Field, Role, Roles, Word, words};
use crate::builtin::spec::{Filter, Test};

/// A column's name, or a sentence that names what is missing.
pub type Found = Result<String, String>;

/// None for a key that stands for no column.
pub fn column(key: Key, roles: &Roles) -> Option<Found> {
    let flows = roles.statement.as_ref().filter(|flows| !flows.statement.is_journal());
    let numbers = || roles.fields.iter().filter(|field| field.is_number());
    let named = |name: &str| only(numbers().filter(|field| words(&field.name).iter().any(|word| word == name)));
    let (found, lacking) = match key {
        Key::Sales | Key::Income | Key::Earn if flows.is_some() => (flows.map(|flows| flows.money_in.clone()), ""),
        Key::Spending | Key::Spend | Key::Pay | Key::Cost if flows.is_some() => {
            (flows.map(|flows| flows.money_out.clone()), "")
        }
        Key::Sales => (sales(roles), "sales"),
        Key::Income => (sales(roles).or_else(|| salary(roles).map(|field| field.name.clone())), "income"),
        Key::Spending => (
            costs(roles).or_else(|| amount(roles).filter(|_| !is_selling(roles) && roles.statement.is_none())),
            "spending",
        ),
        Key::Cost => (costs(roles), "cost"),
        Key::Amount => (amount(roles), "amount"),
        Key::Quantity => (quantity(roles), "quantity"),
        Key::Price => {
            let priced = only(numbers().filter(|field| field.is(Word::Price) && field.role == Role::Level));
            let factor = roles.product.as_ref().map(|product| product.price.clone());
            let asked = named("price").filter(|name| roles.role(name) == Role::Level || factor.is_none());
            (asked.or(factor).or(priced), "price")
        }
        Key::Owed => {
            let is_owed =
                |field: &&Field| field.is(Word::Owed) || (field.is(Word::Balance) && field.role == Role::Amount);
            (only(numbers().filter(is_owed)), "amount owed")
        }
        Key::Age => (named("age"), "age"),
        Key::Rating => (named("rating").or_else(|| named("stars")).or_else(|| named("score")), "rating"),
        Key::Temperature => (named("temperature").or_else(|| named("temp")), "temperature"),
        Key::Payee => (flows.and_then(|flows| flows.payee.clone()), "payee"),
        Key::Product => (roles.groups.iter().find(|name| is_goods(name)).cloned(), "product"),
        Key::Profit => return Some(named("profit").ok_or_else(|| no_profit(roles, "profit"))),
        Key::Margin if named("profit").is_none() => return Some(Err(no_profit(roles, "a margin"))),
        _ => return None,
    };
    Some(found.ok_or_else(|| format!("The table has no {lacking} column.")))
}

/// What a verb such as "sold" measures, where the request names no column.
pub fn of_verb(verb: Key, roles: &Roles, by_someone: bool) -> Found {
    let pay = || salary(roles).map(|field| field.name.clone());
    let is_paid = |field: &&Field| roles.statement.is_none() && words(&field.name).contains(&"paid".into());
    let found = match verb {
        Key::Sell => sales(roles).or_else(|| quantity(roles)),
        Key::Earn | Key::Make if roles.statement.is_none() => sales(roles).or_else(pay),
        Key::Pay => pay().or_else(|| only(roles.with_role(Role::Amount).filter(is_paid))).or_else(|| amount(roles)),
        // What a customer spends is the shop's sales, but what the shop spends is not.
        Key::Spend if by_someone => amount(roles),
        _ => None,
    };
    let noun = match verb {
        Key::Sell => Key::Sales,
        Key::Earn | Key::Make => Key::Income,
        _ => Key::Spending,
    };
    found.map(Ok).or_else(|| column(noun, roles)).unwrap_or_else(|| Err(String::new()))
}

pub fn quantity(roles: &Roles) -> Option<String> {
    let counts = roles.with_role(Role::Amount).filter(|field| field.is(Word::Quantity));
    roles.product.as_ref().map(|product| product.quantity.clone()).or_else(|| only(counts))
}

/// A statement's money in, if that is all that the filter picks, as "salary" does.
pub fn money_in<'a>(filter: &Filter, roles: &'a Roles) -> Option<&'a String> {
    let flows = roles.statement.as_ref()?;
    let picked: Vec<_> = match &filter.test {
        Test::OneOf(values) => values.iter().collect(),
        Test::Mentions(word) => {
            let values = roles.field(&filter.column)?.values.iter();
            values.filter(|value| words(value).contains(&word.to_lowercase())).collect()
        }
        _ => return None,
    };
    let comes_in = picked.iter().all(|value| flows.statement.sources.contains(value));
    (comes_in && !picked.is_empty()).then_some(&flows.money_in)
}

/// Whether a column says what was sold.
pub fn is_goods(name: &str) -> bool {
    words(name).iter().any(|word| ["product", "item", "article", "sku", "dish"].contains(&word.as_str()))
}

/// Whether a word says that money went back.
pub fn is_refund(text: &str) -> bool {
    words(text).iter().any(|word| word.starts_with("refund") || word.starts_with("return"))
}

/// The amount that the table is about.
pub fn amount(roles: &Roles) -> Option<String> {
    let main = roles.statement.as_ref().map(|flows| &flows.net).or(roles.numbers.first());
    main.filter(|name| roles.role(name) == Role::Amount).cloned()
}

fn sales(roles: &Roles) -> Option<String> {
    let is_total = |name: &String| roles.product.as_ref().is_some_and(|product| &product.total == name);
    let main = amount(roles).filter(|name| (Word::Sales.is_in(name) || is_total(name)) && !Word::Cost.is_in(name));
    roles.sales.clone().or(main.filter(|_| roles.statement.is_none()))
}

fn is_selling(roles: &Roles) -> bool {
    let says_so = |word: &String| ["sales", "revenue", "turnover", "income"].contains(&word.as_str());
    roles.sales.is_some() || amount(roles).is_some_and(|name| words(&name).iter().any(says_so))
}

fn costs(roles: &Roles) -> Option<String> {
    only(roles.fields.iter().filter(|field| field.is_number() && field.is(Word::Cost)))
}

fn no_profit(roles: &Roles, wanted: &str) -> String {
    let costs = roles.fields.iter().filter(|field| field.is_number() && field.is(Word::Cost));
    let costs: Vec<_> = costs.map(|field| field.name.as_str()).collect();
    match costs.as_slice() {
        [] => format!("The table has no cost column, so {wanted} cannot be worked out."),
        _ if sales(roles).is_none() => format!("The table has no sales column, so {wanted} cannot be worked out."),
        _ => format!(
            "The table does not say what the goods cost in all (it has “{}”), so {wanted} cannot be worked out.",
            costs.join("” and “")
        ),
    }
}

fn only<'a>(mut fields: impl Iterator<Item = &'a Field>) -> Option<String> {
    fields.next().filter(|_| fields.next().is_none()).map(|field| field.name.clone())
}
