//! The fields of a few records: so few that their text is still in the processor's cache when they are stored.

use std::ops::Range;

use crate::grid::BATCH_ROWS;
use crate::{Cause, limits};

const BATCH_BYTES: usize = 128 << 10;

/// A field's place in the text, without its quotes.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    start: u32,
    /// With `QUOTED` and `ESCAPED` above it.
    length: u32,
}

const QUOTED: u32 = 1 << 30;
const ESCAPED: u32 = 1 << 31;

impl Field {
    #[inline]
    pub fn bare(start: usize, end: usize) -> Self {
        Self { start: start as u32, length: (end - start) as u32 }
    }

    #[inline]
    pub fn in_quotes(start: usize, end: usize, escaped: bool) -> Self {
        let Self { start, length } = Self::bare(start, end);
        Self { start, length: length | QUOTED | if escaped { ESCAPED } else { 0 } }
    }

    pub fn is_quoted(&self) -> bool {
        self.length & QUOTED != 0
    }

    #[inline]
    pub fn is_escaped(&self) -> bool {
        self.length & ESCAPED != 0
    }

    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + (self.length % QUOTED) as usize
    }

    pub fn raw<'a>(&self, text: &'a str) -> &'a str {
        &text[self.span()]
    }
}

#[derive(Default)]
pub struct Batch {
    fields: Vec<Field>,
    /// Where each record ends among the fields.
    ends: Vec<usize>,
}

impl Batch {
    pub fn records(&self) -> impl ExactSizeIterator<Item = &[Field]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.fields[std::mem::replace(&mut start, end)..end])
    }

    pub fn bytes(&self) -> usize {
        self.fields.first().zip(self.fields.last()).map_or(0, |(first, last)| last.span().end - first.span().start)
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn is_full(&self, bytes: usize) -> bool {
        self.ends.len() == BATCH_ROWS || bytes > BATCH_BYTES
    }

    pub fn clear(&mut self) {
        self.fields.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, field: Field) {
        self.fields.push(field);
    }

    /// Makes a record of the fields since the last, which took so many bytes.
    #[inline(always)]
    pub fn end_record(&mut self, bytes: usize) -> Result<(), Cause> {
        let fields = &self.fields[self.ends.last().copied().unwrap_or(0)..];
        if fields.len() > limits::COLUMNS {
            return Err(Cause::TooWide);
        }
        if bytes > limits::CELL_BYTES && fields.iter().any(|field| field.span().len() > limits::CELL_BYTES) {
            return Err(Cause::TooLong);
        }
        self.ends.push(self.fields.len());
        Ok(())
    }
}
