//! A row's cells by shape, and what a run of rows has in common.

use crate::Written;
use crate::grid::Grid;
use crate::value::label::Label;
use crate::value::{Form, Mark, Token, written};
use crate::wording::shortened;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    /// A missing marker, which fits any column.
    Missing,
    Text,
    Number,
    Date,
    /// A time of day or a duration.
    Clock,
    Boolean,
}

impl Shape {
    pub fn of(cell: &str) -> Self {
        Self::of_token(cell, Token::of(cell))
    }

    fn of_token(cell: &str, token: Token) -> Self {
        match token {
            _ if cell.is_empty() => Self::Blank,
            Token::Missing => Self::Missing,
            Token::Number(_) => Self::Number,
            Token::Date(_) => Self::Date,
            Token::Clock(_) => Self::Clock,
            // One letter is as likely a name or a grade.
            Token::Boolean(_) if cell.len() > 1 => Self::Boolean,
            Token::Boolean(_) | Token::Text => Self::Text,
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date | Self::Clock | Self::Boolean)
    }
}

pub struct Row<'a> {
    pub position: usize,
    pub number: usize,
    pub cells: Vec<&'a str>,
    shapes: Vec<Shape>,
    pub filled: usize,
    pub after_gap: bool,
    /// The first cell that speaks of a total or the like.
    pub label: Option<(&'a str, Label)>,
    /// Above zero if its numbers need a decimal comma more than a point. Where they leave that open, semicolons decide.
    commas: isize,
}

impl<'a> Row<'a> {
    pub fn at(grid: &'a Grid, position: usize) -> Self {
        let (cells, number) = (grid.row(position), grid.number(position));
        let (mut shapes, mut commas) = (Vec::with_capacity(cells.len()), isize::from(grid.delimiter == Some(b';')));
        for cell in &cells {
            let token = if cell.is_empty() { Token::Missing } else { Token::of(cell) };
            if let Token::Number(number) = token {
                let fits = |mark| isize::from(number.under(mark).is_some());
                commas += 1000 * (fits(Mark::Comma) - fits(Mark::Point));
            }
            shapes.push(Shape::of_token(cell, token));
        }
        let label = cells.iter().find_map(|&cell| Some((cell, Label::of(cell)?)));
        let filled = shapes.iter().filter(|&&shape| shape != Shape::Blank).count();
        let after_gap = grid.is_after_gap(position);
        Self { position, number, cells, shapes, filled, after_gap, label, commas }
    }

    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |cell| written(cell))
    }

    pub fn shape(&self, column: usize) -> Shape {
        self.shapes.get(column).copied().unwrap_or(Shape::Blank)
    }

    /// The columns that are not blank.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.shapes.len()).filter(|&column| self.shapes[column] != Shape::Blank)
    }

    pub fn first(&self) -> &'a str {
        self.columns().next().map_or("", |column| self.cell(column))
    }

    pub fn values(&self) -> usize {
        self.shapes.iter().filter(|shape| shape.is_value()).count()
    }

    pub fn is_zero(&self, column: usize) -> bool {
        self.shape(column) == Shape::Number && !self.cell(column).contains(|c| matches!(c, '1'..='9'))
    }

    pub fn is_zeros(&self) -> bool {
        self.columns().all(|column| self.is_zero(column))
    }

    pub fn texts(&self) -> usize {
        self.shapes.iter().filter(|&&shape| shape == Shape::Text).count()
    }

    pub fn whole(&self, column: usize) -> Option<i64> {
        match Token::of(self.cell(column)) {
            Token::Number(number) if number.form == Form::Whole => number.under(Mark::Point).map(|whole| whole as i64),
            _ => None,
        }
    }

    pub fn is_year(&self, column: usize) -> bool {
        self.whole(column).is_some_and(|year| (1900..=2100).contains(&year))
    }

    /// A line drawn in text, as under a Markdown header.
    pub fn is_rule(&self) -> bool {
        let drawn = |column| self.cell(column).chars().all(|c| "-=+:_|*─━ ".contains(c));
        self.columns().all(drawn) && self.columns().any(|column| self.cell(column).len() > 2)
    }

    pub fn written(&self) -> Written {
        let cells: Vec<_> = self.columns().map(|column| self.cell(column)).collect();
        Written { row: self.number, text: shortened(&cells.join(" | "), 1000), source: None }
    }
}

/// Whether most rows have a blank one above them, which then means nothing.
pub fn are_spaced(rows: &[Row]) -> bool {
    rows.len() > 3 && rows.iter().filter(|row| row.after_gap).count() * 4 >= rows.len() * 3
}

/// What each column usually holds in a run of rows.
pub struct Pattern {
    shapes: Vec<Shape>,
    /// Whether nearly every row fills the column.
    full: Vec<bool>,
    /// How many cells a usual row fills.
    pub filled: usize,
    /// The decimal mark that reads more of its numbers.
    pub mark: Mark,
    pub is_spaced: bool,
    /// Whether the first column counts the rows.
    pub is_numbered: bool,
}

impl Pattern {
    pub fn of(rows: &[Row]) -> Self {
        // The median by cells, not by rows, so that many short lines do not outvote the table.
        let mut widths: Vec<_> =
            rows.iter().filter(|row| row.shape(0) != Shape::Blank || !row.is_zeros()).map(|row| row.filled).collect();
        widths.sort_unstable();
        let mut below = widths.iter().sum::<usize>().div_ceil(2);
        let filled = widths.into_iter().find(|&width| {
            below = below.saturating_sub(width);
            below == 0
        });
        let filled = filled.unwrap_or(0);
        let mut usual: Vec<_> = rows.iter().filter(|row| row.filled * 2 > filled).collect();
        if usual.iter().filter(|row| row.label.is_some()).count() * 3 < usual.len() * 2 {
            usual.retain(|row| row.label.is_none());
        }
        let width = usual.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let count = |column, shape| usual.iter().filter(|row| row.shape(column) == shape).count();
        let commonest = |column| {
            let counts = [Shape::Text, Shape::Boolean, Shape::Clock, Shape::Number, Shape::Date]
                .map(|shape| (count(column, shape), shape));
            counts
                .into_iter()
                .filter(|&(count, _)| count > 0)
                .max_by_key(|&(count, _)| count)
                .map_or(Shape::Blank, |(_, shape)| shape)
        };
        Self {
            shapes: (0..width).map(commonest).collect(),
            full: (0..width)
                .map(|column| count(column, Shape::Blank) <= (usual.len() / 10).max(usize::from(usual.len() > 2)))
                .collect(),
            mark: if usual.iter().map(|row| row.commas).sum::<isize>() > 0 { Mark::Comma } else { Mark::Point },
            is_numbered: usual.len() > 2
                && usual.iter().take(5).zip(1..).all(|(row, number)| row.whole(0) == Some(number)),
            is_spaced: are_spaced(rows),
            filled,
        }
    }

    pub fn shape(&self, column: usize) -> Shape {
        self.shapes.get(column).copied().unwrap_or(Shape::Blank)
    }

    pub fn columns(&self, test: impl Fn(Shape) -> bool) -> impl Iterator<Item = usize> {
        (0..self.shapes.len()).filter(move |&column| test(self.shapes[column]))
    }

    /// How many of the row's cells are text where values are usual.
    pub fn misfits(&self, row: &Row) -> usize {
        self.columns(Shape::is_value).filter(|&column| row.shape(column) == Shape::Text).count()
    }

    /// How many of the row's cells are values of the usual shape.
    pub fn fits(&self, row: &Row) -> usize {
        self.columns(Shape::is_value).filter(|&column| row.shape(column) == self.shapes[column]).count()
    }

    /// Whether both have values, of the same shapes in the same columns.
    pub fn is_like(&self, other: &Self) -> bool {
        let values = |pattern: &Self| {
            pattern.columns(Shape::is_value).map(|column| (column, pattern.shapes[column])).collect::<Vec<_>>()
        };
        self.filled.abs_diff(other.filled) * 4 <= self.filled && values(self) == values(other)
    }

    pub fn is_full(&self, column: usize) -> bool {
        self.full.get(column) == Some(&true)
    }

    pub fn is_dated(&self, row: &Row) -> bool {
        self.columns(|shape| shape == Shape::Date).any(|column| row.shape(column) == Shape::Date)
    }

    /// Whether the row is one piece of text, where rows have more.
    pub fn is_lone(&self, row: &Row) -> bool {
        row.filled == 1 && self.filled > 1 && row.texts() == 1
    }

    /// Whether the row lacks a date, a name or a first cell that other rows have.
    pub fn lacks_labels(&self, row: &Row) -> bool {
        let first = self.columns(|shape| shape != Shape::Blank).take(1);
        let mut labels = self.columns(|shape| matches!(shape, Shape::Text | Shape::Date | Shape::Clock)).chain(first);
        labels.any(|column| self.full[column] && row.shape(column) == Shape::Blank)
    }
}
