//! Short texts as numbers, which are compared and hashed with no loop over their bytes.
//!
//! They are padded with zeros. That mistakes no cell for another, since trimming takes zero bytes off its end.

use std::ops::Range;

pub const SHORT: usize = size_of::<Key>();

pub type Key = [u64; 2];

/// None for more than eight bytes.
#[inline(always)]
pub fn packed(bytes: &[u8]) -> Option<u64> {
    let four = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        _ if bytes.len() > size_of::<u64>() => None,
        Some((first, last)) => Some(four(first) | four(last) << (8 * (bytes.len() - 4))),
        None => Some(bytes.iter().rfold(0, |key, &byte| key << 8 | u64::from(byte))),
    }
}

/// None for a long cell.
#[inline(always)]
pub fn key_of(cell: &str) -> Option<Key> {
    let (low, high) = cell.as_bytes().split_at(cell.len().min(SHORT / 2));
    Some([packed(low)?, packed(high)?])
}

/// The key of `text[span]`, without a branch on its length. None also where too little text follows it.
#[inline(always)]
pub fn key_within(text: &str, span: Range<usize>) -> Option<Key> {
    const MASKS: [Key; SHORT + 1] = {
        let (mut masks, mut length) = ([[0; 2]; SHORT + 1], 1);
        while length <= SHORT {
            let mask = u128::MAX >> (8 * (SHORT - length));
            masks[length] = [mask as u64, (mask >> 64) as u64];
            length += 1;
        }
        masks
    };
    let halves = text.as_bytes().get(span.start..span.start + SHORT)?.as_chunks().0;
    let mask = MASKS.get(span.end - span.start)?;
    Some([0, 1].map(|half| u64::from_le_bytes(halves[half]) & mask[half]))
}
