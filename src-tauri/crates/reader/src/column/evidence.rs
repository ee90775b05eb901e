//! What a column's cells show about how it should be read.

use super::Raw;
use crate::grid::Cells;
use crate::value::{Clock, Date, Form, Lapse, Mark, Number, Order, Side, Token, from_digits};

/// Something that a cell can be. One cell may be several.
#[derive(Clone, Copy)]
pub enum Sign {
    Filled,
    Missing,
    True,
    False,
    /// A truth that could be something else, such as F or NO.
    WeakTruth,
    Number,
    /// A number that only a decimal point, or only a comma, makes sense of.
    PointOnly,
    CommaOnly,
    /// Such as 1.250 and 1,250, which both marks make sense of.
    EitherWithPoint,
    EitherWithComma,
    Whole,
    Code,
    BareExponent,
    Percent,
    Credit,
    Debit,
    /// A whole number that could be a date, as 20260131, a spreadsheet's count of days or seconds since 1970.
    DigitDate,
    SerialDate,
    UnixTime,
    Date,
    /// A date that needs an order, and then the orders under which it exists.
    Ordered,
    Dmy,
    Mdy,
    Ymd,
    /// An ordered date that reads differently with day and month exchanged.
    Swappable,
    Dotted,
    Fiscal,
    Yearless,
    TwelveHour,
    Clock,
    /// A clock that cannot be a time of day, and one such as 5m that need not be a time at all.
    Duration,
    OneUnit,
    ClockWithSeconds,
    /// Text without digits, text with them, and among that, one word such as C1042.
    Word,
    Mixed,
    Tag,
}

#[derive(Clone, Debug)]
pub struct Evidence {
    counts: [usize; Sign::Tag as usize + 1],
    pub currencies: Vec<(&'static str, usize)>,
    /// The least and greatest distance from UTC, in minutes.
    pub offsets: Option<(i16, i16)>,
}

impl Default for Evidence {
    fn default() -> Self {
        Self { counts: [0; _], currencies: Vec::new(), offsets: None }
    }
}

impl std::ops::Index<Sign> for Evidence {
    type Output = usize;

    fn index(&self, sign: Sign) -> &usize {
        &self.counts[sign as usize]
    }
}

impl Evidence {
    pub fn of(column: &Raw) -> Self {
        Self::of_blocks(&column.blocks)
    }

    pub fn of_blocks(blocks: &[(usize, Cells)]) -> Self {
        let mut seen = Self::default();
        blocks
            .iter()
            .flat_map(|(_, cells)| cells.counted())
            .for_each(|(cell, rows)| seen.add(cell, &Token::of(cell), rows));
        seen
    }

    pub fn valid_under(&self, order: Order) -> usize {
        self[[Sign::Dmy, Sign::Mdy, Sign::Ymd][order as usize]]
    }

    pub fn text(&self) -> usize {
        self[Sign::Word] + self[Sign::Mixed]
    }

    /// Notes a cell that stands in `rows` rows.
    #[inline(always)]
    pub fn add(&mut self, cell: &str, token: &Token, rows: usize) {
        self.note(Sign::Filled, true, rows);
        match token {
            Token::Missing => self.note(Sign::Missing, true, rows),
            Token::Boolean(truth) => {
                self.note(if *truth { Sign::True } else { Sign::False }, true, rows);
                self.note(
                    Sign::WeakTruth,
                    cell.len() <= 2 && !cell.contains(char::is_lowercase) || cell.len() == 1,
                    rows,
                );
            }
            Token::Number(number) => self.add_number(number, rows),
            Token::Date(date) => self.add_date(date, rows),
            Token::Clock(clock) => self.add_clock(clock, rows),
            Token::Text => {
                let has_digit = cell.bytes().any(|byte| byte.is_ascii_digit());
                self.note(if has_digit { Sign::Mixed } else { Sign::Word }, true, rows);
                self.note(
                    Sign::Tag,
                    has_digit && !cell.bytes().any(|byte| matches!(byte, b' ' | b'<' | b'>' | b'~' | b',' | b'.')),
                    rows,
                );
            }
        }
    }

    #[inline]
    fn note(&mut self, sign: Sign, holds: bool, rows: usize) {
        if holds {
            self.counts[sign as usize] += rows;
        }
    }

    #[inline(always)]
    fn add_number(&mut self, number: &Number, rows: usize) {
        self.note(Sign::Number, true, rows);
        match (number.under(Mark::Point), number.under(Mark::Comma)) {
            (Some(point), Some(comma)) if point == comma && point < 25_569.0 => {}
            (Some(point), Some(comma)) if point == comma => {
                self.note(Sign::DigitDate, point >= 19e6 && from_digits(point).is_some(), rows);
                self.note(Sign::SerialDate, (25_569.0..55_000.0).contains(&point), rows);
                self.note(Sign::UnixTime, (6e8..2.2e9).contains(&point) || (6e11..2.2e12).contains(&point), rows);
            }
            (Some(point), Some(comma)) if point.abs() < comma.abs() => self.note(Sign::EitherWithPoint, true, rows),
            (Some(_), Some(_)) => self.note(Sign::EitherWithComma, true, rows),
            (Some(point), None) => {
                self.note(Sign::PointOnly, true, rows);
                self.note(Sign::SerialDate, (25_569.0..55_000.0).contains(&point), rows);
            }
            (None, _) => self.note(Sign::CommaOnly, true, rows),
        }
        self.note(Sign::Whole, number.form == Form::Whole, rows);
        self.note(Sign::Code, number.form == Form::Code, rows);
        self.note(Sign::BareExponent, number.form == Form::BareExponent, rows);
        self.note(Sign::Percent, number.percent, rows);
        self.note(Sign::Credit, number.side == Some(Side::Credit), rows);
        self.note(Sign::Debit, number.side == Some(Side::Debit), rows);
        if let Some(currency) = number.currency {
            self.add_currency(currency, rows);
        }
    }

    fn add_currency(&mut self, currency: &'static str, rows: usize) {
        match self.currencies.iter_mut().find(|(known, _)| *known == currency) {
            Some((_, count)) => *count += rows,
            None => self.currencies.push((currency, rows)),
        }
    }

    fn add_date(&mut self, date: &Date, rows: usize) {
        self.note(Sign::Date, true, rows);
        self.note(Sign::Fiscal, date.fiscal, rows);
        self.note(Sign::Yearless, date.yearless, rows);
        self.note(Sign::TwelveHour, date.clock.twelve_hour, rows);
        if date.ordered {
            let [dmy, mdy, ymd] = Order::ALL.map(|order| date.under(order));
            self.note(Sign::Ordered, true, rows);
            self.note(Sign::Dmy, dmy.is_some(), rows);
            self.note(Sign::Mdy, mdy.is_some(), rows);
            self.note(Sign::Ymd, ymd.is_some(), rows);
            self.note(Sign::Swappable, dmy != mdy, rows);
            self.note(Sign::Dotted, date.dotted, rows);
        }
        self.add_offsets(date.offset.map(|offset| (offset, offset)));
    }

    fn add_offsets(&mut self, more: Option<(i16, i16)>) {
        self.offsets = self.offsets.into_iter().chain(more).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    }

    fn add_clock(&mut self, clock: &Clock, rows: usize) {
        self.note(Sign::Clock, true, rows);
        self.note(Sign::Duration, clock.lapse == Lapse::Sure, rows);
        self.note(Sign::OneUnit, clock.lapse == Lapse::OneUnit, rows);
        self.note(Sign::ClockWithSeconds, clock.has_seconds, rows);
        self.note(Sign::TwelveHour, clock.twelve_hour, rows);
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        other.currencies.iter().for_each(|&(currency, rows)| self.add_currency(currency, rows));
        self.add_offsets(other.offsets);
    }
}
