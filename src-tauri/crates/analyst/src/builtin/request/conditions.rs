//! One condition on the rows, such as "tea", "price over 3" or "not in March".

use workings_reader::Kind;

use super::cursor::{Cursor, Placed};
use super::lexicon::Term;
use super::phrases::Key;
use super::{Misread, concepts};
use crate::builtin::roles::{Role, Roles};
use crate::builtin::spec::{Comparison, Filter, Test};

pub const PREPOSITIONS: [Key; 7] = [Key::Among, Key::In, Key::Of, Key::From, Key::To, Key::With, Key::Where];

#[derive(Clone, Debug)]
pub enum Picks {
    Filter(Filter),
    /// A test of time, on a column if one is named.
    Time(Option<String>, Test),
    /// A comparison that names no column.
    Amount(Limits),
    Refunds,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub picks: Picks,
    /// The word that negates it.
    pub negation: Option<Key>,
    /// It begins with its column, so a negation in it reaches no further.
    pub names_column: bool,
}

/// Comparisons that must all hold, before it is known of what.
#[derive(Clone, Debug)]
pub struct Limits {
    pub all: Vec<(Comparison, f64)>,
    pub is_percent: bool,
    pub is_money: bool,
    /// The sign of a figure does not count.
    pub by_size: bool,
}

impl Limits {
    /// Percentages are held as fractions, though people type "over 10" as readily as "over 10%".
    pub fn on(&self, column: &str, roles: &Roles) -> Filter {
        let field = roles.field(column);
        let most = field.and_then(|field| field.range()).map_or(f64::INFINITY, |(_, max)| max);
        let is_percent = field.is_some_and(|field| field.format == "percent");
        let test = |&(comparison, number): &(Comparison, f64)| {
            let scaled = if self.is_percent { is_percent || most <= 1.0 } else { is_percent && number > most.max(1.0) };
            let number = if scaled { (number * 1e8).round() / 1e10 } else { number };
            if self.by_size { Test::Size(comparison, number) } else { Test::Number(comparison, number) }
        };
        Filter { column: column.into(), test: Test::all(self.all.iter().map(test).collect()) }
    }
}

impl Cursor<'_> {
    pub fn condition(&mut self) -> Option<Condition> {
        self.attempt(Self::on_column).or_else(|| self.attempt(Self::bare))
    }

    fn bare(&mut self) -> Option<Condition> {
        let negation = self.key(&[Key::Not, Key::No, Key::Without, Key::Except]);
        if negation.is_some() {
            self.key(&[Key::Dash, Key::Is]);
            if matches!(negation, Some(Key::Except | Key::Without)) {
                self.eat(Key::Rows);
            }
            self.skip(&[Key::In, Key::With, Key::Where]);
            self.means_of_paying();
            if let Some(inner) = self.attempt(Self::on_column).filter(|inner| inner.negation.is_none()) {
                return Some(Condition { negation, names_column: false, ..inner });
            }
        }
        let picks = self.attempt(Self::picks).or_else(|| {
            // "No discount" is one that is blank or nought.
            let column = self.column(|_| matches!(negation, Some(Key::No | Key::Without)))?;
            let some = [Test::Not(Test::Blank.into()), Test::Not(Test::Number(Comparison::Equal, 0.0).into())];
            let test = Test::all(some[..=usize::from(self.roles.is_measured(column))].to_vec());
            Some(Picks::Filter(Filter { column: column.into(), test }))
        })?;
        Some(Condition { picks, negation, names_column: false })
    }

    /// Steps over the "paid by" of "paid by card".
    pub fn means_of_paying(&mut self) -> bool {
        let phrase = |cursor: &mut Self| {
            let ways: &[Key] = if cursor.eat(Key::Pay) { &[Key::By, Key::With, Key::In] } else { &[Key::By] };
            cursor.key(ways)?;
            matches!(cursor.peek(), Some(Term::Value(..) | Term::Mention(..))).then_some(())
        };
        self.attempt(phrase).is_some()
    }

    fn picks(&mut self) -> Option<Picks> {
        let roles = self.roles;
        let filter = |column: &str, test| Some(Picks::Filter(Filter { column: column.into(), test }));
        if (self.is_dated() || !self.finds(Self::limits))
            && let Some(test) = self.time()
        {
            return Some(Picks::Time(None, test));
        }
        if let Some(limits) = self.attempt(Self::limits) {
            let column = self.column(|name| roles.is_measured(name));
            return Some(column.map_or(Picks::Amount(limits.clone()), |name| Picks::Filter(limits.on(name, roles))));
        }
        match self.take(Some)? {
            Term::Value(column, value) => {
                self.column(|name| name == column);
                filter(column, Test::OneOf(vec![value.clone()]))
            }
            Term::Mention(column, word) => filter(column, Test::Mentions(word.clone())),
            Term::Key(Key::Blank) => filter(self.column(|_| true)?, Test::Blank),
            Term::Key(Key::Refund) => Some(Picks::Refunds),
            Term::Number(number) => {
                let column = self.column(|name| roles.field(name).is_some_and(|it| it.kind == Kind::Number))?;
                filter(column, Test::Number(Comparison::Equal, *number))
            }
            _ => None,
        }
    }

    fn on_column(&mut self) -> Option<Condition> {
        let roles = self.roles;
        let name = self.column(|_| true)?;
        let field = roles.field(name)?;
        let link = self.key(&[Key::Is, Key::Of]);
        let negation = self.key(&[Key::Not]);
        let is_equal = self.eat(Key::Equal);
        let is_time = matches!(field.role, Role::Date | Role::Year);
        let is_stated = is_equal || link == Some(Key::Is);
        let test = match self.peek() {
            Some(Term::Value(column, value)) if column == name => self.take(|_| Some(Test::OneOf(vec![value.clone()]))),
            Some(Term::Key(Key::Blank)) if link != Some(Key::Of) => self.take(|_| Some(Test::Blank)),
            Some(Term::Key(Key::Contains)) if field.kind == Kind::Text => {
                self.at += 1;
                self.take(|term| if let Term::Text(text) = term { Some(Test::Contains(text.clone())) } else { None })
            }
            _ if is_time => self.attempt(|cursor| {
                cursor.eat(Key::In);
                cursor.time()
            }),
            _ if field.role == Role::Flag => self.flag(),
            _ => None,
        };
        let picks = match test {
            Some(test @ (Test::During(_) | Test::Dates { .. } | Test::Weekdays(_))) => {
                Picks::Time(Some(name.into()), test)
            }
            Some(test) => Picks::Filter(Filter { column: name.into(), test }),
            // "Sales between 2023 and 2024" are dated, and "salary is 2000" is not.
            None if field.kind != Kind::Number || (!is_stated && self.is_dated()) => return None,
            None => {
                let is_bare = is_stated || !field.is_number() || field.distinct <= 12;
                let limits =
                    self.attempt(Self::limits).or_else(|| self.attempt(|it| it.exactly().filter(|_| is_bare)))?;
                Picks::Filter(limits.on(name, roles))
            }
        };
        Some(Condition { picks, negation, names_column: true })
    }

    /// Whether a time follows that the data could hold.
    fn is_dated(mut self) -> bool {
        let days = self.roles.time.as_ref().and_then(|time| self.roles.days(time));
        let start = self.at;
        let time = self.time();
        let has_name =
            |(term, _): &Placed| !matches!(term, Term::Number(_) | Term::Key(_)) || **term == Term::Key(Key::Last);
        match (time, days) {
            (Some(_), _) if self.terms[start..self.at].iter().any(has_name) => true,
            (Some(Test::Dates { from, to }), Some((first, last))) => {
                from.is_none_or(|from| from <= last) && to.is_none_or(|to| to >= first)
            }
            (Some(Test::Dates { .. }), None) => false,
            (time, _) => time.is_some(),
        }
    }

    /// A flag alone is set, unless its rate is asked for.
    fn flag(&mut self) -> Option<Test> {
        let word = self.key(&[Key::Yes, Key::No]).map(|key| key == Key::Yes);
        let set = word.or_else(|| self.whole(0, 1).map(|number| number == 1));
        let before = self.at.checked_sub(2).map(|at| self.terms[at].0);
        let is_measured = self.sees(&[Key::Rate]) || matches!(before, Some(Term::Key(Key::Mean | Key::Sum)));
        set.or((!is_measured).then_some(true)).map(Test::Flag)
    }

    /// Such as "over 5", "5 or more" or "between 5 and 10".
    fn limits(&mut self) -> Option<Limits> {
        use Key::{AtLeast, AtMost, Between, Equal, From, Over, Under};
        let opening = self.key(&[Over, Under, AtLeast, AtMost, Equal, Between, From]);
        let mut limits = self.exactly_one()?;
        let number = limits.all[0].1;
        limits.all[0].0 = match opening {
            Some(Over) => Comparison::Over,
            Some(Under) => Comparison::Under,
            Some(AtLeast) => Comparison::AtLeast,
            Some(AtMost) => Comparison::AtMost,
            Some(Equal) => Comparison::Equal,
            None if self.eat(Key::OrMore) => Comparison::AtLeast,
            None if self.eat(Key::OrLess) => Comparison::AtMost,
            _ => {
                self.key(if opening == Some(Between) {
                    &[Key::And, Key::To, Key::Dash]
                } else {
                    &[Key::To, Key::Dash]
                })?;
                let other = self.exactly_one()?;
                let all = vec![
                    (Comparison::AtLeast, number.min(other.all[0].1)),
                    (Comparison::AtMost, number.max(other.all[0].1)),
                ];
                return Some(Limits { all, is_money: limits.is_money || other.is_money, ..other });
            }
        };
        Some(limits)
    }

    /// A number that belongs to no other phrase, as the 5 of "5 highest" does.
    pub fn exactly(&mut self) -> Option<Limits> {
        self.exactly_one().filter(|_| !self.sees(&[Key::High, Key::Low, Key::Th]))
    }

    fn exactly_one(&mut self) -> Option<Limits> {
        let has_sign = self.eat(Key::Money);
        let number = self.number()?;
        let times =
            self.key(&[Key::Thousand, Key::Million]).map_or(1.0, |it| if it == Key::Million { 1e6 } else { 1e3 });
        let (is_percent, is_money) = (self.eat(Key::Share), self.eat(Key::Money) || has_sign);
        Some(Limits {
            all: vec![(Comparison::Equal, number * times)],
            is_percent,
            is_money,
            by_size: self.eat(Key::EitherWay),
        })
    }
}

/// Where nothing marks a refund, it is a negative amount.
pub fn refunds(roles: &Roles) -> Result<Filter, Misread> {
    let is_signed = |name: &String| roles.field(name).and_then(|field| field.range()).is_none_or(|(min, _)| min < 0.0);
    let column = concepts::amount(roles).filter(|name| roles.statement.is_none() && is_signed(name));
    let lacking =
        || Misread::Lacking("Nothing in the table marks a refund: no value says so, and no sale is negative.".into());
    Ok(Filter { column: column.ok_or_else(lacking)?, test: Test::Number(Comparison::Under, 0.0) })
}
