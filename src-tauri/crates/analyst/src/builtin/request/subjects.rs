//! The words that say what is measured, how its rows combine, and which end of a ranking is wanted.

use super::Misread;
use super::conditions::PREPOSITIONS;
use super::cursor::Cursor;
use super::frame::{End, Grouping, Subject, Zone};
use super::lexicon::Term;
use super::parser::Parser;
use super::phrases::Key::{self, *};
use crate::builtin::roles::{Role, Word, words};
use crate::builtin::spec::{Aggregate, Group, Top};

const MOST_RANKED: u16 = 200;

impl Parser<'_> {
    pub fn count(&mut self, key: Key, start: usize) {
        let is_just_before = |grouping: &mut Grouping| {
            let is_last = start > 0 && grouping.span.end == self.cursor.terms[start - 1].1.end;
            key == Count && is_last && grouping.lead.is_none() && matches!(grouping.group, Group::Column(_))
        };
        let is_trailing = self.cursor.is_done() || self.cursor.sees(&[By, Per, In]);
        // "Customer count".
        match self.frame.groups.pop_if(|grouping| is_trailing && is_just_before(grouping)) {
            Some(Grouping { group: Group::Column(column), .. }) => self.different(column, start - 1),
            _ => self.counting = true,
        }
        self.mark(if key == Count { Count } else { Distinct }, start);
    }

    pub fn different(&mut self, column: String, start: usize) {
        self.frame.hows.retain(|(how, _)| *how != Aggregate::Sum);
        // Customers are counted by their key, which even those that found no name have.
        let mut joins = self.cursor.roles.joined.iter().filter(|_| Word::Name.is_in(&column));
        let named = joins.find(|joined| {
            !joined.join.multiplies
                && joined
                    .columns
                    .iter()
                    .any(|(from, to)| *to == column && words(from).last().is_some_and(|it| it == "name"))
        });
        let column = named.map_or(column.clone(), |joined| joined.join.key.clone());
        let (hows, span) = (vec![Aggregate::Distinct], self.cursor.since(start));
        self.frame.subjects.push(Subject { column: Some(column), hows, is_counted: true, span, ..Subject::default() });
        self.frame.take(&[Distinct]);
        self.counting = false;
    }

    pub fn how(&mut self, key: Key, start: usize) -> Result<(), Misread> {
        let how = match key {
            Sum => Aggregate::Sum,
            Mean => Aggregate::Mean,
            Median => Aggregate::Median,
            _ => {
                // "The last 5 orders" are a ranking by date.
                let top = Top { count: self.cursor.whole(1, MOST_RANKED).map(usize::from), lowest: key == Earliest };
                self.frame.ends.push(End { top, sense: Some(Latest), span: self.cursor.since(start) });
                return Ok(());
            }
        };
        if self.follows(start, &[And, Comma]) && self.frame.subjects.is_empty() {
            let ends = self.frame.ends.drain(..).map(|end| (end.top.aggregate(), end.span));
            self.frame.hows.extend(ends);
        } else if let Some((earlier, _)) = self.frame.hows.last().filter(|_| !self.follows(start, &[And, Comma])) {
            // "The average total per day" is an average of totals.
            let is_repeat = *earlier == how || (*earlier, how) == (Aggregate::Mean, Aggregate::Sum);
            return if is_repeat { Ok(()) } else { Err(self.cursor.misplaced(start)) };
        }
        self.frame.hows.push((how, self.cursor.since(start)));
        Ok(())
    }

    pub fn end(&mut self, start: usize) -> Result<bool, Misread> {
        let roles = self.cursor.roles;
        let counts = |cursor: &mut Cursor| {
            let count = cursor.whole(1, MOST_RANKED)?;
            let is_thing = cursor.finds(|it| it.column(|name| roles.is_text(name)).map(drop).or(it.period().map(drop)));
            (is_thing || cursor.sees(&[High, Low, Rows, Latest])).then_some(usize::from(count))
        };
        let before = self.cursor.attempt(counts);
        let Some(end) = self.cursor.key(&[High, Low]) else {
            if before.is_some() && self.count.is_some() {
                return Err(self.cursor.misplaced(start));
            }
            self.count = before.map(|count| (count, start)).or(self.count);
            return Ok(before.is_some());
        };
        let sense = self.cursor.key(&[Exact, Ranked, Order]);
        // "The most orders" are counted, and "the top orders" are listed.
        self.counting |= self.cursor.eat(Most) && self.cursor.sees(&[Rows]);
        let after = |it: &mut Cursor| it.whole(1, MOST_RANKED).filter(|_| !it.sees(&[Share, Th]));
        let count = before.or_else(|| self.cursor.attempt(after).map(usize::from));
        let (top, span) = (Top { count, lowest: end == Low }, self.cursor.since(start));
        let is_listed = self.follows(start, &[And, Comma]);
        let is_order = sense == Some(Order) || (self.follows(start, &[Comma]) && !self.frame.groups.is_empty());
        let after = self.frame.ends.last().map(|earlier| earlier.span.end);
        let mut between =
            self.cursor.terms[..start].iter().filter(|(_, span)| after.is_some_and(|after| span.start >= after));
        let is_second_question = between.clone().count() > 1 && between.any(|(term, _)| **term == Term::Key(And));
        match self.frame.ends.last_mut() {
            _ if is_order => {
                self.frame.order = Some((top, span));
            }
            _ if is_second_question || (is_listed && !self.frame.subjects.is_empty()) => {
                return Err(self.cursor.misplaced(start));
            }
            _ if is_listed && !self.frame.hows.is_empty() => self.frame.hows.push((top.aggregate(), span)),
            // "The top 5 best sellers", and "the top 5 shops with the lowest sales".
            Some(earlier) if !is_listed => {
                if earlier.top.count.and(count).is_some()
                    || (earlier.top.lowest != top.lowest && (earlier.top.lowest || earlier.top.count.is_none()))
                {
                    return Err(self.cursor.misplaced(start));
                }
                earlier.top = Top { count: earlier.top.count.or(count), ..top };
            }
            _ => self.frame.ends.push(End { top, sense, span }),
        }
        Ok(true)
    }

    pub fn subject(&mut self, start: usize) -> Result<bool, Misread> {
        let roles = self.cursor.roles;
        let is_figure = |name: &str| roles.is_measured(name) || roles.role(name) == Role::Flag;
        let noun = self.cursor.key(&[Row, Rows]);
        let column = self.cursor.column(|name| is_figure(name) && (noun != Some(Rows) || self.frame.hows.len() == 1));
        if noun.is_none() && column.is_none() {
            return Ok(false);
        }
        if self.counting && self.frame.has(&[Distinct]) {
            match column {
                Some(column) => self.different(column.into(), start),
                None => return Err(self.cursor.misplaced(start)),
            }
            return Ok(true);
        }
        if column.is_some() {
            self.cursor.eat(Rate);
        }
        let subject = Subject { column: column.map(String::from), is_single: noun == Some(Row), ..Subject::default() };
        self.add_subject(subject, start).map(|()| true)
    }

    pub fn add_subject(&mut self, mut subject: Subject, start: usize) -> Result<(), Misread> {
        subject.hows = self.frame.hows.drain(..).map(|(how, _)| how).collect();
        (subject.is_counted, subject.span) = (std::mem::take(&mut self.counting), self.cursor.since(start));
        let is_plain = |it: &Subject| it.column.is_none() && !it.is_counted && it.hows.is_empty();
        let is_linked = self.is_linked(start);
        // "The best rated hotels", and "the oldest passenger".
        let is_described = self.follows(start, &[Is]) && !self.frame.ends.is_empty();
        let after_preposition =
            is_described || self.follows(start, &PREPOSITIONS) || !self.said.is_empty() && self.has_preposition(start);
        let is_among = self.zone == Zone::Among;
        let has_more = !self.frame.groups.is_empty() || !self.said.is_empty();
        match self.frame.subjects.last_mut() {
            None => self.frame.subjects.push(subject),
            Some(last) if last.column == subject.column && subject.hows.is_empty() => {
                last.is_counted |= subject.is_counted
            }
            // The rows of "the average salary of employees", and of "the employee with the highest salary".
            Some(last) if is_plain(&subject) && after_preposition && (!is_linked || is_among) => {
                (last.names_rows, last.is_single) = (true, last.is_single || (subject.is_single && is_described))
            }
            Some(last) if is_plain(last) && !is_linked => {
                *last = Subject { names_rows: true, is_single: last.is_single || subject.is_single, ..subject }
            }
            Some(last) if is_linked && !has_more || self.frame.marks.iter().any(|(key, _)| *key == Relation) => {
                if subject.hows.is_empty() && !subject.is_counted && subject.column.is_some() {
                    subject.hows.clone_from(&last.hows);
                }
                self.frame.subjects.push(subject);
            }
            Some(_) => return Err(self.cursor.misplaced(start)),
        }
        Ok(())
    }

    /// Whether a conjunction stands between the last subject and `start`.
    pub fn is_linked(&self, start: usize) -> bool {
        let after = self.frame.subjects.last().map_or(0, |subject| subject.span.end);
        self.link.is_some_and(|(_, at)| at < start && self.cursor.terms[at].1.start >= after)
    }

    fn has_preposition(&self, start: usize) -> bool {
        let after = self.frame.subjects.last().map_or(0, |subject| subject.span.end);
        (1..=start).any(|at| self.cursor.terms[at - 1].1.start >= after && self.follows(at, &PREPOSITIONS))
    }
}
