//! Columns that follow from others, found from their values.

use super::cells::{Cells, share};
use super::field::{Field, Role};
use super::words::{Word, words};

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

/// Each rate that is one amount over another, as `[rate, part, base]`.
pub fn rates(columns: &[Column]) -> Vec<[String; 3]> {
    let with = |role| columns.iter().filter(move |(field, _)| field.role == role).take(MOST_NUMBERS);
    let rates =
        with(Role::Level).filter(|(rate, _)| rate.is(Word::Ratio) || rate.is_a_quotient() || rate.format == "percent");
    let found = rates.filter(|(rate, _)| rate.distinct > 2).filter_map(|&(rate, written)| {
        let mut pairs = with(Role::Amount)
            .flat_map(|part| with(Role::Amount).chain(with(Role::Balance)).map(move |base| (part, base)));
        let (part, base) = pairs.find(|((_, part), (_, base))| {
            let rows =
                written.probes().filter_map(|row| Some((part.number(row)? / base.number(row)?, written.number(row)?)));
            // Rates are mostly written rounded, and sometimes out of a hundred.
            [1.0, 100.0].into_iter().any(|scale| {
                let rows = rows.clone().filter(|(_, found)| *found != 0.0).take(200);
                share(rows.map(|(exact, found): (f64, f64)| (exact * scale / found - 1.0).abs() < 0.03)) >= 0.9
            })
        })?;
        Some([rate, part.0, base.0].map(|field| field.name.clone()))
    });
    found.collect()
}

/// Amounts called "Total …" that a like-named column exceeds. They are overall rates, and no sums.
pub fn false_totals(columns: &[Column]) -> Vec<String> {
    let rest = |field: &Field| words(&field.name).into_iter().skip(1).collect::<Vec<_>>();
    let totals = columns.iter().filter(|(field, cells)| {
        field.role == Role::Amount
            && field.is(Word::Total)
            && !field.money
            && !cells.is_whole()
            && !rest(field).is_empty()
    });
    let exceeded = totals.filter(|(total, whole)| {
        columns
            .iter()
            .filter(|(other, _)| other.role == Role::Level && rest(other) == rest(total))
            .any(|(_, part)| share(whole.probes().filter_map(|row| Some(part.number(row)? > whole.number(row)?))) > 0.2)
    });
    exceeded.map(|(field, _)| field.name.clone()).collect()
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
