//! Which rows a line of the plan is about.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Period;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub column: String,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Test {
    /// Text that is one of these, whatever its case or spacing.
    OneOf(Vec<String>),
    Contains(String),
    /// Text that has this word in it.
    Mentions(String),
    Flag(bool),
    Number(Comparison, f64),
    /// A number, whatever its sign.
    Size(Comparison, f64),
    Blank,
    During(When),
    /// Both ends count.
    Dates {
        from: Option<Date>,
        to: Option<Date>,
    },
    /// Monday is 0.
    Weekdays(Vec<u8>),
    Not(Box<Test>),
    Any(Vec<Test>),
    All(Vec<Test>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    Under,
    AtMost,
    Equal,
    AtLeast,
    Over,
}

/// A part of the calendar. A month with no year is that month of every year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct When {
    pub year: Option<i16>,
    pub quarter: Option<u8>,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl When {
    pub fn period(self) -> Period {
        match self {
            Self { day: Some(_), .. } => Period::Day,
            Self { month: Some(_), .. } => Period::Month,
            Self { quarter: Some(_), .. } => Period::Quarter,
            _ => Period::Year,
        }
    }

    /// Its first and last day, if it has a year and the calendar has it.
    pub fn ends(self) -> Option<(Date, Date)> {
        let day = |month: u8, day: u8| Date::new(self.year?, month.try_into().ok()?, day.try_into().ok()?).ok();
        let months = self.month.map(|month| (month, month)).or(self.quarter.map(|it| (it * 3 - 2, it * 3)));
        let (first, last) = months.unwrap_or((1, 12));
        let end = self.day.map_or_else(|| day(last, 1).map(Date::last_of_month), |date| day(last, date));
        day(first, self.day.unwrap_or(1)).zip(end)
    }
}

impl From<Date> for When {
    fn from(date: Date) -> Self {
        let (month, day) = (date.month().unsigned_abs(), date.day().unsigned_abs());
        Self { year: Some(date.year()), quarter: None, month: Some(month), day: Some(day) }
    }
}

impl Filter {
    /// A filter for each of the values or periods that it lets through.
    pub fn choices(&self) -> Vec<Self> {
        let tests = match &self.test {
            Test::OneOf(values) => values.iter().map(|value| Test::OneOf(vec![value.clone()])).collect(),
            Test::Any(tests) => tests.clone(),
            test => vec![test.clone()],
        };
        tests.into_iter().map(|test| Self { column: self.column.clone(), test }).collect()
    }
}

impl Test {
    pub fn all(mut tests: Vec<Self>) -> Self {
        if tests.len() == 1 { tests.remove(0) } else { Self::All(tests) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(test) => *test,
            // A blank is neither yes nor no.
            Self::Flag(set) => Self::Flag(!set),
            test => Self::Not(test.into()),
        }
    }

    pub fn is_of_time(&self) -> bool {
        match self {
            Self::During(_) | Self::Dates { .. } | Self::Weekdays(_) => true,
            Self::Not(test) => test.is_of_time(),
            Self::Any(tests) | Self::All(tests) => tests.iter().all(Self::is_of_time),
            _ => false,
        }
    }
}
