//! Chooses a column's number format and width from all of its cells.

use jiff::civil::Time;
use rust_xlsxwriter::utility::cell_autofit_width;
use workings_reader::Column;

use super::cell::Cell;
use crate::text::format::currency_sign;

/// Numbers that need more decimals are the result of a division, and are shown rounded.
const MOST_DECIMALS: usize = 6;
const DIGIT_PIXELS: usize = 8;
const PIXELS: std::ops::RangeInclusive<usize> = 72..=420;

/// What the numbers or dates of a column stand for.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Unit {
    /// Perhaps a year or a code, so its digits are not grouped.
    #[default]
    Unknown,
    Amount {
        decimals: Option<usize>,
    },
    Percent,
    Currency(String),
    Month,
}

impl Unit {
    pub fn of_column(column: &Column) -> Self {
        match &column.currency {
            Some(currency) => Self::Currency(currency.clone()),
            None if column.percent => Self::Percent,
            None => Self::Unknown,
        }
    }

    /// From a format of the dashboard, such as `currency:EUR`.
    pub fn of_figure(format: Option<&str>) -> Self {
        let format = format.unwrap_or_default();
        match format.split_once(':').unwrap_or((format, "")) {
            ("currency", currency) => Self::Currency(currency.to_owned()),
            ("percent", _) => Self::Percent,
            ("integer", _) => Self::Amount { decimals: Some(0) },
            (_, decimals) => Self::Amount { decimals: decimals.parse().ok() },
        }
    }
}

/// What a column's cells have in common.
#[derive(Default)]
pub struct Shape {
    unit: Unit,
    /// The size of its largest number, if it has any.
    largest: Option<f64>,
    decimals: usize,
    dates: bool,
    times: bool,
    spans: bool,
    widest_text: usize,
    /// In UTF-16 units, as Excel counts.
    pub longest_text: usize,
    pub filled: usize,
}

impl Shape {
    pub fn new(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }

    pub fn see(&mut self, cell: &Cell) {
        self.filled += usize::from(*cell != Cell::Blank);
        match cell {
            Cell::Number(value) => {
                self.largest = Some(value.abs().max(self.largest.unwrap_or_default()));
                while self.decimals <= MOST_DECIMALS && !is_whole(value * 10f64.powi(self.decimals as i32)) {
                    self.decimals += 1;
                }
            }
            // No text has more units than bytes, so most need not be measured.
            Cell::Text(text) if text.len() > self.longest_text => {
                self.longest_text = self.longest_text.max(text.encode_utf16().count());
                self.widest_text = self.widest_text.max(text_pixels(text));
            }
            Cell::Date(date) => {
                self.dates = true;
                self.times |= date.time() != Time::midnight();
            }
            Cell::Span(_) => self.spans = true,
            Cell::Text(_) | Cell::Boolean(_) | Cell::Blank => {}
        }
    }

    pub fn is_numeric(&self) -> bool {
        self.largest.is_some() || self.dates || self.spans
    }

    pub fn number_format(&self) -> String {
        let Some(largest) = self.largest else { return self.time_format().to_owned() };
        let exact = (self.decimals <= MOST_DECIMALS).then_some(self.decimals);
        match (&self.unit, exact) {
            (Unit::Currency(currency), _) => {
                let rounded = if largest < 0.1 { MOST_DECIMALS } else { 2 };
                let cents = exact.map_or(rounded, |it| if it == 0 { 0 } else { it.max(2) });
                with_currency(&digits("#,##0", cents), currency)
            }
            (Unit::Percent, Some(decimals)) => digits("0", decimals.saturating_sub(2)) + "%",
            (Unit::Percent, None) => digits("0", if largest < 0.01 { 3 } else { 1 }) + "%",
            (Unit::Amount { decimals: Some(decimals) }, _) => digits("#,##0", MOST_DECIMALS.min(*decimals)),
            (Unit::Unknown, Some(0)) => "0".to_owned(),
            (_, Some(decimals)) => digits("#,##0", decimals),
            (Unit::Amount { .. }, None) if largest >= 1.0 => digits("#,##0", 2),
            (Unit::Amount { .. }, None) if largest >= 0.01 => digits("0", 4),
            _ => "General".to_owned(),
        }
    }

    /// The marks on an axis are round numbers, which need decimals only if it spans little.
    pub fn axis_format(&self, span: f64) -> String {
        let is_wide = span >= if self.unit == Unit::Percent { 0.1 } else { 10.0 };
        let decimals = if is_wide { 0 } else { self.decimals.max(1) };
        Self { decimals, unit: self.unit.clone(), ..*self }.number_format()
    }

    fn time_format(&self) -> &'static str {
        match self {
            Self { spans: true, .. } => "[h]:mm:ss",
            Self { dates: false, .. } => "General",
            Self { times: true, .. } => "yyyy-mm-dd hh:mm:ss",
            Self { unit: Unit::Month, .. } => "mmm yyyy",
            _ => "yyyy-mm-dd",
        }
    }

    /// Wide enough for the heading with its filter button, and for every number, which would else show as `###`.
    pub fn pixels(&self, heading: &str) -> u32 {
        let whole_digits = self.largest.map_or(0, |largest| largest.max(1.0).log10() as usize + 1);
        let around_digits = self.number_format().replace("#,##0", "").replace('"', "").chars().count();
        let numbers = (whole_digits * 4 / 3 + around_digits) * DIGIT_PIXELS;
        let widest = numbers.max(self.widest_text).max(text_pixels(heading) + 2 * DIGIT_PIXELS) + 2 * DIGIT_PIXELS;
        widest.clamp(*PIXELS.start(), *PIXELS.end()) as u32
    }
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() <= value.abs() * 1e-14
}

/// With room for a bolder or wider font than Excel's own.
pub fn text_pixels(text: &str) -> usize {
    cell_autofit_width(text) as usize * 6 / 5
}

fn digits(whole: &str, decimals: usize) -> String {
    if decimals == 0 { whole.to_owned() } else { format!("{whole}.{}", "0".repeat(decimals)) }
}

fn with_currency(digits: &str, currency: &str) -> String {
    let sign = currency_sign(currency).replace('"', "");
    match sign.chars().next_back() {
        None => digits.to_owned(),
        Some(last) if last.is_alphabetic() => format!("{digits}\" {sign}\""),
        Some(_) => format!("\"{sign}\"{digits}"),
    }
}
