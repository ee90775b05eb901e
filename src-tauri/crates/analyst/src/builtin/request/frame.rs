//! The parts of a question, in whatever order they were said. Whoever reads a part takes it out, and any part that is
//! left at the end refuses the question.

use std::ops::Range;

use super::Misread;
use super::phrases::Key;
use crate::builtin::spec::{Aggregate, Filter, Group, Top};

#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Words that say what kind of question it is.
    pub marks: Vec<(Key, Range<usize>)>,
    pub subjects: Vec<Subject>,
    /// "Average" and the like, where no subject follows.
    pub hows: Vec<(Aggregate, Range<usize>)>,
    pub groups: Vec<Grouping>,
    pub ends: Vec<End>,
    /// As in "…, highest first".
    pub order: Option<(Top, Range<usize>)>,
    pub filters: Vec<Picked>,
}

/// What is measured: a column, or the rows.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub column: Option<String>,
    pub hows: Vec<Aggregate>,
    /// It follows "how many".
    pub is_counted: bool,
    /// It is about one row at a time, as in "average order value".
    pub is_single: bool,
    /// The rows were named beside the column, as in "the employee with the highest salary".
    pub names_rows: bool,
    /// The request names none.
    pub is_implied: bool,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Grouping {
    pub group: Group,
    /// "By" or "per"; none in "which shop" and "top products".
    pub lead: Option<Key>,
    /// As the second in "by shop and by product", which gets a chart of its own.
    pub is_apart: bool,
    pub span: Range<usize>,
}

/// Such as "top 5" or "lowest".
#[derive(Clone, Debug)]
pub struct End {
    pub top: Top,
    /// `Exact` for "maximum", which is a figure, and `Ranked` for "best", which is a place. "Highest" can be either.
    pub sense: Option<Key>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Picked {
    pub filter: Filter,
    pub zone: Zone,
    /// It follows another column's value with only "and" between.
    pub is_listed: bool,
    /// It picks refunds that are written as negative, so that the largest is the lowest.
    pub is_negative: bool,
    pub span: Range<usize>,
}

/// Where a condition stands in "tea's share | of March sales | is cash | among weekend orders".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zone {
    #[default]
    Opening,
    AfterShare,
    AfterVerb,
    Among,
}

impl Frame {
    pub fn has(&self, keys: &[Key]) -> bool {
        self.marks.iter().any(|(key, _)| keys.contains(key))
    }

    /// Takes these marks out, and gives the first that there was.
    pub fn take(&mut self, keys: &[Key]) -> Option<Key> {
        let first = self.marks.iter().map(|(key, _)| *key).find(|key| keys.contains(key));
        self.marks.retain(|(key, _)| !keys.contains(key));
        first
    }

    pub fn take_filters(&mut self) -> Vec<Filter> {
        self.filters.drain(..).map(|picked| picked.filter).collect()
    }

    /// Whether it asks which shop, or for the top products, and not for a figure by shop.
    pub fn names_things(&self) -> bool {
        self.groups.iter().any(|grouping| grouping.lead.is_none())
    }

    /// Whether it says no more than which rows are meant.
    pub fn only_picks_rows(&self) -> bool {
        let are_rows = self.subjects.iter().all(|subject| subject.hows.is_empty() && !subject.is_counted);
        let rest = Self { filters: Vec::new(), subjects: Vec::new(), ..self.clone() };
        !self.filters.is_empty() && are_rows && rest.finish().is_ok()
    }

    pub fn finish(self) -> Result<(), Misread> {
        let left = (self.marks.into_iter().map(|(_, span)| span))
            .chain(self.subjects.into_iter().map(|subject| subject.span))
            .chain(self.hows.into_iter().map(|(_, span)| span))
            .chain(self.groups.into_iter().map(|grouping| grouping.span))
            .chain(self.ends.into_iter().map(|end| end.span))
            .chain(self.order.map(|(_, span)| span))
            .chain(self.filters.into_iter().map(|picked| picked.span));
        left.min_by_key(|span| span.start).map_or(Ok(()), |span| Err(Misread::Misplaced(span)))
    }
}
