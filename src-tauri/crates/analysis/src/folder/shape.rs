//! What the reader found in a table, as `analysis.json` records it.

use serde::{Deserialize, Serialize};
use workings_reader::{Bound, Column, Kind, READER_VERSION, Table};

use crate::text::format::figure;

/// Enough of a first look to tell whether another reading gives the same table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shape {
    pub reader: u32,
    pub sheet: Option<String>,
    pub delimiter: Option<String>,
    pub encoding: Option<String>,
    pub header_row: Option<usize>,
    pub rows: usize,
    /// The file's own, without the one that names each row's source.
    pub columns: Vec<ColumnShape>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColumnShape {
    pub name: String,
    pub kind: Kind,
    pub blanks: usize,
    pub distinct: usize,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub sum: Option<f64>,
    pub currency: Option<String>,
}

impl Shape {
    pub fn of(table: &Table) -> Self {
        let look = table.look();
        Self {
            reader: READER_VERSION,
            sheet: look.sheet.clone(),
            delimiter: look.delimiter.clone(),
            encoding: look.encoding.clone(),
            header_row: look.header_row,
            rows: look.rows,
            columns: own_columns(table).map(|(_, column)| ColumnShape::of(column)).collect(),
        }
    }

    pub fn column(&self, name: &str) -> Option<&ColumnShape> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The first way in which `now` is another table.
    pub fn difference(&self, now: &Self) -> Option<String> {
        let names = |shape: &Self| shape.columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(", ");
        let rows = |shape: &Self| figure(shape.rows as f64, None);
        differs("the list of columns", names(self), names(now))
            .or_else(|| differs("the number of rows", rows(self), rows(now)))
            .or_else(|| self.columns.iter().zip(&now.columns).find_map(|(before, now)| before.difference(now)))
    }
}

impl ColumnShape {
    fn of(column: &Column) -> Self {
        Self {
            name: column.name.clone(),
            kind: column.kind,
            blanks: column.blanks,
            distinct: column.distinct,
            min: column.min.clone(),
            max: column.max.clone(),
            // JSON has no infinity.
            sum: column.sum.filter(|sum| sum.is_finite()),
            currency: column.currency.clone(),
        }
    }

    /// What it holds, to follow "holds".
    pub fn contents(&self) -> &'static str {
        match self.kind {
            Kind::Number => "numbers",
            Kind::Date => "dates",
            Kind::Text => "text",
            Kind::Boolean => "true or false",
            Kind::Empty => "nothing",
        }
    }

    fn difference(&self, now: &Self) -> Option<String> {
        let facts = self.facts().into_iter().zip(now.facts());
        let mut facts = facts.filter(|((fact, _), _)| *fact != SUM || !self.adds_up_like(now));
        facts.find_map(|((fact, before), (_, now))| differs(&format!("the {fact} of “{}”", self.name), before, now))
    }

    fn facts(&self) -> [(&'static str, String); 6] {
        let bound = |bound: &Option<Bound>| match bound {
            Some(Bound::Number(number)) => number.to_string(),
            Some(Bound::Date(date)) => date.clone(),
            None => String::new(),
        };
        [
            ("content", self.contents().into()),
            (SUM, figure(self.sum.unwrap_or_default(), None)),
            ("least value", bound(&self.min)),
            ("greatest value", bound(&self.max)),
            ("number of blanks", self.blanks.to_string()),
            ("number of distinct values", self.distinct.to_string()),
        ]
    }

    /// The last digits of a sum depend on how many threads added it up.
    fn adds_up_like(&self, other: &Self) -> bool {
        let (own, other) = (self.sum.unwrap_or_default(), other.sum.unwrap_or_default());
        (own - other).abs() <= 1e-9 * own.abs().max(1.0)
    }
}

const SUM: &str = "sum";

fn differs(fact: &str, before: String, now: String) -> Option<String> {
    (before != now).then(|| format!("{fact} was {before}, and is now {now}"))
}

/// The columns that are in the user's file, with their positions in the table.
pub fn own_columns(table: &Table) -> impl Iterator<Item = (usize, &Column)> {
    let look = table.look();
    look.columns.iter().enumerate().filter(|(_, column)| Some(&column.name) != look.source_column.as_ref())
}
