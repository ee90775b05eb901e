//! Days, months, years and stretches of them.

use jiff::civil::Date;
use jiff::{Span, ToSpan};
use workings_reader::Bound;

use super::Misread;
use super::cursor::Cursor;
use super::lexicon::Term;
use super::phrases::Key;
use crate::builtin::roles::{Field, Role, Roles, words};
use crate::builtin::spec::{Comparison, Filter, Period, Test, When};

impl Cursor<'_> {
    /// Such as "in March", "since 2024", "from March to May", "last week" or "at weekends".
    pub fn time(&mut self) -> Option<Test> {
        self.attempt(Self::weekdays).or_else(|| self.attempt(Self::stretch))
    }

    pub fn period(&mut self) -> Option<Period> {
        Some(match self.key(&[Key::Hour, Key::Day, Key::Week, Key::Month, Key::Quarter, Key::Year])? {
            Key::Hour => Period::Hour,
            Key::Day => Period::Day,
            Key::Week => Period::Week,
            Key::Month => Period::Month,
            Key::Quarter => Period::Quarter,
            _ => Period::Year,
        })
    }

    fn weekdays(&mut self) -> Option<Test> {
        let day = |cursor: &mut Self| cursor.take(|it| if let Term::Weekday(day) = it { Some(*day) } else { None });
        // "Weekday" is also what "by weekday" and "which weekday" group by.
        let is_picked = matches!(self.previous(), Some(Term::Key(Key::In | Key::Except | Key::Versus | Key::Only)))
            || self.terms.iter().any(|(term, _)| **term == Term::Key(Key::Weekend));
        if self.eat(Key::Workdays) || (is_picked && self.eat(Key::Weekday)) {
            return Some(Test::Weekdays((0..5).collect()));
        }
        if self.eat(Key::Weekend) {
            return Some(Test::Weekdays(vec![5, 6]));
        }
        let first = day(self)?;
        let last = self.attempt(|cursor| cursor.range_link().and_then(|()| day(cursor))).unwrap_or(first);
        Some(Test::Weekdays((0..=(last + 7 - first) % 7).map(|step| (first + step) % 7).collect()))
    }

    /// "Compare March to May" sets two months side by side.
    fn range_link(&mut self) -> Option<()> {
        let compares = self.terms.iter().any(|(term, _)| **term == Term::Key(Key::Compare));
        (self.key(&[Key::Until, Key::AtMost, Key::Dash]).is_some() || (!compares && self.eat(Key::To))).then_some(())
    }

    fn stretch(&mut self) -> Option<Test> {
        use Key::{After, AtMost, Before, Between, From, Since, Until};
        let opening = self.key(&[Before, After, Since, Until, AtMost, Between, From]);
        let opening =
            opening.or_else(|| self.attempt(|it| it.sees(&[Key::To]).then(|| it.range_link())?).map(|()| Until));
        let first = self.point()?;
        let linked = |cursor: &mut Self| match opening {
            Some(Between) => cursor.key(&[Key::And, Key::To, Key::Dash]).and_then(|_| cursor.point()),
            None | Some(From | Since) => cursor.range_link().and_then(|()| cursor.point()),
            _ => None,
        };
        if let Some(last) = self.attempt(linked) {
            return self.range(&first, &last);
        }
        let is_day = matches!(first, Test::During(When { day: Some(_), .. }));
        let (from, to) = match opening {
            None | Some(From | Since) if self.eat(Key::Onwards) => (Some(self.ends(&first)?.0), None),
            Some(From) if is_day => (Some(self.ends(&first)?.0), None),
            Some(Since) => (Some(self.ends(&first)?.0), None),
            Some(After) => (self.ends(&first)?.1.tomorrow().ok(), None),
            Some(Before) => (None, self.ends(&first)?.0.yesterday().ok()),
            Some(Until | AtMost) => (None, Some(self.ends(&first)?.1)),
            Some(Between) => return None,
            _ => return Some(first),
        };
        Some(Test::Dates { from, to })
    }

    /// An end with no year lies within a year of the other.
    fn range(&self, first: &Test, last: &Test) -> Option<Test> {
        let in_year = |test: &Test, year: i16| match test {
            Test::During(when) => self.ends(&Test::During(When { year: when.year.or(Some(year)), ..*when })),
            _ => self.ends(test),
        };
        let (from, to) = if matches!(last, Test::During(When { year: None, .. })) {
            let from = self.ends(first)?.0;
            (from, (0..2).filter_map(|years| in_year(last, from.year() + years)).find(|ends| ends.1 >= from)?.1)
        } else {
            let to = self.ends(last)?.1;
            ((0..2).filter_map(|years| in_year(first, to.year() - years)).find(|ends| ends.0 <= to)?.0, to)
        };
        Some(Test::Dates { from: Some(from), to: Some(to) })
    }

    /// The first and last day. With no year, of the latest such period in the data.
    fn ends(&self, test: &Test) -> Option<(Date, Date)> {
        match test {
            Test::Dates { from, to } => from.zip(*to),
            Test::During(when) if when.year.is_some() => when.ends(),
            Test::During(when) => {
                let latest = self.latest();
                let years = (0..5).map(|back| When { year: Some(latest.year() - back), ..*when });
                years.filter_map(When::ends).find(|ends| ends.0 <= latest)
            }
            _ => None,
        }
    }

    fn point(&mut self) -> Option<Test> {
        let named = self.attempt(Self::named).map(Test::During);
        named.or_else(|| self.attempt(Self::relative))
    }

    fn named(&mut self) -> Option<When> {
        if let Some(date) = self.take(|term| if let Term::Date(date) = term { Some(*date) } else { None }) {
            return Some(date);
        }
        self.attempt(|cursor| cursor.key(&[Key::Year, Key::Month]).map(|_| cursor.eat(Key::Of)));
        let year = self.year();
        let Some(within) = self.attempt(Self::within_year) else {
            return year.map(|year| When { year: Some(year), ..When::default() });
        };
        let later = |cursor: &mut Self| {
            cursor.key(&[Key::Comma, Key::Of, Key::In]);
            let relative = |cursor: &mut Self| match cursor.relative()? {
                Test::During(when) if when.period() == Period::Year => when.year,
                _ => None,
            };
            cursor.year().or_else(|| relative(cursor))
        };
        Some(When { year: year.or_else(|| self.attempt(later)), ..within })
    }

    fn within_year(&mut self) -> Option<When> {
        let quarter = self.take(|term| if let Term::Quarter(quarter) = term { Some(*quarter) } else { None });
        let counted = |cursor: &mut Self| cursor.ordinal().filter(|place| *place <= 4 && cursor.eat(Key::Quarter));
        if let Some(quarter) = quarter.or_else(|| self.attempt(counted)) {
            return Some(When { quarter: Some(quarter), ..When::default() });
        }
        let day = |cursor: &mut Self| cursor.ordinal().or_else(|| cursor.whole(1, 31).map(|day| day as u8));
        let before = day(self).inspect(|_| _ = self.eat(Key::Of));
        let month = self.take(|term| if let Term::Month(month) = term { Some(*month) } else { None })?;
        let when = When { month: Some(month), day: before.or_else(|| day(self)), ..When::default() };
        When { year: Some(2000), ..when }.ends().map(|_| when)
    }

    /// Such as "third" or "3rd".
    pub fn ordinal(&mut self) -> Option<u8> {
        let word = self.take(|term| if let Term::Ordinal(place) = term { Some(*place) } else { None });
        word.or_else(|| self.attempt(|cursor| cursor.whole(1, 99).filter(|_| cursor.eat(Key::Th)).map(|it| it as u8)))
    }

    fn year(&mut self) -> Option<i16> {
        let is_amount = |cursor: &Self| cursor.sees(&[Key::Money, Key::OrMore, Key::OrLess]);
        self.attempt(|cursor| cursor.whole(1900, 2100).filter(|_| !is_amount(cursor))).map(|year| year as i16)
    }

    /// Counted from today. If the data ends before that period, from the day after its end.
    fn relative(&mut self) -> Option<Test> {
        if let Some(key) = self.key(&[Key::Today, Key::Yesterday]) {
            return Some(Test::During(
                if key == Key::Today { self.today } else { self.today.yesterday().ok()? }.into(),
            ));
        }
        let key = self.key(&[Key::This, Key::Last, Key::Latest])?;
        let (count, period, latest) = (self.whole(1, 999), self.period()?, self.latest());
        let length = length(period)?;
        if let Some(count) = count {
            let back = |end: Date| end.tomorrow().ok()?.checked_sub(length.checked_mul(count.into()).ok()?).ok();
            let end = if back(self.today)? <= latest && key == Key::Last { self.today } else { latest };
            return Some(Test::Dates { from: back(end), to: Some(end) });
        }
        let around = |day: Date| self.ends(&holding(day, period));
        let before = |day: Date| around(day)?.0.yesterday().ok();
        let now = if around(self.today)?.0 <= latest { self.today } else { latest };
        let day = match key {
            Key::This => now,
            Key::Last if self.terms.iter().any(|(term, _)| **term == Term::Key(Key::This)) => before(now)?,
            Key::Last if around(before(self.today)?)?.0 <= latest => before(self.today)?,
            Key::Last => before(latest.tomorrow().ok()?)?,
            _ => latest,
        };
        Some(holding(day, period))
    }

    fn latest(&self) -> Date {
        self.roles.time.as_ref().and_then(|time| self.roles.days(time)).map_or(self.today, |days| days.1)
    }
}

fn length(period: Period) -> Option<Span> {
    Some(match period {
        Period::Hour => return None,
        Period::Day => 1.day(),
        Period::Week => 7.days(),
        Period::Month => 1.month(),
        Period::Quarter => 3.months(),
        Period::Year => 1.year(),
    })
}

/// The period in which a day lies.
fn holding(day: Date, period: Period) -> Test {
    let year = When { year: Some(day.year()), ..When::default() };
    Test::During(match period {
        Period::Year => year,
        Period::Quarter => When { quarter: Some((day.month().unsigned_abs()).div_ceil(3)), ..year },
        Period::Month => When { day: None, ..day.into() },
        Period::Day | Period::Hour => day.into(),
        Period::Week => {
            let monday = day.saturating_sub(day.weekday().to_monday_zero_offset().days());
            return Test::Dates { from: Some(monday), to: Some(monday.saturating_add(6.days())) };
        }
    })
}

/// The column of dates that is meant where none is named.
pub fn usual_column(roles: &Roles) -> Result<&str, Misread> {
    let any = roles.fields.iter().find(|field| matches!(field.role, Role::Date | Role::Year));
    let column = roles.time.as_deref().or(any.map(|field| field.name.as_str()));
    column.ok_or_else(|| Misread::Lacking("The table has no date column.".into()))
}

/// Refuses a unit of time that is finer than the column's dates.
pub fn require(roles: &Roles, column: &str, period: Period) -> Result<(), Misread> {
    let field = roles.field(column);
    let ends = || field.into_iter().flat_map(|field| [&field.min, &field.max]).flatten();
    let has_clock = ends().any(|end| matches!(end, Bound::Date(text) if text.len() > 10));
    let (months, day_count) = roles.days(column).map_or((0, 0), |(first, last)| {
        let months = i32::from(last.year() - first.year()) * 12 + i32::from(last.month() - first.month()) + 1;
        (if first.day() == 1 && last.day() == 1 { months } else { 0 }, (last - first).get_days() + 1)
    });
    let distinct = field.map_or(0, |field| field.distinct as i32);
    let lacking = match period {
        Period::Year => return Ok(()),
        _ if roles.role(column) == Role::Year => "only years",
        _ if months > 12 && months % 12 == 1 && distinct <= months / 12 + 1 && !has_clock => "only years",
        Period::Hour if !has_clock && distinct <= day_count => "no times of day",
        Period::Day | Period::Week if months > 2 && distinct <= months && !has_clock => "only months",
        _ => return Ok(()),
    };
    Err(Misread::Lacking(format!("“{column}” holds {lacking}, so there is no figure for each {}.", period.name())))
}

/// A test of time on the column named, or on the usual one.
pub fn filter(roles: &Roles, column: Option<&str>, test: Test) -> Result<Filter, Misread> {
    let is_month = |field: &&Field| {
        words(&field.name) == ["month"] && field.range().is_some_and(|(min, max)| min >= 1.0 && max <= 12.0)
    };
    let numbered = roles.fields.iter().find(is_month).filter(|_| roles.with_role(Role::Date).next().is_none());
    if let (Some(field), Test::During(When { year: None, month: Some(month), day: None, .. })) = (numbered, &test) {
        return Ok(Filter { column: field.name.clone(), test: Test::Number(Comparison::Equal, f64::from(*month)) });
    }
    let column = column.map_or_else(|| usual_column(roles), Ok)?;
    let period = match &test {
        Test::During(when) => when.period(),
        Test::Weekdays(_) => Period::Day,
        Test::Dates { from, to } => {
            let opens = from.is_none_or(|day| day == day.first_of_year());
            if opens && to.is_none_or(|day| day == day.last_of_year()) { Period::Year } else { Period::Month }
        }
        _ => Period::Year,
    };
    require(roles, column, period)?;
    Ok(Filter { column: column.into(), test })
}
