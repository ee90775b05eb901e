//! Stacked files that were saved in different ways, each of which shows its own decimal mark or order of dates.

use std::ops::Range;

use super::context::agreed;
use super::evidence::{Evidence, Sign};
use super::{Raw, kind, marks, order};
use crate::Kind;
use crate::origins::Origins;
use crate::value::{Order, Token, written};

/// Writes the cells of such files the way the first does, and says whether there were any.
pub fn reconcile(columns: &mut [Raw], seen: &[Evidence], origins: &Origins) -> bool {
    let is_mixed = |seen: &Evidence| {
        let both_orders = seen[Sign::Dmy].max(seen[Sign::Mdy]) < seen[Sign::Ordered]
            || (1..seen[Sign::Ordered]).contains(&seen[Sign::Dotted]);
        seen[Sign::PointOnly].min(seen[Sign::CommaOnly]) > 0 || both_orders
    };
    if origins.sources.len() < 2 || !seen.iter().any(is_mixed) {
        return false;
    }
    let files = files(&columns[0], origins);
    let proven_order = |seen: &Evidence| {
        let dotted = (seen[Sign::Dotted] > 0 && seen[Sign::Dotted] == seen[Sign::Ordered]).then_some(Order::Dmy);
        order::proven(seen).or(dotted).filter(|&order| order != Order::Ymd)
    };
    let (mut numbers, mut dates) = (Vec::new(), Vec::new());
    for (column, seen) in columns.iter_mut().zip(seen) {
        match kind::of(column, seen) {
            Kind::Number => numbers.push(column),
            Kind::Date => dates.push(column),
            _ => {}
        }
    }
    align(numbers, &files, marks::proven, other_mark) | align(dates, &files, proven_order, other_order)
}

/// Which blocks each file has.
fn files(column: &Raw, origins: &Origins) -> Vec<Range<usize>> {
    let ends = column.blocks.iter().scan(0, |end, (rows, _)| {
        *end += rows;
        Some(*end)
    });
    let ends: Vec<_> = ends.collect();
    let starts: Vec<_> =
        origins.sources.iter().map(|(start, _)| ends.partition_point(|end| end <= start)).chain([ends.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A column goes by what it proves itself in a file, or else by what the file's other columns agree on.
fn align<T: Copy + PartialEq>(
    mut columns: Vec<&mut Raw>,
    files: &[Range<usize>],
    proven: impl Fn(&Evidence) -> Option<T>,
    other_way: fn(&str) -> Option<String>,
) -> bool {
    let in_file = |blocks: &Range<usize>| -> Vec<_> {
        let own: Vec<_> =
            columns.iter().map(|column| proven(&Evidence::of_blocks(&column.blocks[blocks.clone()]))).collect();
        let shared = agreed(own.iter().flatten().copied());
        own.into_iter().map(|way| way.or(shared)).collect()
    };
    let (ways, mut changed) = (files.iter().map(in_file).collect::<Vec<_>>(), false);
    for (index, column) in columns.iter_mut().enumerate() {
        let first = ways.iter().find_map(|ways| ways[index]);
        for (blocks, _) in files.iter().zip(&ways).filter(|(_, ways)| ways[index].is_some() && ways[index] != first) {
            column.blocks[blocks.clone()].iter_mut().for_each(|(_, cells)| cells.rewrite(other_way));
            changed = true;
        }
    }
    changed
}

fn other_mark(cell: &str) -> Option<String> {
    let between_digits = |at: usize| cell[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let exchanged = cell.char_indices().map(|(at, c)| match c {
        '.' if between_digits(at) => ',',
        ',' if between_digits(at) => '.',
        _ => c,
    });
    (written(cell) == cell && matches!(Token::of(cell), Token::Number(_))).then(|| exchanged.collect())
}

/// With the first two numbers exchanged.
fn other_order(cell: &str) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = cell;
    let mut next = |digits| {
        let run;
        (run, rest) = rest.split_at(rest.find(|c| is_digit(c) != digits).unwrap_or(rest.len()));
        run
    };
    let [before, first, between, second] = [false, true, false, true].map(&mut next);
    matches!(Token::of(cell), Token::Date(date) if date.ordered)
        .then(|| [before, second, between, first, rest].concat())
}
