//! A spreadsheet's cells as text that the value rules read back exactly.

use std::fmt::Write;

use calamine::{DataRef, ExcelDateTime};
use jiff::SignedDuration;

use super::nested;
use crate::Cause;
use crate::grid::{Block, Grid, GridBuilder};
use crate::value::{Clock, DAY, STORED, currency};
use crate::wording::rounded;

/// Cells as a sheet lists them: row by row, with gaps.
#[derive(Default)]
pub struct SheetBuilder {
    grid: GridBuilder,
    row: u32,
    buffer: String,
}

impl SheetBuilder {
    pub fn add(&mut self, (row, column): (u32, u32), cell: &DataRef, format: Format) -> Result<(), Cause> {
        if row != self.row {
            self.grid.end_row(self.row as usize + 1);
            self.row = row;
        }
        self.grid.cell(column as usize, text(cell, format, &mut self.buffer))
    }

    pub fn blocks(mut self) -> Vec<Block> {
        self.grid.end_row(self.row as usize + 1);
        self.grid.finish()
    }

    pub fn finish(self) -> Result<Grid, Cause> {
        nested::unfold(Grid::new(self.blocks()))
    }
}

/// What a number's format says about its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Plain,
    Percent,
    Currency(&'static str),
    /// Padded with zeros to this many digits, like a postcode.
    Padded(usize),
    /// Hours and minutes with no date, which hides the whole days of a long duration.
    Clock,
}

impl Format {
    pub fn of(code: &str) -> Self {
        // A ledger can show a credit by its format alone. The mark is written where a currency's would be.
        let side = |word: &str| ["Dr", "Cr"].into_iter().find(|side| *side == word && !code.contains(';'));
        let code = code.split(';').next().unwrap_or(code);
        // [$-409] names a locale, and [$€-407] a currency too. After _ or * comes padding that is not shown.
        let mut shown = code.replace("[$", " ").replace('\\', "");
        while let Some(at) = shown.find(['_', '*']) {
            let length = shown[at..].chars().take(2).map(char::len_utf8).sum::<usize>();
            shown.replace_range(at..at + length, " ");
        }
        let mut words = shown.split(|c: char| c.is_whitespace() || c.is_ascii_digit() || "#?,.\"[]()-+".contains(c));
        match words.find_map(|word| currency::named(word).or(side(word))) {
            Some(currency) => Self::Currency(currency),
            None if code.split('"').step_by(2).any(|bare| bare.replace("\\%", "").contains('%')) => Self::Percent,
            None if code.len() > 2 && code.bytes().all(|byte| byte == b'0') => Self::Padded(code.len()),
            None if code.contains(':') && !code.contains(['d', 'y', 'D', 'Y']) => Self::Clock,
            None => Self::Plain,
        }
    }
}

/// Uses `buffer` where the cell is not text already.
fn text<'a>(cell: &'a DataRef, format: Format, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    match cell {
        DataRef::SharedString(text) => return text,
        DataRef::String(text) | DataRef::DateTimeIso(text) => return text,
        DataRef::Bool(truth) => return if *truth { "TRUE" } else { "FALSE" },
        DataRef::Empty => {}
        DataRef::Int(whole) => write_number(*whole as f64, format, buffer),
        DataRef::Float(number) => write_number(*number, format, buffer),
        DataRef::DateTime(moment) => write_moment(moment, format, buffer),
        DataRef::DurationIso(text) => match text.parse::<SignedDuration>() {
            Ok(duration) => *buffer = Clock::write(duration.as_micros() as i64),
            Err(_) => return text,
        },
        DataRef::Error(error) => *buffer = error.to_string(),
    }
    buffer
}

pub fn write_number(number: f64, format: Format, text: &mut String) {
    let number = if format == Format::Percent { rounded(number * 100.0) } else { number };
    let mut whole = itoa::Buffer::new();
    let whole = (number.fract() == 0.0 && number.abs() < 1e15).then(|| whole.format(number as i64));
    match (format, whole) {
        _ if !number.is_finite() => text.push_str("NaN"),
        (Format::Padded(width), Some(whole)) if number >= 0.0 => *text = format!("{whole:0>width$}"),
        (Format::Plain | Format::Padded(_) | Format::Clock, Some(whole)) => text.push_str(whole),
        _ => {
            text.push(STORED);
            text.push_str(whole.unwrap_or(zmij::Buffer::new().format_finite(number)));
            match format {
                Format::Percent => text.push('%'),
                Format::Currency(currency) => text.extend([" ", currency]),
                Format::Plain | Format::Padded(_) | Format::Clock => {}
            }
        }
    }
}

fn write_moment(moment: &ExcelDateTime, format: Format, text: &mut String) {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if days.abs() > LAST_DAY {
        return write_number(days, Format::Plain, text);
    }
    let micros = (days * (DAY / 1000) as f64).round() as i64 * 1000;
    if moment.is_duration() {
        return text.push_str(&Clock::write_duration(micros));
    }
    if days < if format == Format::Clock { 1000.0 } else { 1.0 } {
        return text.push_str(&Clock::write(micros));
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    // Writing to a string cannot fail.
    _ = write!(text, "{year:04}-{month:02}-{day:02}");
    if (hour, minute, second, milli) != (0, 0, 0, 0) {
        _ = write!(text, " {hour:02}:{minute:02}:{second:02}");
    }
    if milli > 0 {
        _ = write!(text, ".{milli:03}");
    }
}
