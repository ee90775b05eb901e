//! A column as the first look describes it.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Raw;
use super::decide::{about, currencies};
use super::evidence::{Evidence, Sign};
use super::rule::{Rule, Value};
use super::scan::Figures;
use crate::notes::{Notes, id};
use crate::value::{currency, words, written};
use crate::wording::{iso, rounded, shortened};
use crate::{Bound, Column, Kind, ValueCount};

const EXAMPLES: usize = 5;
const LISTED: usize = 20;
/// Past this many values, a column is names or notes, whose spellings are not compared.
const COMPARED: usize = 5000;

pub fn describe(column: &Raw, rule: Rule, seen: &Evidence, figures: &Figures, notes: &mut Notes) -> Column {
    let numbers = figures.numbers.map(|(least, most)| (Bound::Number(least), Bound::Number(most)));
    let (min, max) =
        numbers.or(figures.dates.map(|(first, last)| (Bound::Date(iso(first)), Bound::Date(iso(last))))).unzip();
    let (kind, is_amount) = (rule.kind(), matches!(rule, Rule::Number { .. }));
    let values = (kind == Kind::Text && figures.distinct <= COMPARED).then(|| values(column, rule));
    let percent = is_amount && seen[Sign::Percent] * 2 > seen[Sign::Number];
    Column {
        name: column.name.clone(),
        kind,
        blanks: column.rows() - figures.values,
        distinct: figures.distinct,
        min,
        max,
        sum: (kind == Kind::Number).then(|| rounded(figures.sum())).filter(|sum| sum.is_finite()),
        examples: examples(column, rule, figures.distinct),
        currency: (is_amount && !percent).then(|| currency_of(column, rule, seen, notes)).flatten(),
        percent,
        hours: matches!(rule, Rule::Duration { .. }),
        list: kind == Kind::Text && holds_lists(column),
        spellings: values.as_deref().map(spellings).unwrap_or_default(),
        values: values.filter(|values| values.len() <= LISTED),
    }
}

fn examples(column: &Raw, rule: Rule, distinct: usize) -> Vec<String> {
    let (mut values, mut examples) = (Vec::new(), Vec::new());
    for cell in column.cells() {
        if examples.len() == distinct.min(EXAMPLES) {
            break;
        }
        let value = rule.read(cell);
        if !matches!(value, Value::Blank(_)) && !values.contains(&value) {
            values.push(value);
            examples.push(shortened(written(cell), 500));
        }
    }
    examples
}

/// Every value with its count, the commonest first.
fn values(column: &Raw, rule: Rule) -> Vec<ValueCount> {
    fn added<'a>(mut counts: HashMap<&'a str, usize>, (text, rows): (&'a str, usize)) -> HashMap<&'a str, usize> {
        *counts.entry(text).or_default() += rows;
        counts
    }
    let cells = column.blocks.par_iter().flat_map_iter(|(_, cells)| cells.counted());
    let texts = cells
        .filter_map(|(cell, rows)| if let Value::Text(text) = rule.read(cell) { Some((text, rows)) } else { None });
    let counts = texts
        .fold(HashMap::default, added)
        .reduce(HashMap::default, |counts, more| more.into_iter().fold(counts, added));
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(value, count)| (Reverse(count), value));
    counts.into_iter().map(|(value, count)| ValueCount { value: value.to_owned(), count }).collect()
}

fn spellings(values: &[ValueCount]) -> Vec<Vec<String>> {
    let (mut groups, mut places) = (Vec::<Vec<String>>::new(), HashMap::default());
    for ValueCount { value, .. } in values {
        let place = *places.entry(words::folded(value)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(value.clone());
    }
    groups.into_iter().filter(|group| group.len() > 1).take(LISTED).collect()
}

/// Lists in brackets, or items that also turn up alone or in other places, as the words of a sentence or a name do not.
fn holds_lists(column: &Raw) -> bool {
    let cells: Vec<_> = column.cells().take(500).collect();
    let bracketed = cells.iter().filter(|cell| cell.starts_with('[') && cell.ends_with(']'));
    let listed_by = |separator: char| {
        let lists: Vec<Vec<_>> = cells.iter().map(|cell| cell.split(separator).map(str::trim).collect()).collect();
        let firsts: foldhash::HashSet<_> = lists.iter().map(|items| items[0]).collect();
        let several = lists.iter().filter(|items| items.len() > 1).count();
        let shared = lists.iter().filter(|items| items[1..].iter().any(|item| firsts.contains(item))).count();
        several > 1 && several * 5 >= lists.len() && shared * 2 >= several
    };
    bracketed.count() * 2 > cells.len() || [';', '|', ','].into_iter().any(listed_by)
}

fn currency_of(column: &Raw, rule: Rule, seen: &Evidence, notes: &mut Notes) -> Option<String> {
    let marked = match (rule, &currencies(seen)[..]) {
        (Rule::Number { only: Some(only), .. }, _) => Some(only.currency),
        (_, &[(only, _)]) => Some(only),
        _ => None,
    };
    let id = about(id::CURRENCY, column);
    match notes.answer(&id) {
        Some(answer) if answer == "none" => return None,
        Some(answer) => {
            let answer = currency::named(&answer).map_or(answer.to_uppercase(), String::from);
            match marked.filter(|sign| !currency::covers(sign, &answer)) {
                Some(sign) => notes.contradict(&id, &format!("the amounts are marked {sign}")),
                None => return Some(answer),
            }
        }
        None => {}
    }
    let named = currency::in_name(&column.name).and_then(|named| currency::joined(marked, named));
    named.or(marked).map(String::from)
}
