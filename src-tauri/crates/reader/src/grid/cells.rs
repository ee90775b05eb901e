//! One column of one block, as written. A value that repeats is stored, and later parsed, once.

use super::entries::{Entries, EntriesBuilder};

/// An entry's number, counted from 1. Zero is a blank cell.
pub type Code = u16;

pub const MAX_ROWS: usize = Code::MAX as usize - 1;

/// Entries stand in the order of their first rows. They need not be distinct.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub(super) entries: Entries,
    /// Empty where each row has an entry of its own. Rows past the end are blank.
    pub(super) codes: Box<[Code]>,
}

impl Cells {
    pub fn repeating(text: &str, rows: usize) -> Self {
        let mut entries = EntriesBuilder::default();
        entries.push(text);
        Self { entries: entries.take(), codes: vec![1; rows].into() }
    }

    /// Replaces each cell for which `rewritten` gives another text.
    pub fn rewrite(&mut self, rewritten: impl Fn(&str) -> Option<String>) {
        let mut entries = EntriesBuilder::default();
        for entry in self.entries() {
            entries.push(rewritten(entry).as_deref().unwrap_or(entry));
        }
        self.entries = entries.take();
    }

    pub fn is_blank(&self) -> bool {
        self.entries.count() == 0
    }

    /// Every entry, end to end.
    pub fn text(&self) -> &str {
        self.entries.text()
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
        // Neighbouring rows are often alike, and would wait for each other if they shared a counter.
        const LANES: usize = 4;
        let mut counts = vec![[0 as Code; LANES]; if self.codes.is_empty() { 0 } else { self.entries.count() + 1 }];
        let (whole, rest) = self.codes.as_chunks::<LANES>();
        let mut count =
            |codes: &[Code]| (0..).zip(codes).for_each(|(lane, &code)| counts[usize::from(code)][lane] += 1);
        whole.iter().for_each(|codes| count(codes));
        count(rest);
        let rows = move |entry: usize| counts.get(entry + 1).map_or(1, |lanes| lanes.iter().sum::<Code>().into());
        self.entries().enumerate().map(move |(entry, text)| (text, rows(entry)))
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
