//! The typed table.

use std::fmt;
use std::sync::LazyLock;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type, TimestampMicrosecondType};
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;

use crate::Look;
use crate::origins::Origins;
use crate::wording::iso;

/// Built on first use, when the cells as written are freed. A first look needs none.
pub(crate) type LazyArray = LazyLock<ArrayRef, Box<dyn FnOnce() -> ArrayRef + Send>>;

/// Numbers are Float64, or Int64 if whole with no blanks. Dates are Timestamp(µs, no zone). Text is
/// Dictionary<Int32, Utf8> or Utf8, and LargeUtf8 past 2 GB. An empty column is all-null Utf8.
pub struct Table {
    look: Look,
    arrays: Vec<LazyArray>,
    pub(crate) origins: Origins,
}

impl Table {
    pub(crate) fn new(look: Look, arrays: Vec<LazyArray>, origins: Origins) -> Self {
        Self { look, arrays, origins }
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The whole of `look().columns[index]`.
    pub fn column(&self, index: usize) -> &ArrayRef {
        &self.arrays[index]
    }

    /// The row's number in the user's file, counted from 1 as a spreadsheet shows it.
    pub fn source_row(&self, position: usize) -> usize {
        self.origins.numbering.number(position)
    }

    /// The file or sheet that the row came from, if several are stacked.
    pub fn source(&self, position: usize) -> Option<&str> {
        self.origins.source(position)
    }

    /// These rows as text for display. Positions past the end are left out.
    pub fn rows(&self, positions: impl IntoIterator<Item = usize>) -> Vec<Vec<String>> {
        let rows = positions.into_iter().filter(|&row| row < self.look.rows);
        rows.map(|row| self.arrays.iter().map(|array| shown(array.as_ref(), row)).collect()).collect()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Table").field(&self.look.summary).finish()
    }
}

pub(crate) fn shown(array: &dyn Array, row: usize) -> String {
    match array.data_type() {
        _ if array.is_null(row) => String::new(),
        DataType::Float64 => array.as_primitive::<Float64Type>().value(row).to_string(),
        DataType::Int64 => array.as_primitive::<Int64Type>().value(row).to_string(),
        DataType::Timestamp(..) => iso(array.as_primitive::<TimestampMicrosecondType>().value(row)).replace('T', " "),
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Dictionary(..) => {
            let dictionary = array.as_dictionary::<Int32Type>();
            shown(dictionary.values(), dictionary.keys().value(row) as usize)
        }
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).to_owned(),
        _ => array.as_string::<i32>().value(row).to_owned(),
    }
}
