//! The words that say how rows are grouped.

use workings_reader::Kind;

use super::cursor::Cursor;
use super::figures::MOST_AVERAGED_GROUPS;
use super::frame::{Grouping, Subject};
use super::lexicon::Term;
use super::parser::{NO_RATIOS, Parser};
use super::phrases::Key::{self, *};
use super::{Misread, concepts, dates};
use crate::builtin::roles::{Role, words};
use crate::builtin::spec::{Aggregate, Cycle, Group, Period};

/// A column of numbers with more values than this has no groups to speak of.
const MOST_NUMBERED_GROUPS: usize = 60;

impl Parser<'_> {
    /// What follows "by" or "per".
    pub fn groupings(&mut self, lead: Key, start: usize) -> Result<(), Misread> {
        let roles = self.cursor.roles;
        let is_apart = self.follows(start, &[And]) && !self.frame.groups.is_empty();
        if self.cursor.eat(Row) {
            // "Per order" asks for an average.
            self.mark(Row, start);
            return Ok(());
        }
        let is_ranked = !self.frame.ends.is_empty() || self.frame.has(&[Rank, Compare]) || self.frame.names_things();
        let has_figure = self.frame.subjects.iter().any(|subject| subject.column.is_some() || subject.is_counted);
        let is_figure = self.cursor.finds(|it| it.column(|name| roles.is_measured(name)));
        if is_ranked && !has_figure && (is_figure || self.cursor.sees(&[Rows, Count, Sum, Mean, Median, High, Low])) {
            return Ok(());
        }
        if lead == Per && self.cursor.column(|name| roles.role(name) == Role::Amount).is_some() {
            return Err(Misread::Beyond(self.cursor.since(start), NO_RATIOS));
        }
        self.cursor.skip(&[By, Per]);
        loop {
            let from = if self.frame.groups.last().is_some_and(|it| it.span.start >= self.cursor.since(start).start) {
                self.cursor.at
            } else {
                start
            };
            let group = self.cursor.group()?.ok_or_else(|| self.cursor.misplaced(start))?;
            self.frame.groups.push(Grouping { group, lead: Some(lead), is_apart, span: self.cursor.since(from) });
            let another = |cursor: &mut Cursor| {
                cursor.key(&[And, Comma])?;
                let is_test = cursor.finds(|it| it.condition().filter(|_| !cursor.is_at_flag()));
                let is_figure = cursor.finds(|it| it.column(|name| roles.is_measured(name)));
                (!is_test && !is_figure && cursor.finds(|it| it.group().ok()?)).then_some(())
            };
            if self.cursor.attempt(another).is_none() {
                return Ok(());
            }
        }
    }

    /// A column of categories, or a unit of time, with no "by" before it.
    pub fn thing(&mut self, group: Group, start: usize) -> Result<(), Misread> {
        let roles = self.cursor.roles;
        let is_trend = matches!(self.cursor.previous(), Some(Term::Key(Trend)));
        let before = Cursor { at: start, ..self.cursor }.previous();
        let follows_figure =
            matches!(before, Some(Term::Column(name)) if roles.is_measured(name)) && self.frame.ends.is_empty();
        let how = self.frame.hows.last().filter(|_| self.follows(start, &[Sum, Mean, Median])).map(|(how, _)| *how);
        let amount = self.cursor.finds(|it| it.column(|name| Some(name) == concepts::amount(roles).as_deref()));
        let is_many = |name: &str| roles.field(name).is_some_and(|field| field.distinct > MOST_AVERAGED_GROUPS);
        let mut lead = is_trend.then_some(By);
        match group {
            _ if is_trend => {}
            // "The average order value", where an order takes several rows.
            Group::Column(ref name) if how == Some(Aggregate::Mean) && amount && is_many(name) => lead = Some(Row),
            Group::Column(column) if self.counting || (how == Some(Aggregate::Sum) && !amount) => {
                self.different(column, start);
                return Ok(());
            }
            Group::Column(column)
                if how.is_some() && !amount && roles.field(&column).is_some_and(|it| it.kind == Kind::Number) =>
            {
                return self.add_subject(Subject { column: Some(column), ..Subject::default() }, start);
            }
            _ if self.counting || follows_figure || (how.is_some() && !amount) => {
                return Err(self.cursor.misplaced(start));
            }
            // "Sales for the year" names no year.
            Group::Time { .. } | Group::Cycle { .. } if self.follows(start, &[In]) => {
                return Err(self.cursor.misplaced(start));
            }
            _ => {}
        }
        if self.is_linked(start) && !self.frame.subjects.is_empty() && !self.frame.has(&[Relation, Versus]) {
            return Err(self.cursor.misplaced(start));
        }
        self.frame.groups.push(Grouping { group, lead, is_apart: false, span: self.cursor.since(start) });
        Ok(())
    }
}

impl Cursor<'_> {
    /// A column, or a unit of time with the column of dates that may follow it: "month of ship date".
    pub fn group(&mut self) -> Result<Option<Group>, Misread> {
        let roles = self.roles;
        let has_groups = |name: &str| {
            roles.field(name).is_some_and(|field| {
                !field.is_number()
                    || (field.distinct <= MOST_NUMBERED_GROUPS && !(field.money && field.role == Role::Amount))
            })
        };
        let is_time = |name: &str| matches!(roles.role(name), Role::Date | Role::Year);
        if let Some(name) = self.column(has_groups) {
            let periods = [Period::Day, Period::Week, Period::Month, Period::Quarter, Period::Year];
            let named = periods.into_iter().find(|period| words(name).last().is_some_and(|it| it == period.name()));
            let per = if roles.role(name) == Role::Year { Some(Period::Year) } else { named };
            return Ok(Some(if is_time(name) {
                Group::Time { column: name.into(), per }
            } else {
                Group::Column(name.into())
            }));
        }
        let (per, cycle) = match (self.key(&[Trend, Weekday, Season]), self.attempt(|it| it.period())) {
            (None, None) => return Ok(None),
            (None, Some(Period::Hour)) => (Some(Period::Hour), Some(Cycle::Hour)),
            (None | Some(Trend), per) => (per, None),
            (Some(Weekday), None) => (Some(Period::Day), Some(Cycle::Weekday)),
            (Some(_), None) => (Some(Period::Month), Some(Cycle::Month)),
            (Some(_), Some(_)) => return Err(self.misplaced(self.at - 1)),
        };
        let named = self.attempt(|cursor| cursor.key(&[Of, By]).and_then(|_| cursor.column(is_time)));
        let column = named.map_or_else(|| dates::usual_column(roles), Ok)?.to_string();
        per.map_or(Ok(()), |per| dates::require(roles, &column, per))?;
        Ok(Some(match cycle {
            Some(cycle) => Group::Cycle { column, cycle },
            None => Group::Time { column, per },
        }))
    }

    fn is_at_flag(&self) -> bool {
        self.finds(|cursor| cursor.column(|name| self.roles.role(name) == Role::Flag))
    }
}
