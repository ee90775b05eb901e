//! A column as an Arrow array.

use std::sync::Arc;

use arrow_array::builder::GenericStringBuilder;
use arrow_array::types::Int32Type;
use arrow_array::{
    ArrayRef, BooleanArray, DictionaryArray, Float64Array, Int32Array, Int64Array, OffsetSizeTrait, StringArray,
    TimestampMicrosecondArray,
};
use foldhash::HashMap;

use super::Raw;
use super::rule::{Rule, Value};
use super::scan::Figures;
use crate::Kind;

/// Whole numbers up to here are exact in a float.
const EXACT: f64 = (1_u64 << 53) as f64;

/// Works on one thread: it runs inside a lazy cell, where waiting for others could deadlock.
pub fn build(column: &Raw, rule: Rule, figures: &Figures) -> ArrayRef {
    let number = |value| if let Value::Number(number) = value { Some(number) } else { None };
    let is_whole =
        !figures.has_fractions && figures.numbers.is_some_and(|(least, most)| -least < EXACT && most < EXACT);
    match rule.kind() {
        Kind::Empty => Arc::new(StringArray::new_null(column.rows())),
        Kind::Number if is_whole && figures.values == column.rows() => {
            Arc::new(Int64Array::from_iter(values(column, rule, |value| number(value).map(|number| number as i64))))
        }
        Kind::Number => Arc::new(Float64Array::from_iter(values(column, rule, number))),
        Kind::Date => {
            let date = |value| if let Value::Date(micros) = value { Some(micros) } else { None };
            Arc::new(TimestampMicrosecondArray::from_iter(values(column, rule, date)))
        }
        Kind::Boolean => {
            let truth = |value| if let Value::Boolean(truth) = value { Some(truth) } else { None };
            Arc::new(BooleanArray::from(values(column, rule, truth)))
        }
        Kind::Text if figures.distinct * 2 <= column.rows() => {
            let (mut texts, mut keys) = (Vec::new(), HashMap::default());
            let key = |value| {
                let text = text(value)?;
                let key = *keys.entry(text).or_insert(texts.len());
                if key == texts.len() {
                    texts.push(Some(text));
                }
                Some(key as i32)
            };
            let keys = Int32Array::from_iter(values(column, rule, key));
            Arc::new(DictionaryArray::<Int32Type>::new(keys, strings(&texts)))
        }
        Kind::Text => strings(&values(column, rule, text)),
    }
}

fn text(value: Value<'_>) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn values<'a, T: Copy>(column: &'a Raw, rule: Rule, mut pick: impl FnMut(Value<'a>) -> Option<T>) -> Vec<Option<T>> {
    let mut values = Vec::with_capacity(column.rows());
    for (rows, cells) in &column.blocks {
        values.extend(cells.map(*rows, None, |cell| pick(rule.read(cell))));
    }
    values
}

/// Utf8, or LargeUtf8 past the 2 GB that Utf8 can hold.
fn strings(texts: &[Option<&str>]) -> ArrayRef {
    fn sized<O: OffsetSizeTrait>(texts: &[Option<&str>], bytes: usize) -> ArrayRef {
        let mut builder = GenericStringBuilder::<O>::with_capacity(texts.len(), bytes);
        builder.extend(texts.iter().copied());
        Arc::new(builder.finish())
    }
    let bytes = texts.iter().flatten().map(|text| text.len()).sum();
    if i32::try_from(bytes).is_ok() { sized::<i32>(texts, bytes) } else { sized::<i64>(texts, bytes) }
}
