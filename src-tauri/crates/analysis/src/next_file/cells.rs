//! Compares cells by their values, whichever Arrow type holds them.

use std::hash::BuildHasher;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type, TimestampMicrosecondType};
use arrow_array::{Array, ArrayRef};
use foldhash::quality::FixedState;
use rayon::prelude::*;
use workings_reader::Table;

use crate::folder::shape::own_columns;

pub const BLANK: u64 = 0;

/// A hash of each cell.
pub fn hashes(column: &ArrayRef) -> Vec<u64> {
    fn each<T: std::hash::Hash>(cells: impl Iterator<Item = Option<T>>) -> Vec<u64> {
        cells.map(|cell| cell.map_or(BLANK, |cell| FixedState::default().hash_one(cell))).collect()
    }
    if let Some(numbers) = column.as_primitive_opt::<Float64Type>() {
        // Adding zero turns -0 into 0.
        each(numbers.iter().map(|number| number.map(|number| (number + 0.0).to_bits())))
    } else if let Some(numbers) = column.as_primitive_opt::<Int64Type>() {
        each(numbers.iter().map(|number| number.map(|number| (number as f64).to_bits())))
    } else if let Some(dates) = column.as_primitive_opt::<TimestampMicrosecondType>() {
        each(dates.iter())
    } else if let Some(flags) = column.as_boolean_opt() {
        each(flags.iter())
    } else {
        each(texts(column))
    }
}

/// The cells of a text column.
pub fn texts(column: &ArrayRef) -> impl Iterator<Item = Option<&str>> {
    let dictionary = column.as_dictionary_opt::<Int32Type>();
    let values = dictionary.map_or(column, |dictionary| dictionary.values());
    let (usual, large) = (values.as_string_opt::<i32>(), values.as_string_opt::<i64>());
    (0..column.len()).map(move |row| {
        let index = dictionary.map_or(Some(row), |dictionary| dictionary.key(row)).filter(|it| values.is_valid(*it))?;
        usual.map(|texts| texts.value(index)).or_else(|| large.map(|texts| texts.value(index)))
    })
}

/// A hash of each row, over the columns that all of the table's files or sheets have.
pub fn row_hashes(table: &Table) -> Vec<u64> {
    let mut rows = vec![BLANK; table.look().rows];
    for (index, _) in own_columns(table).filter(|(_, column)| !table.look().unshared.contains(&column.name)) {
        let cells = hashes(table.column(index));
        rows.par_iter_mut().zip(cells).for_each(|(row, cell)| *row = FixedState::default().hash_one((*row, cell)));
    }
    rows
}

pub fn column<'a>(table: &'a Table, name: &str) -> Option<&'a ArrayRef> {
    table.look().columns.iter().position(|column| column.name == name).map(|index| table.column(index))
}

/// The first column of `part` whose cells are not those that `stacked` has from row `start` on.
pub fn first_read_differently(part: &Table, stacked: &Table, start: usize) -> Option<String> {
    let is_same = |index, name| {
        let now = column(stacked, name).map(hashes).unwrap_or_default();
        now.get(start..).is_some_and(|now| now.starts_with(&hashes(part.column(index))))
    };
    own_columns(part).find(|(index, about)| !is_same(*index, &about.name)).map(|(_, about)| about.name.clone())
}
