//! What the file as a whole says about a column that leaves something open.

use super::evidence::{Evidence, Sign};
use super::{marks, order};
use crate::Kind;
use crate::value::{Mark, Order};

pub struct Context {
    pub delimiter: Option<u8>,
    /// What other columns prove, if they agree.
    pub mark: Option<Mark>,
    pub order: Option<Order>,
    dotted_dates: bool,
    dollars: bool,
}

impl Context {
    pub fn of(delimiter: Option<u8>, kinds: &[Kind], seen: &[Evidence]) -> Self {
        let of_kind = |kind| seen.iter().zip(kinds).filter(move |(_, other)| **other == kind).map(|(seen, _)| seen);
        let mut currencies = of_kind(Kind::Number).flat_map(|seen| &seen.currencies);
        Self {
            delimiter,
            mark: agreed(of_kind(Kind::Number).filter_map(marks::proven)),
            order: agreed(of_kind(Kind::Date).filter_map(order::proven)),
            dotted_dates: of_kind(Kind::Date).any(|seen| seen[Sign::Dotted] > 0),
            dollars: currencies.any(|(currency, _)| ["$", "USD"].contains(currency)),
        }
    }

    pub fn is_continental(&self) -> bool {
        self.mark.map_or(self.delimiter == Some(b';') || self.dotted_dates, |mark| mark == Mark::Comma)
    }

    pub fn is_american(&self) -> bool {
        self.dollars && !self.is_continental()
    }
}

pub fn agreed<T: PartialEq>(mut votes: impl Iterator<Item = T>) -> Option<T> {
    let first = votes.next()?;
    votes.all(|vote| vote == first).then_some(first)
}
