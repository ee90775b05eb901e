//! An exact count of distinct values, in parallel and in little memory.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use rayon::prelude::*;

/// Enough that one share of many millions of values still fits the processor's cache.
const SHARES: usize = 256;

/// One block's values, sorted into shares by hash. Equal values fall in the same share of every block.
#[derive(Default)]
pub struct Shared<T> {
    values: Vec<T>,
    /// Where each share begins, and the last one ends. Empty for values too few to be worth sorting.
    starts: Vec<u32>,
}

impl<T: Copy + Eq + Hash + Send + Sync> Shared<T> {
    pub fn new(values: &[T]) -> Self {
        if values.len() < SHARES { Self { values: values.to_vec(), starts: Vec::new() } } else { Self::sorted(values) }
    }

    fn sorted(values: &[T]) -> Self {
        let shares: Vec<u8> = values.iter().map(|value| FixedState::default().hash_one(value) as u8).collect();
        let mut starts = vec![0_u32; SHARES + 1];
        shares.iter().for_each(|&share| starts[usize::from(share)] += 1);
        (1..=SHARES).for_each(|share| starts[share] += starts[share - 1]);
        let mut sorted = values.to_vec();
        for (&value, share) in values.iter().zip(shares) {
            starts[usize::from(share)] -= 1;
            sorted[starts[usize::from(share)] as usize] = value;
        }
        Self { values: sorted, starts }
    }

    pub fn count(blocks: Vec<Self>) -> usize {
        let (small, mut large): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| block.starts.is_empty());
        let few: HashSet<T> = small.into_iter().flat_map(|block| block.values).collect();
        if large.is_empty() {
            return few.len();
        }
        large.push(Self::sorted(&few.into_iter().collect::<Vec<_>>()));
        let counts = (0..SHARES).into_par_iter().map_init(HashSet::default, |seen, share| {
            seen.clear();
            for Self { values, starts } in &large {
                for &value in &values[starts[share] as usize..starts[share + 1] as usize] {
                    seen.insert(value);
                }
            }
            seen.len()
        });
        counts.sum()
    }
}
