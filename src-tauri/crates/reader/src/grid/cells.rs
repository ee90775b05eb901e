//! One column of one block, as written. A value that repeats is stored, and later parsed, once.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::entries::{Entries, EntriesBuilder, taken};

/// An entry's number, counted from 1. Zero is a blank cell.
type Code = u16;

pub const MAX_ROWS: usize = Code::MAX as usize;

/// Entries stand in the order of their first rows. They need not be distinct.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    entries: Entries,
    /// Empty where each row has an entry of its own. Rows past the end are blank.
    codes: Box<[Code]>,
}

impl Cells {
    pub fn repeating(text: &str, rows: usize) -> Self {
        let mut builder = CellsBuilder::default();
        builder.push(0, text.as_bytes(), 0..text.len());
        builder.codes.resize(rows, 1);
        builder.take()
    }

    /// Replaces each cell for which `rewritten` gives another text.
    pub fn rewrite(&mut self, rewritten: impl Fn(&str) -> Option<String>) {
        let mut entries = EntriesBuilder::default();
        for entry in self.entries() {
            let text = rewritten(entry).unwrap_or(entry.to_owned());
            entries.text.extend(text.bytes());
            entries.end(text.len());
        }
        self.entries = entries.take();
    }

    pub fn is_blank(&self) -> bool {
        self.entries.count() == 0
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes() + size_of_val(&*self.codes)
    }

    #[inline]
    fn code(&self, row: usize) -> usize {
        match self.codes.get(row) {
            Some(&code) => code.into(),
            None if self.codes.is_empty() && row < self.entries.count() => row + 1,
            None => 0,
        }
    }

    pub fn get(&self, row: usize) -> &str {
        self.code(row).checked_sub(1).map_or("", |entry| self.entries.get(entry))
    }

    #[inline]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter()
    }

    /// Each entry, with the number of rows that hold it.
    #[inline]
    pub fn counted(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        let mut counts = vec![Code::from(self.codes.is_empty()); self.entries.count() + 1];
        for &code in &self.codes {
            counts[usize::from(code)] += 1;
        }
        self.entries().enumerate().map(move |(entry, text)| (text, counts[entry + 1].into()))
    }

    /// What `read` makes of each of the first `rows` cells, calling it once for each entry.
    pub fn map<'a, T: Copy>(
        &'a self,
        rows: usize,
        blank: T,
        read: impl FnMut(&'a str) -> T,
    ) -> impl Iterator<Item = T> {
        let values: Vec<T> = std::iter::once(blank).chain(self.entries().map(read)).collect();
        (0..rows).map(move |row| values[self.code(row)])
    }

    /// The rows whose cell passes the test. No blank cell does.
    pub fn rows_where(&self, test: impl FnMut(&str) -> bool) -> Vec<usize> {
        let passes: Vec<bool> = std::iter::once(false).chain(self.entries().map(test)).collect();
        if !passes.contains(&true) {
            return Vec::new();
        }
        (0..self.codes.len().max(self.entries.count())).filter(|&row| passes[self.code(row)]).collect()
    }

    /// Which of the first `rows` rows are blank.
    pub fn blank_rows(&self, rows: usize) -> impl Iterator<Item = usize> {
        let gaps = self.codes.iter().enumerate().filter(|(_, code)| **code == 0).map(|(row, _)| row);
        gaps.chain(self.codes.len().max(self.entries.count())..rows)
    }

    /// Adds one for each row that is not blank.
    pub fn count_filled(&self, filled: &mut [u16]) {
        if self.codes.is_empty() {
            filled.iter_mut().take(self.entries.count()).for_each(|count| *count += 1);
        }
        filled.iter_mut().zip(&self.codes).for_each(|(count, &code)| *count += u16::from(code != 0));
    }
}

/// A value of up to this many bytes is handled as one number, with no loop over its bytes.
const SHORT: usize = size_of::<u128>();

#[derive(Default)]
pub struct CellsBuilder {
    entries: EntriesBuilder,
    codes: Vec<Code>,
    /// Short values, padded with zeros, in which no cell ends.
    short: HashTable<([u8; SHORT], Code)>,
    /// The hashes of the others, and their places in the text.
    long: HashTable<(u64, Range<usize>, Code)>,
    /// Set once nearly every value has been new, as in a column of ids, where looking them up only costs time.
    unique: bool,
}

#[inline]
fn hash_short(key: &[u8; SHORT]) -> u64 {
    FixedState::default().hash_one(u128::from_le_bytes(*key))
}

impl CellsBuilder {
    /// The value is `text[span]`. Rows come in order, and a second value for the same row is ignored.
    #[inline(always)]
    pub fn push(&mut self, row: usize, text: &[u8], span: Range<usize>) {
        const MASKS: [u128; SHORT + 1] = {
            let (mut masks, mut length) = ([0; SHORT + 1], 1);
            while length <= SHORT {
                masks[length] = masks[length - 1] << 8 | 0xff;
                length += 1;
            }
            masks
        };
        if self.codes.len() != row && !self.skip_to(row) {
            return;
        }
        let length = span.end - span.start;
        let code = match (MASKS.get(length), text[span.start..].first_chunk()) {
            (Some(mask), Some(&onward)) => self.short_code((u128::from_le_bytes(onward) & mask).to_le_bytes(), length),
            _ => self.code(&text[span]),
        };
        self.codes.push(code);
    }

    #[cold]
    fn skip_to(&mut self, row: usize) -> bool {
        self.codes.resize(row.max(self.codes.len()), 0);
        self.codes.len() == row
    }

    #[inline(always)]
    fn short_code(&mut self, key: [u8; SHORT], length: usize) -> Code {
        if !self.unique {
            if let Some(&(_, code)) = self.short.find(hash_short(&key), |(known, _)| *known == key) {
                return code;
            }
            self.remember(key);
        }
        let text = &mut self.entries.text;
        text.extend_from_slice(&key);
        text.truncate(text.len() - (SHORT - length));
        self.entries.end(length);
        self.entries.count() as Code
    }

    #[inline(never)]
    fn remember(&mut self, key: [u8; SHORT]) {
        let code = self.next_code();
        self.short.insert_unique(hash_short(&key), (key, code), |(key, _)| hash_short(key));
    }

    #[inline(never)]
    fn code(&mut self, value: &[u8]) -> Code {
        if value.len() <= SHORT {
            let mut key = [0; SHORT];
            key[..value.len()].copy_from_slice(value);
            return self.short_code(key, value.len());
        }
        if !self.unique {
            let (hash, text) = (FixedState::default().hash_one(value), &self.entries.text);
            if let Some(&(.., code)) =
                self.long.find(hash, |(known, span, _)| *known == hash && text[span.clone()] == *value)
            {
                return code;
            }
            let entry = (hash, text.len()..text.len() + value.len(), self.next_code());
            self.long.insert_unique(hash, entry, |(hash, ..)| *hash);
        }
        self.entries.text.extend_from_slice(value);
        self.entries.end(value.len());
        self.entries.count() as Code
    }

    fn next_code(&mut self) -> Code {
        let count = self.entries.count();
        self.unique = count >= 256 && count == self.codes.len() || count >= 1024 && count * 16 > self.codes.len() * 15;
        count as Code + 1
    }

    /// Leaves the builder empty, with the room that it has grown.
    pub fn take(&mut self) -> Cells {
        if self.codes.len() == self.entries.count() {
            self.codes.clear();
        }
        self.short.clear();
        self.long.clear();
        self.unique = false;
        Cells { entries: self.entries.take(), codes: taken(&mut self.codes) }
    }
}
