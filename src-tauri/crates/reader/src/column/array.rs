//! A column as an Arrow array.

use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, GenericStringBuilder, PrimitiveBuilder};
use arrow_array::types::{Float64Type, Int32Type, Int64Type, TimestampMicrosecondType};
use arrow_array::{ArrayRef, ArrowPrimitiveType, DictionaryArray, OffsetSizeTrait, PrimitiveArray, StringArray};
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
            Arc::new(primitives::<Int64Type>(column, rule, |value| number(value).map(|number| number as i64)))
        }
        Kind::Number => Arc::new(primitives::<Float64Type>(column, rule, number)),
        Kind::Date => {
            let date = |value| if let Value::Date(micros) = value { Some(micros) } else { None };
            Arc::new(primitives::<TimestampMicrosecondType>(column, rule, date))
        }
        Kind::Boolean => {
            let truth = |value| if let Value::Boolean(truth) = value { Some(truth) } else { None };
            Arc::new(filled(BooleanBuilder::with_capacity(column.rows()), column, rule, truth).finish())
        }
        Kind::Text if figures.distinct * 2 <= column.rows() => {
            let (mut texts, mut keys) = (Vec::new(), HashMap::default());
            let key = |value| {
                let text = text(value)?;
                let key = *keys.entry(text).or_insert(texts.len());
                if key == texts.len() {
                    texts.push(text);
                }
                Some(key as i32)
            };
            let keys = primitives(column, rule, key);
            Arc::new(DictionaryArray::<Int32Type>::new(
                keys,
                strings(texts.iter().map(|text| text.len()).sum(), texts.into_iter().map(Some)),
            ))
        }
        Kind::Text => {
            let texts =
                column.blocks.iter().flat_map(|(rows, cells)| cells.map(*rows, None, |cell| text(rule.read(cell))));
            strings(column.counted().map(|(cell, rows)| cell.len() * rows).sum(), texts)
        }
    }
}

fn text(value: Value<'_>) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn filled<'a, T: Copy, B: Extend<Option<T>>>(
    mut builder: B,
    column: &'a Raw,
    rule: Rule,
    mut pick: impl FnMut(Value<'a>) -> Option<T>,
) -> B {
    for (rows, cells) in &column.blocks {
        builder.extend(cells.map(*rows, None, |cell| pick(rule.read(cell))));
    }
    builder
}

fn primitives<'a, T: ArrowPrimitiveType>(
    column: &'a Raw,
    rule: Rule,
    pick: impl FnMut(Value<'a>) -> Option<T::Native>,
) -> PrimitiveArray<T> {
    filled(PrimitiveBuilder::with_capacity(column.rows()), column, rule, pick).finish()
}

/// Of at most this many bytes in all: Utf8, or LargeUtf8 past the 2 GB that Utf8 can hold.
fn strings<'a>(bytes: usize, texts: impl Iterator<Item = Option<&'a str>>) -> ArrayRef {
    fn sized<'a, O: OffsetSizeTrait>(bytes: usize, texts: impl Iterator<Item = Option<&'a str>>) -> ArrayRef {
        let mut builder = GenericStringBuilder::<O>::with_capacity(texts.size_hint().0, bytes);
        builder.extend(texts);
        Arc::new(builder.finish())
    }
    if i32::try_from(bytes).is_ok() { sized::<i32>(bytes, texts) } else { sized::<i64>(bytes, texts) }
}
