//! How a new file's categories differ from those that the script was written for.

use std::collections::BTreeSet;

use workings_reader::{Kind, Table};

use super::{cells, overlap};
use crate::folder::shape::own_columns;
use crate::text::format::list;

/// A column with so few values, which recur, holds categories even if all of them change.
const FEW: usize = 100;
/// A column with more values than this holds names or remarks, in which new ones are no news.
const MOST: usize = 1000;

/// A sentence for each column that is new, or has new categories.
pub fn arrivals(earlier: &Table, next: &Table) -> Vec<String> {
    let columns = own_columns(next).filter(|(_, column)| cells::column(earlier, &column.name).is_none());
    let columns = columns.map(|(_, column)| format!("The column “{}” is new in this data.", column.name));
    let categories =
        only_in(next, earlier, earlier).map(|(name, new)| format!("New in “{name}” since the earlier data: {new}."));
    columns.chain(categories).collect()
}

/// A sentence for each column that has lost categories. A script that picks one out now finds no rows.
pub fn departures(earlier: &Table, next: &Table) -> Vec<String> {
    only_in(earlier, next, earlier).map(|(name, gone)| format!("No longer in “{name}”: {gone}.")).collect()
}

/// Each column of categories, going by `earlier`, with a list of those that `table` has and `other` lacks.
fn only_in<'a>(table: &'a Table, other: &'a Table, earlier: &'a Table) -> impl Iterator<Item = (&'a str, String)> {
    own_columns(earlier).filter_map(move |(_, column)| {
        if column.kind != Kind::Text || column.distinct > MOST || overlap::is_named_id(&column.name) {
            return None;
        }
        let values = |table| Some(cells::texts(cells::column(table, &column.name)?).flatten().collect::<BTreeSet<_>>());
        let (values, others) = (values(table)?, values(other)?);
        let only: Vec<_> = values.difference(&others).collect();
        let recur = column.distinct <= FEW && column.distinct * 4 <= (earlier.look().rows - column.blanks) * 3;
        let mostly_shared = only.len() * 2 <= values.len();
        (!only.is_empty() && (recur || mostly_shared)).then(|| (column.name.as_str(), list(only)))
    })
}
