//! What one cell could mean. Which meaning it has is decided for its whole column.

mod clock;
pub mod currency;
mod date;
mod number;
pub mod words;

pub use clock::{Clock, DAY, HOUR};
pub use date::{Date, Order, from_digits, from_serial};
pub use number::{Form, Mark, Number, Side};

/// Begins a cell that its source stored as a number, so that its point is surely a decimal point.
/// Unicode keeps this character and the next for a program's own use.
pub const STORED: char = '\u{fdd0}';
/// Begins a formula that has no stored value.
pub const FORMULA: char = '\u{fdd1}';

/// The cell as the user would see it.
#[inline]
pub fn written(cell: &str) -> &str {
    cell.strip_prefix([STORED, FORMULA]).unwrap_or(cell)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Missing,
    Boolean(bool),
    Number(Number),
    Date(Date),
    Clock(Clock),
    Text,
}

impl Token {
    #[inline]
    pub fn of(cell: &str) -> Self {
        const LONGEST: usize = 80;
        if cell.starts_with(FORMULA) {
            return Self::Missing;
        }
        if cell.len() > LONGEST {
            return Self::Text;
        }
        if cell.bytes().any(|byte| byte.is_ascii_digit()) {
            if let Some(number) = Number::parse(cell) {
                return Self::Number(number);
            }
            if let Some(date) = Date::parse(cell) {
                return Self::Date(date);
            }
            if let Some(clock) = Clock::parse(cell) {
                return Self::Clock(clock);
            }
        }
        match words::boolean(cell) {
            Some(truth) => Self::Boolean(truth),
            None if words::is_missing(cell) => Self::Missing,
            None => Self::Text,
        }
    }
}
