//! Sorts the terms of a question into a [`Frame`], from left to right. No term is passed over unless it is sure to
//! mean nothing where it stands.

use super::Misread;
use super::conditions::PREPOSITIONS;
use super::cursor::Cursor;
use super::filters::{self, Said};
use super::frame::{End, Frame, Zone};
use super::lexicon::Term;
use super::phrases::Key::{self, *};
use crate::builtin::spec::Top;

pub const NO_RATIOS: &str = "I can give each figure, but not a ratio or a rate of growth";
pub const VERBS: [Key; 5] = [Sell, Earn, Make, Spend, Pay];
#[rustfmt::skip]
const MARKS: [Key; 23] = [
    Which, Who, When, List, HowMuch, Compare, More, Relation, Spread, Vary, Why, SeemsLow, SeemsHigh, Headlines,
    Findings, Cashflow, BalanceCheck, Break, Rank, It, About, Only, Instead,
];

pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub frame: Frame,
    pub said: Vec<Said>,
    /// The conjunction since the last condition, and its place.
    pub link: Option<(Key, usize)>,
    pub zone: Zone,
    /// "How many" waits for what it counts.
    pub counting: bool,
    /// The 5 of "which 5 products are best", and its place.
    pub count: Option<(usize, usize)>,
}

pub fn frame(cursor: Cursor) -> Result<Frame, Misread> {
    let (frame, said) = (Frame::default(), Vec::new());
    let mut parser = Parser { cursor, frame, said, link: None, zone: Zone::Opening, counting: false, count: None };
    while !parser.cursor.is_done() {
        parser.clause()?;
    }
    let Parser { cursor, mut frame, said, link, count, .. } = parser;
    if let Some((Or | Versus, at)) = link.filter(|(key, _)| *key == Or || frame.subjects.len() < 2) {
        return Err(Cursor { at, ..cursor }.misplaced(at));
    }
    match (count, frame.ends.as_mut_slice()) {
        (Some((count, _)), [End { top: Top { count: free @ None, .. }, .. }]) => *free = Some(count),
        (Some((_, at)), _) => return Err(Cursor { at, ..cursor }.misplaced(at)),
        (None, _) => {}
    }
    frame.filters = filters::combine(said, &frame, cursor.roles)?;
    Ok(frame)
}

impl Parser<'_> {
    fn clause(&mut self) -> Result<(), Misread> {
        let start = self.cursor.at;
        if self.cursor.means_of_paying() || self.end(start)? || self.condition(start)? || self.subject(start)? {
            return Ok(());
        }
        if let Some(lead) = self.cursor.key(&[By, Per]) {
            self.counting = false;
            return self.groupings(lead, start);
        }
        if let Some(group) = self.cursor.group()? {
            return self.thing(group, start);
        }
        let Some(Term::Key(key)) = self.cursor.take(Some) else {
            return self.first_or_misplaced(start);
        };
        match *key {
            Sum | Mean | Median | Latest | Last | Earliest => self.how(*key, start)?,
            Count | Distinct => self.count(*key, start),
            And if start == 0 => self.mark(About, start),
            And | Or | Comma | Versus | Dash => self.conjunction(*key, start)?,
            Over | Under => self.than(*key, start)?,
            Is => {
                self.counting = false;
                self.zone = if self.zone == Zone::AfterShare { Zone::AfterVerb } else { self.zone };
            }
            Share => {
                self.zone = Zone::AfterShare;
                self.mark(Share, start);
            }
            Among if self.frame.has(&[Share]) => self.zone = Zone::Among,
            Between => self.preposition(In, start)?,
            This => self.mark(It, start),
            Add | Money => {}
            Margin | Ratio => return Err(Misread::Beyond(self.cursor.since(start), NO_RATIOS)),
            Line if self.frame.has(&[Which]) || !self.frame.ends.is_empty() => {}
            key if PREPOSITIONS.contains(&key) => self.preposition(key, start)?,
            key if MARKS.contains(&key) => self.mark(key, start),
            key if VERBS.contains(&key) => {
                self.zone = if self.zone == Zone::AfterShare { Zone::AfterVerb } else { self.zone };
                self.counting = false;
                self.mark(key, start);
            }
            _ => return Err(self.cursor.misplaced(start)),
        }
        Ok(())
    }

    pub fn mark(&mut self, key: Key, start: usize) {
        self.frame.marks.push((key, self.cursor.since(start)));
    }

    /// Whether the term before `start` is one of these.
    pub fn follows(&self, start: usize, keys: &[Key]) -> bool {
        start > 0 && Cursor { at: start - 1, ..self.cursor }.sees(keys)
    }

    fn first_or_misplaced(&mut self, start: usize) -> Result<(), Misread> {
        match self.cursor.previous() {
            Some(Term::Ordinal(1)) => self.how(Earliest, start),
            _ => Err(self.cursor.misplaced(start)),
        }
    }

    fn preposition(&mut self, key: Key, start: usize) -> Result<(), Misread> {
        let compares = self.frame.has(&[Compare]) && !self.frame.has(&[Versus]);
        let lacks_object = self.cursor.is_done() || self.cursor.sees(&[And, Or, Comma]);
        // "Where do we sell most" asks for a place, and "with discount" for a test that it does not state.
        let is_bare = self.cursor.finds(|it| it.column(|_| true)) && !self.cursor.finds(Cursor::condition);
        let is_unstated = key == With && is_bare && !compares && !self.frame.has(&[Relation]);
        if (lacks_object && key != From) || is_unstated || (key == Where && !self.cursor.finds(Cursor::condition)) {
            return Err(self.cursor.misplaced(start));
        }
        self.counting &= key == Of;
        if compares && matches!(key, With | To) {
            self.link = Some((Versus, start));
            self.mark(Versus, start);
        }
        Ok(())
    }

    fn conjunction(&mut self, key: Key, start: usize) -> Result<(), Misread> {
        let is_number = matches!(self.cursor.peek(), Some(Term::Number(_)));
        if (key == Dash && is_number) || self.link.is_some_and(|(earlier, _)| earlier == Or && key != Comma) {
            return Err(self.cursor.misplaced(start));
        }
        if key == Versus {
            self.mark(Versus, start);
        }
        if self.link.is_none_or(|(earlier, _)| matches!(earlier, And | Comma)) {
            self.link = Some((if key == Dash { Comma } else { key }, start));
        }
        Ok(())
    }

    /// "Over" and "under" with no number: "over the last year", or "was March higher than April".
    fn than(&mut self, key: Key, start: usize) -> Result<(), Misread> {
        if key == Over && self.cursor.finds(Cursor::time) && !self.said.last().is_some_and(Said::is_of_time) {
            return self.preposition(In, start);
        }
        if self.said.is_empty() {
            return Err(self.cursor.misplaced(start));
        }
        self.conjunction(Versus, start)
    }
}
