//! Columns that follow from others, found from their values.

use super::cells::{Cells, share};
use super::field::{Field, Role};
use super::words::Word;

/// The search is cubic in this.
const MOST_NUMBERS: usize = 20;

/// total = quantity × price.
#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub quantity: String,
    pub price: String,
    pub total: String,
}

pub type Column<'a> = (&'a Field, Cells<'a>);

pub fn product(columns: &[Column]) -> Option<Product> {
    // Of two factors, the quantity is the one so named, or else the one in whole units.
    let counts = |(field, cells): &Column| (field.is(Word::Quantity), !field.is(Word::Price), cells.is_whole());
    triples(columns, |a, b| a * b).find_map(|[a, b, total]| {
        let (quantity, price) = if counts(&a) >= counts(&b) { (a, b) } else { (b, a) };
        let traded = quantity.0.is(Word::Quantity) || price.0.is(Word::Price) || total.0.money;
        let plain = quantity.1.is_whole() && !price.1.is_whole() && price.1.numbers().all(is_in_cents);
        ((traded || plain) && total.0.format != "percent" && !total.0.is(Word::Ratio)).then(|| Product {
            quantity: quantity.0.name.clone(),
            price: price.0.name.clone(),
            total: total.0.name.clone(),
        })
    })
}

/// Sets of columns in which one is the sum or the product of two others.
pub fn identities(columns: &[Column]) -> Vec<Vec<String>> {
    let found = triples(columns, |a, b| a + b).chain(triples(columns, |a, b| a * b));
    found.map(|triple| triple.iter().map(|(field, _)| field.name.clone()).collect()).collect()
}

/// Each rate that is one amount over another, with the amount that it is over.
pub fn rates(columns: &[Column]) -> Vec<(String, String)> {
    let pairs = triples(columns, |a, b| a * b).flat_map(|[a, b, _]| [(a.0, b.0), (b.0, a.0)]);
    let rates = pairs.filter(|(rate, base)| {
        base.role == Role::Amount && rate.role == Role::Level && (rate.is(Word::Ratio) || rate.format == "percent")
    });
    rates.map(|(rate, base)| (rate.name.clone(), base.name.clone())).collect()
}

pub fn is_in_cents(number: f64) -> bool {
    ((number * 100.0).round() - number * 100.0).abs() < 1e-4
}

/// Each `[a, b, c]` of number columns where c is `combine(a, b)` in nearly every row.
fn triples<'a>(columns: &[Column<'a>], combine: fn(f64, f64) -> f64) -> impl Iterator<Item = [Column<'a>; 3]> {
    let numbers: Vec<Column> = (columns.iter().copied())
        .filter(|(field, _)| matches!(field.role, Role::Amount | Role::Level) && field.distinct > 1)
        .take(MOST_NUMBERS)
        .collect();
    let count = numbers.len();
    (0..count)
        .flat_map(move |a| (a + 1..count).flat_map(move |b| (0..count).map(move |c| [a, b, c])))
        .filter(|[a, b, c]| c != a && c != b)
        .map(move |places| places.map(|place| numbers[place]))
        .filter(move |[a, b, c]| follows(a.1, b.1, c.1, combine))
}

fn follows(a: Cells, b: Cells, c: Cells, combine: fn(f64, f64) -> f64) -> bool {
    let rows = c.probes().filter_map(move |row| Some((combine(a.number(row)?, b.number(row)?), c.number(row)?)));
    // Zeros agree with too much, and cents may have been rounded.
    let agrees = rows.filter(|(_, found)| *found != 0.0).map(|(expected, found): (f64, f64)| {
        (expected - found).abs() <= (0.011_f64).min(found.abs() * 0.01).max(found.abs() * 1e-4)
    });
    share(agrees.clone().take(8)) > 0.5 && agrees.clone().nth(2).is_some() && share(agrees) >= 0.8
}
