//! Cell addresses, as formulas and files write them.

use std::fmt;
use std::ops::RangeInclusive;

use ironcalc::base::expressions::utils::{number_to_column, parse_reference_a1};

/// A rectangle of cells, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub rows: RangeInclusive<i32>,
    pub columns: RangeInclusive<i32>,
    /// Written with dollar signs.
    pub fixed: bool,
}

impl Area {
    /// From `B2`, `B2:D13` or `$B$2:$D$13`.
    pub fn parse(text: &str) -> Option<Self> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        let (one, other) = (parse_reference_a1(one)?, parse_reference_a1(other)?);
        Some(Self {
            rows: one.row.min(other.row)..=one.row.max(other.row),
            columns: one.column.min(other.column)..=one.column.max(other.column),
            fixed: one.absolute_row,
        })
    }

    /// The row and column of the top left cell.
    pub fn corner(&self) -> (i32, i32) {
        (*self.rows.start(), *self.columns.start())
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }

    pub fn size(&self) -> usize {
        self.rows.clone().count() * self.columns.clone().count()
    }
}

impl fmt::Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.fixed { "$" } else { "" };
        let cell = |row, column| format!("{sign}{}{sign}{row}", number_to_column(column).unwrap_or_default());
        let (first, last) =
            (cell(self.rows.start(), *self.columns.start()), cell(self.rows.end(), *self.columns.end()));
        if first == last { write!(out, "{first}") } else { write!(out, "{first}:{last}") }
    }
}

/// The sheet's name and the rest, of a plain reference such as `'Sales by month'!$B$2:$B$13`.
pub fn split_reference(reference: &str) -> Option<(String, &str)> {
    let (sheet, cells) = reference.rsplit_once('!')?;
    let quoted = sheet.strip_prefix('\'').and_then(|sheet| sheet.strip_suffix('\''));
    Some((quoted.map_or(sheet.to_owned(), |sheet| sheet.replace("''", "'")), cells))
}

pub fn quoted(sheet: &str) -> String {
    format!("'{}'", sheet.replace('\'', "''"))
}

/// Whether a formula refers to this sheet.
pub fn mentions(formula: &str, sheet: &str) -> bool {
    let (formula, sheet) = (formula.to_lowercase(), sheet.to_lowercase());
    let starts_name = |(at, _): (usize, &str)| !formula[..at].ends_with(|letter: char| letter.is_alphanumeric());
    formula.contains(&(quoted(&sheet) + "!")) || formula.match_indices(&format!("{sheet}!")).any(starts_name)
}
