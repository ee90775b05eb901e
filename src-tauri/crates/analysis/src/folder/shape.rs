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
    /// The file's own, without the one that names each row's source, and without the values that a first look quotes.
    pub columns: Vec<Column>,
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
            columns: own_columns(table).map(|(_, column)| figures_of(column)).collect(),
        }
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The first way in which `now` is another table.
    pub fn difference(&self, now: &Self) -> Option<String> {
        let names = |shape: &Self| shape.columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(", ");
        let rows = |shape: &Self| figure(shape.rows as f64, None);
        differs("the list of columns", names(self), names(now))
            .or_else(|| differs("the number of rows", rows(self), rows(now)))
            .or_else(|| self.columns.iter().zip(&now.columns).find_map(column_difference))
    }
}

fn figures_of(column: &Column) -> Column {
    // JSON has no infinity.
    let sum = column.sum.filter(|sum| sum.is_finite());
    Column { sum, examples: Vec::new(), values: None, spellings: Vec::new(), ..column.clone() }
}

/// What a column holds, to follow "holds".
pub fn contents(column: &Column) -> &'static str {
    match column.kind {
        Kind::Number => "numbers",
        Kind::Date => "dates",
        Kind::Text => "text",
        Kind::Boolean => "true or false",
        Kind::Empty => "nothing",
    }
}

fn column_difference((before, now): (&Column, &Column)) -> Option<String> {
    // The last digits of a sum depend on how many threads added it up.
    let [sum, sum_now] = [before, now].map(|column| column.sum.unwrap_or_default());
    let adds_up = (sum - sum_now).abs() <= 1e-9 * sum.abs().max(1.0);
    let mut facts = facts(before).into_iter().zip(facts(now)).filter(|((fact, _), _)| *fact != SUM || !adds_up);
    facts.find_map(|((fact, was), (_, is))| differs(&format!("the {fact} of “{}”", before.name), was, is))
}

fn facts(column: &Column) -> [(&'static str, String); 6] {
    let bound = |bound: &Option<Bound>| match bound {
        Some(Bound::Number(number)) => number.to_string(),
        Some(Bound::Date(date)) => date.clone(),
        None => String::new(),
    };
    [
        ("content", contents(column).into()),
        (SUM, figure(column.sum.unwrap_or_default(), None)),
        ("least value", bound(&column.min)),
        ("greatest value", bound(&column.max)),
        ("number of blanks", column.blanks.to_string()),
        ("number of distinct values", column.distinct.to_string()),
    ]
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
