//! How one column's cells are read.

use crate::Kind;
use crate::value::{
    DAY, Date, FORMULA, HOUR, Mark, Number, Order, PLACEHOLDER, Side, Token, currency, from_digits, from_month,
    from_serial, prefix, words, written,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Empty,
    Text {
        na_is_value: bool,
    },
    Boolean,
    Number {
        mark: Mark,
        only: Option<Only>,
        negative: Side,
    },
    Date(Dates),
    /// In hours. With `minutes_first`, 45:30 is minutes and seconds.
    Duration {
        minutes_first: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dates {
    pub order: Order,
    pub utc: bool,
    /// Whether 20260131 and a spreadsheet's count of days are dates too.
    pub from_numbers: bool,
    /// Whether they are births, so that the year 45 is 1945.
    pub past: bool,
    /// Whether to exchange day and month in dates that need no order, because a spreadsheet has mixed them up.
    pub swapped: bool,
}

impl Dates {
    #[inline]
    pub fn read(self, date: &Date) -> Option<i64> {
        const YEAR_2030: i64 = 21_915 * DAY;
        const CENTURY: i64 = 36_525 * DAY;
        let at = if self.swapped && !date.ordered { date.swapped() } else { date.under(self.order) }?;
        let ahead = date.offset.filter(|_| self.utc).map_or(0, |minutes| i64::from(minutes) * HOUR / 60);
        Some(at - ahead - if self.past && (YEAR_2030..YEAR_2030 + CENTURY / 5).contains(&at) { CENTURY } else { 0 })
    }
}

/// One of the currencies in a column that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Only {
    pub currency: &'static str,
    /// Whether amounts with no sign are taken to be in it.
    pub with_unmarked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f64),
    /// Microseconds since 1970.
    Date(i64),
    Boolean(bool),
    Text(&'a str),
    Blank(Gap),
}

/// Why a cell that holds something is read as blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Marker,
    Formula,
    OtherCurrency,
    Unread,
}

impl Gap {
    pub const ALL: [Self; 4] = [Self::Marker, Self::Formula, Self::OtherCurrency, Self::Unread];
}

impl Rule {
    pub fn kind(self) -> Kind {
        match self {
            Self::Empty => Kind::Empty,
            Self::Text { .. } => Kind::Text,
            Self::Boolean => Kind::Boolean,
            Self::Number { .. } | Self::Duration { .. } => Kind::Number,
            Self::Date(_) => Kind::Date,
        }
    }

    pub fn read(self, cell: &str) -> Value<'_> {
        self.read_token(cell, &if self.kind() == Kind::Text { Token::Text } else { Token::of(cell) })
    }

    /// Text needs no token, so any will do for it.
    #[inline(always)]
    pub fn read_token<'a>(self, cell: &'a str, token: &Token) -> Value<'a> {
        let value = match (self, token) {
            (Self::Number { mark, only, negative }, Token::Number(number)) => {
                return amount(number, mark, only, negative);
            }
            (Self::Date(dates), Token::Date(date)) => dates.read(date).map(Value::Date),
            _ if prefix(cell) == Some(FORMULA) => Some(Value::Blank(Gap::Formula)),
            (Self::Text { na_is_value }, _) if words::is_surely_missing(cell) || cell == "NA" && !na_is_value => {
                Some(Value::Blank(Gap::Marker))
            }
            (Self::Text { .. }, _) => Some(Value::Text(written(cell))),
            (_, Token::Missing) => Some(Value::Blank(Gap::Marker)),
            _ if prefix(cell) == Some(PLACEHOLDER) => Some(Value::Blank(Gap::Marker)),
            (Self::Boolean, &Token::Boolean(truth)) => Some(Value::Boolean(truth)),
            (Self::Boolean, Token::Number(_)) if matches!(cell, "0" | "1") => Some(Value::Boolean(cell == "1")),
            (Self::Date(Dates { from_numbers: true, .. }), Token::Number(number)) => {
                let number = number.under(Mark::Point).or(number.under(Mark::Comma));
                number
                    .and_then(|number| {
                        from_digits(number).or_else(|| from_serial(number)).or_else(|| from_month(number))
                    })
                    .map(Value::Date)
            }
            (Self::Duration { minutes_first }, Token::Clock(clock)) => {
                let hours = clock.micros as f64 / HOUR as f64;
                Some(Value::Number(if minutes_first && !clock.has_seconds { hours / 60.0 } else { hours }))
            }
            (Self::Duration { .. }, Token::Number(_)) if cell == "0" => Some(Value::Number(0.0)),
            _ => None,
        };
        value.unwrap_or(Value::Blank(Gap::Unread))
    }
}

#[inline(always)]
fn amount(number: &Number, mark: Mark, only: Option<Only>, negative: Side) -> Value<'static> {
    let is_other =
        |only: Only| number.currency.map_or(!only.with_unmarked, |sign| !currency::covers(sign, only.currency));
    match number.under(mark) {
        _ if only.is_some_and(is_other) => Value::Blank(Gap::OtherCurrency),
        Some(value) if number.side == Some(negative) => Value::Number(0.0 - value.abs()),
        // Adding zero turns −0 into 0.
        Some(value) => Value::Number(value + 0.0),
        None => Value::Blank(Gap::Unread),
    }
}
