//! What one cell could mean. Which meaning it has is decided for its whole column.

mod clock;
pub mod currency;
mod date;
pub mod label;
pub mod naming;
mod number;
mod serial;
mod span;
pub mod words;

pub use clock::{Clock, DAY, HOUR, Lapse};
pub use date::{Date, Order};
pub use number::{Form, Mark, Number, Side};
pub use serial::{from_digits, from_month, from_serial};

/// Begins a cell that its source stored as a number or a duration, so that a point is surely a decimal point.
/// Unicode keeps this character and the next two for a program's own use.
pub const STORED: char = '\u{fdd0}';
/// Begins a formula that has no stored value.
pub const FORMULA: char = '\u{fdd1}';
/// Begins a number or date that stands for no value, such as 9999-12-31.
pub const PLACEHOLDER: char = '\u{fdd2}';

/// Any longer cell is text.
const LONGEST: usize = 80;

/// The cell as the user would see it.
#[inline]
pub fn written(cell: &str) -> &str {
    if prefix(cell).is_some() { &cell[STORED.len_utf8()..] } else { cell }
}

/// Which of the characters above the cell begins with.
#[inline]
pub fn prefix(cell: &str) -> Option<char> {
    let first = cell.as_bytes().first().filter(|first| !first.is_ascii()).and_then(|_| cell.chars().next());
    first.filter(|first| [STORED, FORMULA, PLACEHOLDER].contains(first))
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
    #[inline(always)]
    pub fn of(cell: &str) -> Self {
        if cell.len() > LONGEST {
            return if cell.starts_with(FORMULA) { Self::Missing } else { Self::Text };
        }
        if cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && is_tag(cell) {
            return Self::Text;
        }
        match Number::parse(cell) {
            Some(number) => Self::Number(number),
            None => Self::of_other(cell),
        }
    }

    #[inline(never)]
    fn of_other(cell: &str) -> Self {
        if cell.starts_with(FORMULA) {
            return Self::Missing;
        }
        if cell.bytes().any(|byte| byte.is_ascii_digit()) {
            if let Some(date) = Date::parse(cell) {
                return Self::Date(date);
            }
            if let Some(clock) = Clock::parse(cell).or_else(|| span::parse(cell)) {
                return Self::Clock(clock);
            }
        }
        if !cell.is_ascii() && cell.chars().any(|c| in_ascii(c) != c && in_ascii(c).is_ascii_digit()) {
            return Self::of(&cell.chars().map(in_ascii).collect::<String>());
        }
        match words::boolean(cell) {
            Some(truth) => Self::Boolean(truth),
            None if words::is_missing(cell) => Self::Missing,
            None => Self::Text,
        }
    }
}

/// A letter or two and then digits, as in C1042.
fn is_tag(cell: &str) -> bool {
    let letters = cell.bytes().take(2).take_while(u8::is_ascii_alphabetic).count();
    letters < cell.len() && cell.bytes().skip(letters).all(|byte| byte.is_ascii_digit())
}

/// For the full-width forms of East Asia, and for Arabic and Persian digits.
fn in_ascii(c: char) -> char {
    let from = |first: char, ascii: u8| char::from(ascii + (c as u32 - first as u32) as u8);
    match c {
        '！'..='～' => from('！', b'!'),
        '٠'..='٩' => from('٠', b'0'),
        '۰'..='۹' => from('۰', b'0'),
        '٫' => '.',
        '٬' => ',',
        _ => c,
    }
}
