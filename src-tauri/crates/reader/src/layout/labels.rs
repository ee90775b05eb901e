//! Labels that are written once for several rows, and belong to each: in merged cells, or as headings in a margin.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::grid::Grid;
use crate::value::Token;

/// For each column, its labels with the numbers of their rows, in order.
#[derive(Default)]
pub struct Labels(BTreeMap<usize, Vec<(RangeInclusive<usize>, String)>>);

impl Labels {
    /// Of the merged cells from position `start` on. An amount is not repeated, since it would then be counted again.
    /// A number in the first column is a label.
    pub fn merged(grid: &Grid, start: usize) -> Self {
        let mut labels = Self::default();
        let first_column =
            (start..grid.rows()).next().and_then(|start| grid.row(start).iter().position(|cell| !cell.is_empty()));
        for merge in grid.merges.iter().filter(|merge| merge.rows.start() < merge.rows.end()) {
            let column = *merge.columns.start();
            let top = grid.position(*merge.rows.start()).filter(|&position| position >= start);
            if let Some(label) = top.and_then(|position| grid.row(position).get(column).copied())
                && (Some(column) == first_column || !matches!(Token::of(label), Token::Number(_)))
            {
                labels.add(column, merge.rows.clone(), label);
            }
        }
        labels.0.values_mut().for_each(|spans| spans.sort_unstable_by_key(|(rows, _)| *rows.start()));
        labels
    }

    /// Of the rows at these positions that hold one cell. Each reaches down to the next in its column.
    pub fn headings(grid: &Grid, remarks: &[usize]) -> Self {
        let mut labels = Self::default();
        for &position in remarks {
            let (cells, number) = (grid.row(position), grid.number(position));
            if let Some((label, _)) = cells.split_last().filter(|(_, before)| before.iter().all(|cell| cell.is_empty()))
            {
                let spans = labels.0.entry(cells.len() - 1).or_default();
                spans.last_mut().into_iter().for_each(|(rows, _)| *rows = *rows.start()..=number);
                spans.push((number..=usize::MAX, (*label).to_owned()));
            }
        }
        labels
    }

    /// Only those in a column that no row of data uses, where they part all those rows into several groups.
    pub fn in_margin(mut self, data: &Grid) -> Self {
        let (first, last) = (data.number(0), data.number(data.rows() - 1));
        self.0.retain(|&column, spans| {
            let begun = |number| spans.partition_point(|(rows, _)| *rows.start() < number);
            data.is_blank(column) && begun(first) > 0 && begun(last) > begun(first)
        });
        self
    }

    /// A label on the first of these rows.
    pub fn add(&mut self, column: usize, rows: RangeInclusive<usize>, label: &str) {
        self.0.entry(column).or_default().push((rows, label.to_owned()));
    }

    pub fn fill(&self, grid: &mut Grid) {
        let edits = grid.edit(
            |_| !self.0.is_empty(),
            |position, cells| {
                let number = grid.number(position);
                for (&column, spans) in &self.0 {
                    let begun = &spans[..spans.partition_point(|(rows, _)| *rows.start() < number)];
                    if let Some((_, label)) = begun.last().filter(|(rows, _)| rows.contains(&number)) {
                        cells.resize(cells.len().max(column + 1), "");
                        cells[column] = label;
                    }
                }
            },
        );
        grid.apply(edits);
    }
}
