//! A column's values, for telling what it is. No published figure comes from here.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type, TimestampMicrosecondType};
use arrow_array::{Array, ArrayRef};

/// Roles show in far fewer rows than a large table has.
const MOST_PROBES: usize = 2000;

#[derive(Clone, Copy)]
pub struct Cells<'a>(pub &'a ArrayRef);

impl<'a> Cells<'a> {
    /// A date is given in microseconds, and true as 1.
    pub fn number(self, row: usize) -> Option<f64> {
        let array = self.0;
        if array.is_null(row) {
            return None;
        }
        (array.as_primitive_opt::<Float64Type>().map(|numbers| numbers.value(row)))
            .or_else(|| array.as_primitive_opt::<Int64Type>().map(|numbers| numbers.value(row) as f64))
            .or_else(|| array.as_primitive_opt::<TimestampMicrosecondType>().map(|dates| dates.value(row) as f64))
            .or_else(|| array.as_boolean_opt().map(|flags| f64::from(flags.value(row))))
    }

    pub fn text(self, row: usize) -> Option<&'a str> {
        let (texts, index) = match self.0.as_dictionary_opt::<Int32Type>() {
            Some(dictionary) => (dictionary.values(), dictionary.key(row)?),
            None => (self.0, row),
        };
        texts.as_string_opt::<i32>().filter(|texts| texts.is_valid(index)).map(|texts| texts.value(index))
    }

    /// Every row of a small table, or rows spread evenly through a large one.
    pub fn probes(self) -> impl Iterator<Item = usize> + Clone + use<> {
        let rows = self.0.len();
        (0..rows).step_by(rows.div_ceil(MOST_PROBES).max(1))
    }

    pub fn numbers(self) -> impl Iterator<Item = f64> + Clone + use<'a> {
        self.probes().filter_map(move |row| self.number(row))
    }

    pub fn texts(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.probes().filter_map(move |row| self.text(row))
    }

    /// Every different text in the whole column, in the order met.
    pub fn different_texts(self) -> Vec<String> {
        let all = Cells(self.0.as_dictionary_opt::<Int32Type>().map_or(self.0, |dictionary| dictionary.values()));
        let mut seen = foldhash::HashSet::default();
        (0..all.0.len()).filter_map(|row| all.text(row)).filter(|text| seen.insert(*text)).map(String::from).collect()
    }

    /// How much each number differs from the one in the row above.
    pub fn steps(self) -> impl Iterator<Item = f64> + Clone + use<'a> {
        self.probes().filter_map(move |row| Some(self.number(row)? - self.number(row.checked_sub(1)?)?))
    }

    /// The fraction of the steps that lie within `slack`, as a fraction, of the middle one.
    pub fn regularity(self, slack: f64) -> f64 {
        let mut steps: Vec<f64> = self.steps().collect();
        steps.sort_by(f64::total_cmp);
        let usual = steps.get(steps.len() / 2).copied().unwrap_or_default();
        share(steps.iter().map(|step| (step - usual).abs() < slack * usual.abs()))
    }

    pub fn is_whole(self) -> bool {
        self.numbers().all(|number| number.fract() == 0.0)
    }
}

/// The fraction of these that are true, or 0 of none.
pub fn share(marks: impl Iterator<Item = bool>) -> f64 {
    let (set, all) = marks.fold((0_u32, 0_u32), |(set, all), mark| (set + u32::from(mark), all + 1));
    f64::from(set) / f64::from(all.max(1))
}
