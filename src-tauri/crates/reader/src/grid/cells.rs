//! One column of one block, as written. A value that repeats is stored, and later parsed, once.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// An entry's number, counted from 1. Zero is a blank cell.
type Code = u16;

pub const MAX_ROWS: usize = Code::MAX as usize;

/// Entries stand in the order of their first rows. They need not be distinct.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: Box<str>,
    ends: Box<[u32]>,
    /// Empty where each row has an entry of its own. Rows past the end are blank.
    codes: Box<[Code]>,
}

fn span(ends: &[u32], entry: usize) -> std::ops::Range<usize> {
    entry.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[entry] as usize
}

impl Cells {
    pub fn repeating(text: &str, rows: usize) -> Self {
        Self { text: text.into(), ends: [text.len() as u32].into(), codes: vec![1; rows].into() }
    }

    pub fn is_blank(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.ends) + size_of_val(&*self.codes)
    }

    fn code(&self, row: usize) -> usize {
        match self.codes.get(row) {
            Some(&code) => code.into(),
            None if self.codes.is_empty() && row < self.ends.len() => row + 1,
            None => 0,
        }
    }

    pub fn get(&self, row: usize) -> &str {
        self.code(row).checked_sub(1).map_or("", |entry| &self.text[span(&self.ends, entry)])
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// Each entry, with the number of rows that hold it.
    pub fn counted(&self) -> impl Iterator<Item = (&str, usize)> {
        let mut counts = vec![Code::from(self.codes.is_empty()); self.ends.len() + 1];
        for &code in &self.codes {
            counts[usize::from(code)] += 1;
        }
        self.entries().zip(counts.into_iter().skip(1).map(usize::from))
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
        (0..self.codes.len().max(self.ends.len())).filter(|&row| passes[self.code(row)]).collect()
    }

    /// Adds one for each row that is not blank.
    pub fn count_filled(&self, filled: &mut [u16]) {
        if self.codes.is_empty() {
            filled.iter_mut().take(self.ends.len()).for_each(|count| *count += 1);
        }
        filled.iter_mut().zip(&self.codes).for_each(|(count, &code)| *count += u16::from(code != 0));
    }
}

#[derive(Default)]
pub struct CellsBuilder {
    text: String,
    ends: Vec<u32>,
    codes: Vec<Code>,
    seen: HashTable<Code>,
    /// Set once nearly every value has been new, as in a column of ids, where looking them up only costs time.
    unique: bool,
}

impl CellsBuilder {
    /// Rows come in order. A second value for the same row is ignored.
    #[inline]
    pub fn push(&mut self, row: usize, value: &str) {
        if self.codes.len() != row {
            if self.codes.len() > row {
                return;
            }
            self.codes.resize(row, 0);
        }
        let code = if self.unique { self.append(value) } else { self.intern(value) };
        self.codes.push(code);
    }

    #[inline]
    fn intern(&mut self, value: &str) -> Code {
        const TRIAL: usize = 1024;
        let hash = |bytes: &[u8]| FixedState::default().hash_one(bytes);
        let entry = |code: &Code| &self.text.as_bytes()[span(&self.ends, usize::from(*code) - 1)];
        if let Some(&code) = self.seen.find(hash(value.as_bytes()), |code| entry(code) == value.as_bytes()) {
            return code;
        }
        self.seen.insert_unique(hash(value.as_bytes()), self.ends.len() as Code + 1, |code| hash(entry(code)));
        self.unique = self.ends.len() >= TRIAL && self.ends.len() * 16 > self.codes.len() * 15;
        self.append(value)
    }

    #[inline]
    fn append(&mut self, value: &str) -> Code {
        self.text.push_str(value);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as Code
    }

    /// Copies, since a buffer that is shrunk in place keeps its spare room.
    pub fn finish(&self) -> Cells {
        let codes = if self.codes.len() == self.ends.len() { &[] } else { self.codes.as_slice() };
        Cells { text: self.text.as_str().into(), ends: self.ends.as_slice().into(), codes: codes.into() }
    }
}
