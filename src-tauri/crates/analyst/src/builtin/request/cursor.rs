//! A place among the terms of a request.

use std::ops::Range;

use jiff::civil::Date;

use super::Misread;
use super::lexicon::Term;
use super::phrases::Key;
use crate::builtin::roles::Roles;

/// A term, and where its words are in the request.
pub type Placed<'a> = (&'a Term, Range<usize>);

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub terms: &'a [Placed<'a>],
    pub at: usize,
    pub roles: &'a Roles,
    pub today: Date,
}

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> Option<&'a Term> {
        self.terms.get(self.at).map(|(term, _)| *term)
    }

    /// The term before this place.
    pub fn previous(&self) -> Option<&'a Term> {
        self.terms.get(self.at.checked_sub(1)?).map(|(term, _)| *term)
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.terms.len()
    }

    pub fn sees(&self, keys: &[Key]) -> bool {
        matches!(self.peek(), Some(Term::Key(key)) if keys.contains(key))
    }

    /// Steps over the next term if `pick` makes something of it.
    pub fn take<T>(&mut self, pick: impl FnOnce(&'a Term) -> Option<T>) -> Option<T> {
        let picked = pick(self.peek()?)?;
        self.at += 1;
        Some(picked)
    }

    pub fn key(&mut self, keys: &[Key]) -> Option<Key> {
        self.take(|term| keys.iter().copied().find(|key| *term == Term::Key(*key)))
    }

    pub fn eat(&mut self, key: Key) -> bool {
        self.key(&[key]).is_some()
    }

    pub fn skip(&mut self, keys: &[Key]) {
        while self.key(keys).is_some() {}
    }

    pub fn number(&mut self) -> Option<f64> {
        self.take(|term| if let Term::Number(number) = term { Some(*number) } else { None })
    }

    /// A whole number within these bounds.
    pub fn whole(&mut self, least: u16, most: u16) -> Option<u16> {
        let fits = |number: &f64| number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(number);
        self.attempt(|cursor| cursor.number().filter(fits)).map(|number| number as u16)
    }

    pub fn column(&mut self, fits: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.take(|term| if let Term::Column(name) = term { Some(name.as_str()).filter(|it| fits(it)) } else { None })
    }

    /// Moves on only if `parse` finds what it looks for.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = parse(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Whether `parse` would find what it looks for.
    pub fn finds<T>(mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        parse(&mut self).is_some()
    }

    /// The words of the terms from `start` up to here, or of the one at `start`.
    pub fn since(&self, start: usize) -> Range<usize> {
        let span = |at: usize| self.terms.get(at).or(self.terms.last()).map_or(0..0, |(_, span)| span.clone());
        span(start).start..span(self.at.saturating_sub(1).max(start)).end
    }

    pub fn misplaced(&self, start: usize) -> Misread {
        Misread::Misplaced(self.since(start))
    }
}
