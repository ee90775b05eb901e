//! Labels that are written once for several rows, and belong to each: in merged cells, as headings in a margin, or
//! on the first row of their group.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::is_short;
use super::row::{Pattern, Row, Shape};
use crate::grid::Grid;
use crate::notes::{Notes, id};
use crate::value::{Token, written};
use crate::wording::{counted, listed, shortened};
use crate::{Check, SetAside};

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
                labels.0.entry(column).or_default().push((merge.rows.clone(), label.to_owned()));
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

    /// Those in the first columns that the blanks under them stand for, if the user agrees.
    pub fn implied(data: &Grid, names: &[String], notes: &mut Notes) -> Self {
        let (labels, blanks) = Self::written_once(data);
        let Some((label, row)) = blanks.first() else { return labels };
        let columns: Vec<_> = labels.0.keys().filter_map(|&column| Some(format!("“{}”", names.get(column)?))).collect();
        let (columns, rows) = (listed(&columns), counted(blanks.len(), "row"));
        let question = format!("Does a blank under {columns} mean the same as above?");
        let options = [
            ("fill", format!("Yes, fill in {rows}: row {row} gets “{}”", shortened(written(label), 60))),
            ("keep", format!("No, leave {rows} blank")),
        ];
        if notes.ask(Check::new(id::FILL_DOWN, question, options, "fill")) == "keep" {
            return Self::default();
        }
        let step = format!("Filled the blanks under {columns} from the rows above");
        notes.changes.push(SetAside::remark("filled", step, blanks.len()));
        labels
    }

    /// The labels, and for each blank in the first column, its label and its row's number. A column of such labels
    /// has many blanks, has one wherever the column to its left has one, and never has a label twice running.
    fn written_once(data: &Grid) -> (Self, Vec<(&str, usize)>) {
        let (mut labels, mut blanks) = (Self::default(), Vec::new());
        let first = Row::at(data, 0).columns().next().filter(|&column| (0..column).all(|left| data.is_blank(left)));
        let Some(first) =
            first.filter(|&first| is_short(data) && data.map_column(first, true, |_| false).any(|blank| blank))
        else {
            return (labels, blanks);
        };
        let rows: Vec<_> = (0..data.rows()).map(|position| Row::at(data, position)).collect();
        let pattern = Pattern::of(&rows);
        for column in first..pattern.filled {
            let groups: Vec<_> = rows.chunk_by(|_, next| next.shape(column) == Shape::Blank).collect();
            let opens_left = |row: &Row| column > first && row.shape(column - 1) != Shape::Blank;
            let is_orderly = |group: &&[Row]| group[1..].iter().all(|row| !opens_left(row) && pattern.fits(row) > 0);
            let repeats =
                |pair: &[&[Row]]| pair[0][0].cell(column) == pair[1][0].cell(column) && !opens_left(&pair[1][0]);
            let is_label = matches!(pattern.shape(column), Shape::Text | Shape::Date)
                || column == first && groups.iter().all(|group| group[0].is_year(column));
            let several = groups.iter().filter(|group| group.len() > 1).count();
            let is_implied = several > 1
                && several * 2 >= groups.len()
                && (column > first || groups.len() * 5 <= rows.len() * 3)
                && rows[0].shape(column) != Shape::Blank;
            if !is_label || !is_implied || !groups.iter().all(is_orderly) || groups.windows(2).any(repeats) {
                break;
            }
            for group in groups {
                let (label, numbers) = (group[0].cells[column], group[0].number..=group[group.len() - 1].number);
                labels.0.entry(column).or_default().push((numbers, label.to_owned()));
                blanks.extend(group[1..].iter().filter(|_| column == first).map(|row| (label, row.number)));
            }
        }
        (labels, blanks)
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
