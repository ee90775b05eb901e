//! The one pass over a column: its figures under a rule, and the evidence that says whether the rule was right.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Raw;
use super::distinct::Shared;
use super::evidence::Evidence;
use super::kind::OUTNUMBER;
use super::rule::{Gap, Rule, Value};
use crate::Kind;
use crate::grid::Cells;
use crate::value::Token;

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

#[derive(Default)]
struct Scanned<'a> {
    seen: Evidence,
    figures: Figures,
    keys: Shared<u64>,
    texts: Shared<&'a str>,
}

pub fn scan(column: &Raw, rule: Rule) -> (Evidence, Figures) {
    // Once so much is text that no other kind could prevail, the rest need not be parsed.
    let (text, enough) = (AtomicUsize::new(0), column.rows() / (OUTNUMBER + 1));
    let blocks = column.blocks.par_iter().map(|(_, cells)| {
        let scanned = scan_block(cells, rule, rule.kind() != Kind::Text || text.load(Relaxed) <= enough);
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
    figures.distinct = Shared::count(keys) + Shared::count(texts);
    (seen, figures)
}

fn scan_block(cells: &Cells, rule: Rule, parse: bool) -> Scanned<'_> {
    let (mut seen, mut figures) = (Evidence::default(), Figures::default());
    let (mut keys, mut texts) = (Vec::with_capacity(cells.entries().len()), Vec::new());
    for (cell, rows) in cells.counted() {
        let token = if parse { Token::of(cell) } else { Token::Text };
        if parse {
            seen.add(cell, &token, rows);
        }
        match rule.read_token(cell, &token) {
            Value::Blank(gap) => {
                figures.gaps[gap as usize] += rows;
                continue;
            }
            Value::Number(number) => {
                figures.add(number * rows as f64);
                figures.has_fractions |= number as i64 as f64 != number;
                widen(&mut figures.numbers, (number, number));
                keys.push(number.to_bits());
            }
            Value::Date(micros) => {
                widen(&mut figures.dates, (micros, micros));
                keys.push(micros as u64);
            }
            Value::Boolean(truth) => keys.push(truth.into()),
            // No cell ends in a zero byte, so a short one is told from every other by this number.
            Value::Text(text) if text.len() <= size_of::<u64>() => {
                keys.push(text.bytes().rfold(0, |key, byte| key << 8 | u64::from(byte)))
            }
            Value::Text(text) => texts.push(text),
        }
        figures.values += rows;
    }
    Scanned { seen, figures, keys: Shared::new(&keys), texts: Shared::new(&texts) }
}
