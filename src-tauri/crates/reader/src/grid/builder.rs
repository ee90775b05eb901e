//! Cells, row by row, into blocks.

use std::ops::Range;

use super::cells::{self, CellsBuilder};
use super::{Block, Numbering};
use crate::{Cause, limits};

#[derive(Default)]
pub(super) struct BlockBuilder {
    columns: Vec<CellsBuilder>,
    pub numbering: Numbering,
    bytes: usize,
}

impl BlockBuilder {
    /// The cell is `text[span]`.
    #[inline(always)]
    pub fn cell(&mut self, column: usize, text: &str, span: Range<usize>) {
        if span.is_empty() {
            return;
        }
        if column >= self.columns.len() {
            self.widen(column);
        }
        self.bytes += span.len();
        self.columns[column].push(self.numbering.rows(), text.as_bytes(), span);
    }

    #[cold]
    fn widen(&mut self, column: usize) {
        self.columns.resize_with(column + 1, CellsBuilder::default);
    }

    pub fn take(&mut self) -> Block {
        let mut columns: Vec<_> = self.columns.iter_mut().map(CellsBuilder::take).collect();
        let width = columns.iter().rposition(|cells| !cells.is_blank()).map_or(0, |last| last + 1);
        columns.truncate(width);
        self.columns.truncate(width);
        self.bytes = 0;
        Block { columns, numbering: std::mem::take(&mut self.numbering) }
    }
}

/// Takes cells row by row, and trims them.
#[derive(Default)]
pub struct GridBuilder {
    blocks: Vec<Block>,
    block: BlockBuilder,
    row_start: usize,
}

impl GridBuilder {
    pub fn cell(&mut self, column: usize, text: &str) -> Result<(), Cause> {
        if column >= limits::COLUMNS {
            return Err(Cause::TooWide);
        }
        if text.len() > limits::CELL_BYTES || self.block.bytes - self.row_start > limits::ROW_BYTES {
            return Err(Cause::TooLong);
        }
        let text = trimmed(text);
        self.block.cell(column, text, 0..text.len());
        Ok(())
    }

    /// The cell `text[span]`, which is quicker to store with the text that follows it at hand.
    /// The caller sees to it that the row as a whole is not too long.
    #[inline(always)]
    pub fn cell_within(&mut self, column: usize, text: &str, span: Range<usize>) -> Result<(), Cause> {
        let bytes = &text.as_bytes()[span.clone()];
        if !is_trim(bytes) || column >= limits::COLUMNS || bytes.len() > limits::CELL_BYTES {
            return self.cell(column, &text[span]);
        }
        self.block.cell(column, text, span);
        Ok(())
    }

    /// Ends a row of a page, where a blank one is only spacing.
    #[inline]
    pub fn end_row(&mut self, number: usize) {
        if self.block.bytes > self.row_start {
            self.end_record(number);
        }
    }

    /// Ends a row that counts even if it is blank.
    #[inline]
    pub fn end_record(&mut self, number: usize) {
        const BLOCK_BYTES: usize = 2 << 20;
        self.block.numbering.push(number);
        let rows = self.block.numbering.rows();
        // Blank cells take room too.
        if rows == cells::MAX_ROWS || self.block.bytes.max(rows * self.block.columns.len()) > BLOCK_BYTES {
            self.blocks.push(self.block.take());
        }
        self.row_start = self.block.bytes;
    }

    /// Leaves the builder empty. Used again, it need not grow again.
    pub fn finish(&mut self) -> Vec<Block> {
        self.blocks.push(self.block.take());
        self.row_start = 0;
        std::mem::take(&mut self.blocks)
    }
}

/// Whether there is plainly nothing to trim.
#[inline(always)]
fn is_trim(bytes: &[u8]) -> bool {
    bytes.first().zip(bytes.last()).is_none_or(|(first, last)| first.is_ascii_graphic() && last.is_ascii_graphic())
}

/// Without spaces at either end, nor the invisible marks that exports leave there.
#[inline]
pub fn trimmed(text: &str) -> &str {
    if is_trim(text.as_bytes()) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}
