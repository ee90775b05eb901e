//! An exact count of distinct values, in parallel and in little memory.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use rayon::prelude::*;

/// So many values fit the processor's cache.
const SHARE: usize = 8192;
const MOST_SHARES: usize = 256;

/// Of the values of all these blocks.
pub fn count<T: Copy + Eq + Hash + Send + Sync>(blocks: Vec<Vec<T>>) -> usize {
    let total: usize = blocks.iter().map(Vec::len).sum();
    let shares = (total / SHARE).clamp(1, MOST_SHARES);
    let blocks: Vec<_> = blocks.into_par_iter().map(|values| Shared::new(values, shares)).collect();
    let counts = (0..shares).into_par_iter().map_init(
        || HashSet::with_capacity(2 * total.min(SHARE)),
        |seen, share| {
            seen.clear();
            for Shared { values, starts } in &blocks {
                for &value in &values[starts[share] as usize..starts[share + 1] as usize] {
                    seen.insert(value);
                }
            }
            seen.len()
        },
    );
    counts.sum()
}

/// Whole numbers that lie close together, as ids do, are ticked off instead. They are given as the bits of floats.
pub fn count_whole(blocks: Vec<Vec<u64>>, (least, most): (f64, f64)) -> usize {
    if most - least > 8.0 * blocks.iter().map(Vec::len).sum::<usize>() as f64 {
        return count(blocks);
    }
    let seen: Vec<_> = (0..(most - least) as usize + 1).map(|_| AtomicBool::new(false)).collect();
    blocks
        .into_par_iter()
        .flatten_iter()
        .for_each(|bits| seen[(f64::from_bits(bits) - least) as i64 as usize].store(true, Relaxed));
    seen.into_iter().map(AtomicBool::into_inner).filter(|&seen| seen).count()
}

/// One block's values, sorted into shares by hash. Equal values fall in the same share of every block.
struct Shared<T> {
    values: Vec<T>,
    /// Where each share begins, and the last one ends.
    starts: Vec<u32>,
}

impl<T: Copy + Hash> Shared<T> {
    fn new(values: Vec<T>, shares: usize) -> Self {
        let share = |value: &T| (((FixedState::default().hash_one(value) >> 32) * shares as u64) >> 32) as u8;
        let places: Vec<u8> = values.iter().map(share).collect();
        let mut starts = vec![0_u32; shares + 1];
        places.iter().for_each(|&share| starts[usize::from(share)] += 1);
        (1..=shares).for_each(|share| starts[share] += starts[share - 1]);
        let mut sorted = values.clone();
        for (value, share) in values.into_iter().zip(places) {
            starts[usize::from(share)] -= 1;
            sorted[starts[usize::from(share)] as usize] = value;
        }
        Self { values: sorted, starts }
    }
}
