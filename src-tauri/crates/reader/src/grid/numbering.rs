//! Which row of the user's file each kept row was.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Numbering {
    /// The position and number of each row that does not follow on from the one before.
    jumps: Vec<(usize, usize)>,
    rows: usize,
}

impl Numbering {
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn push(&mut self, number: usize) {
        if self.jumps.last().is_none_or(|&(position, first)| first + (self.rows - position) != number) {
            self.jumps.push((self.rows, number));
        }
        self.rows += 1;
    }

    /// For numbers that only rise.
    #[inline]
    pub fn push_all(&mut self, numbers: &[usize]) {
        match numbers {
            [first, rest @ ..] if rest.last().is_some_and(|last| last - first == rest.len()) => {
                self.push(*first);
                self.rows += rest.len();
            }
            _ => numbers.iter().for_each(|&number| self.push(number)),
        }
    }

    pub fn number(&self, position: usize) -> usize {
        let jumps = &self.jumps[..self.jumps.partition_point(|&(start, _)| start <= position)];
        jumps.last().map_or(0, |&(start, first)| first + (position - start))
    }

    /// For numbers that only rise, as they do within one sheet.
    pub fn position(&self, number: usize) -> Option<usize> {
        let &(start, first) = self.jumps[..self.jumps.partition_point(|&(_, first)| first <= number)].last()?;
        Some(start + (number - first)).filter(|&position| position < self.rows && self.number(position) == number)
    }

    /// The positions at which rows may have been skipped.
    pub fn jumps(&self) -> impl Iterator<Item = usize> {
        self.jumps.iter().map(|&(position, _)| position)
    }

    pub fn shift(&mut self, by: usize) {
        self.jumps.iter_mut().for_each(|(_, number)| *number += by);
    }

    pub fn extend(&mut self, more: &Self) {
        self.jumps.extend(more.jumps.iter().map(|&(position, number)| (self.rows + position, number)));
        self.rows += more.rows;
    }
}
