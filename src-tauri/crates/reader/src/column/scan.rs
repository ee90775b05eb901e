//! The one pass over a column: its figures under a rule, and the evidence that says whether the rule was right.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::evidence::Evidence;
use super::kind::OUTNUMBER;
use super::rule::{Gap, Rule, Value};
use super::{Raw, distinct};
use crate::grid::{Cells, packed};
use crate::value::{Number, Token};

#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// How many rows have a value.
    pub values: usize,
    pub distinct: usize,
    /// How many rows hold something that is read as blank, by `Gap`.
    pub gaps: [usize; Gap::ALL.len()],
    pub numbers: Option<(f64, f64)>,
    pub dates: Option<(i64, i64)>,
    pub has_fractions: bool,
    sum: f64,
    /// What rounding has dropped from `sum`.
    lost: f64,
}

impl Figures {
    pub fn sum(&self) -> f64 {
        self.sum + self.lost
    }

    /// Knuth's two-sum, so that millions of cents add up exactly.
    #[inline]
    fn add(&mut self, amount: f64) {
        let sum = self.sum + amount;
        let added = sum - self.sum;
        self.lost += (self.sum - (sum - added)) + (amount - added);
        self.sum = sum;
    }

    fn merge(&mut self, other: &Self) {
        self.values += other.values;
        self.gaps.iter_mut().zip(other.gaps).for_each(|(count, more)| *count += more);
        other.numbers.into_iter().for_each(|range| widen(&mut self.numbers, range));
        other.dates.into_iter().for_each(|range| widen(&mut self.dates, range));
        self.has_fractions |= other.has_fractions;
        self.add(other.sum);
        self.lost += other.lost;
    }
}

#[inline]
fn widen<T: Copy + PartialOrd>(range: &mut Option<(T, T)>, (low, high): (T, T)) {
    let (least, most) = range.get_or_insert((low, high));
    *least = if low < *least { low } else { *least };
    *most = if high > *most { high } else { *most };
}

pub fn scan(column: &Raw, rule: Rule) -> (Evidence, Figures) {
    // Once so much is text that no other kind could prevail, the rest need not be parsed.
    let (text, enough) = (AtomicUsize::new(0), column.rows() / (OUTNUMBER + 1));
    let blocks = column.blocks.par_iter().map(|(_, cells)| {
        let scanned = scan_block(cells, rule, text.load(Relaxed) <= enough);
        text.fetch_add(scanned.seen.text(), Relaxed);
        scanned
    });
    let (mut seen, mut figures, mut keys, mut texts) =
        (Evidence::default(), Figures::default(), Vec::new(), Vec::new());
    for block in blocks.collect::<Vec<_>>() {
        seen.merge(&block.seen);
        figures.merge(&block.figures);
        keys.push(block.keys);
        texts.push(block.texts);
    }
    figures.distinct = match figures.numbers.filter(|_| !figures.has_fractions) {
        Some(range) => distinct::count_whole(keys, range),
        None => distinct::count(keys) + distinct::count(texts),
    };
    (seen, figures)
}

fn scan_block(cells: &Cells, rule: Rule, parse: bool) -> Tally<'_> {
    let mut tally = Tally { keys: Vec::with_capacity(cells.entries().len()), ..Tally::default() };
    // Each loop is compiled by itself, so that the commonest cells never leave the processor's registers.
    match rule {
        Rule::Text { .. } if !parse => {
            for (cell, rows) in cells.counted() {
                tally.add(rule.read_token(cell, &Token::Text), rows);
            }
        }
        Rule::Number { .. } => {
            for (cell, rows) in cells.counted() {
                match Number::bare(cell) {
                    Some(number) => tally.read(cell, &Token::Number(number), rule, rows),
                    None => tally.parse(cell, rule, rows),
                }
            }
        }
        _ => cells.counted().for_each(|(cell, rows)| tally.parse(cell, rule, rows)),
    }
    tally.keys.shrink_to_fit();
    tally.texts.shrink_to_fit();
    tally
}

/// One block, as far as it has been scanned.
#[derive(Default)]
struct Tally<'a> {
    seen: Evidence,
    figures: Figures,
    /// The values that fit in one number, and the others.
    keys: Vec<u64>,
    texts: Vec<&'a str>,
}

impl<'a> Tally<'a> {
    #[inline(never)]
    fn parse(&mut self, cell: &'a str, rule: Rule, rows: usize) {
        self.read(cell, &Token::of(cell), rule, rows);
    }

    #[inline(always)]
    fn read(&mut self, cell: &'a str, token: &Token, rule: Rule, rows: usize) {
        self.seen.add(cell, token, rows);
        self.add(rule.read_token(cell, token), rows);
    }

    #[inline(always)]
    fn add(&mut self, value: Value<'a>, rows: usize) {
        let figures = &mut self.figures;
        match value {
            Value::Blank(gap) => return figures.gaps[gap as usize] += rows,
            Value::Number(number) => {
                figures.add(number * rows as f64);
                figures.has_fractions = figures.has_fractions || number as i64 as f64 != number;
                widen(&mut figures.numbers, (number, number));
                self.keys.push(number.to_bits());
            }
            Value::Date(micros) => {
                widen(&mut figures.dates, (micros, micros));
                self.keys.push(micros as u64);
            }
            Value::Boolean(truth) => self.keys.push(truth.into()),
            Value::Text(text) => match packed(text.as_bytes()) {
                Some(key) => self.keys.push(key),
                None => self.texts.push(text),
            },
        }
        figures.values += rows;
    }
}
