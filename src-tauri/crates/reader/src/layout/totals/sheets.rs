//! Sheets that add up others, as a quarter's does its months'. Stacked with those, everything would count twice.

use std::ops::Range;

use super::sums::{agrees, amount, ask_aside};
use crate::layout::row::{Pattern, Shape};
use crate::layout::{Part, entry, first_rows, is_short};
use crate::notes::{Notes, id};
use crate::wording::listed;

/// The parts are aligned.
pub fn leave_out_total_sheets(parts: &mut Vec<(String, Part)>, notes: &mut Notes) {
    if parts.len() < 3 || !parts.iter().all(|(_, part)| is_short(&part.grid)) {
        return;
    }
    let first = &parts[0].1;
    let pattern = Pattern::of(&first_rows(&first.grid, 0));
    let numbers = first.columns.iter().rev().filter(|&&(place, _)| pattern.shape(place) == Shape::Number);
    let found = numbers.map(|(_, name)| name).find_map(|name| {
        let sum = |part: &Part| {
            let amounts = part.grid.map_column(part.column(name)?, None, |cell| amount(cell, pattern.mark));
            Some(amounts.flatten().sum())
        };
        let sums: Vec<f64> = parts.iter().map(|(_, part)| sum(part)).collect::<Option<_>>()?;
        let totals: Vec<_> = (0..parts.len()).filter(|&index| is_total(index, &sums, parts)).collect();
        (!totals.is_empty()).then_some((name, sums, totals))
    });
    let Some((column, sums, totals)) = found else { return };

    let names: Vec<_> = totals.iter().map(|&index| format!("“{}”", parts[index].0)).collect();
    let question = format!("Should {} be left out, as a total of other sheets?", listed(&names));
    let with: f64 = sums.iter().sum();
    let without = with - totals.iter().map(|&index| sums[index]).sum::<f64>();
    if ask_aside(id::TOTAL_SHEETS, question, column, [without, with], true, notes) {
        for index in totals.into_iter().rev() {
            let (name, Part { grid, .. }) = parts.remove(index);
            let step = |_| "Set aside a sheet that adds up others".to_owned();
            let entry = entry(&grid, "total-sheet", &Vec::from_iter(0..grid.rows()), step);
            notes.changes.extend(entry.map(|entry| entry.within(&name)));
        }
    }
}

/// Whether a sheet's sum is that of several sheets just before or after it, or of all the others.
fn is_total(index: usize, sums: &[f64], parts: &[(String, Part)]) -> bool {
    let runs = (0..index).map(|start| start..index).chain((index + 1..=sums.len()).map(|end| index + 1..end));
    let adds_up = |run: Range<usize>| {
        let others: Vec<_> = run.filter(|&other| other != index && sums[other] != 0.0).collect();
        // Twice the rows come to twice the sum in a column such as the year.
        let rows = |index: usize| parts[index].1.grid.rows();
        let is_by_rows = others.iter().map(|&other| rows(other)).sum::<usize>() == rows(index);
        others.len() > 1 && !is_by_rows && agrees(sums[index], others.iter().map(|&other| sums[other]).sum(), 0)
    };
    // Small or round figures add up by chance.
    let is_particular = sums[index].abs() > 50.0 && (sums[index] % 100.0 != 0.0 || sums[index].abs() > 1e4);
    is_particular && runs.chain(std::iter::once(0..sums.len())).any(adds_up)
}
