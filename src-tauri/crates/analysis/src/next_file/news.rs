//! What a new file has that the script has never met.

use std::collections::BTreeSet;

use workings_reader::{Column, Kind, Table};

use super::cells;
use crate::folder::shape::own_columns;
use crate::text::format::list;

/// A text column with more values than this holds names or remarks, in which new ones are no news.
const MOST_CATEGORIES: usize = 100;

/// A sentence for each column that is new, or has new categories.
pub fn between(earlier: &Table, next: &Table) -> Vec<String> {
    let news = |(index, column): (usize, &Column)| {
        let Some(before) = earlier.look().columns.iter().position(|before| before.name == column.name) else {
            return Some(format!("The column “{}” is new in this data.", column.name));
        };
        if !holds_categories(&earlier.look().columns[before], earlier.look().rows) {
            return None;
        }
        let known: BTreeSet<_> = cells::texts(earlier.column(before)).flatten().collect();
        let new: BTreeSet<_> = cells::texts(next.column(index)).flatten().filter(|it| !known.contains(it)).collect();
        (!new.is_empty()).then(|| format!("New in “{}” since the earlier data: {}.", column.name, list(new)))
    };
    own_columns(next).filter_map(news).collect()
}

/// Categories are few, and they recur.
fn holds_categories(column: &Column, rows: usize) -> bool {
    column.kind == Kind::Text && column.distinct <= MOST_CATEGORIES && column.distinct * 4 <= (rows - column.blanks) * 3
}
