//! Cells into blocks.

use super::cells::MAX_ROWS;
use super::dictionary::Dictionary;
use super::{Block, Numbering, trimmed};
use crate::{Cause, limits};

const BLOCK_BYTES: usize = 2 << 20;
/// About how many cells a block has.
const USUAL_CELLS: usize = 150_000;
/// The most rows that can be added at once.
pub const BATCH_ROWS: usize = 192;

#[derive(Default)]
pub(super) struct BlockBuilder {
    columns: Vec<Dictionary>,
    pub numbering: Numbering,
    bytes: usize,
}

impl BlockBuilder {
    #[inline]
    pub fn cell(&mut self, column: usize, text: &str) {
        if !text.is_empty() {
            self.widen(column + 1);
            if self.columns[column].go_to(self.numbering.rows()) {
                self.columns[column].push(text);
                self.bytes += text.len();
            }
        }
    }

    #[inline]
    fn widen(&mut self, width: usize) {
        if width > self.columns.len() {
            self.columns.resize_with(width, || Dictionary::new((USUAL_CELLS / width).min(MAX_ROWS / 2)));
        }
    }

    fn is_full(&self) -> bool {
        let rows = self.numbering.rows();
        // Blank cells take room too.
        rows + BATCH_ROWS > MAX_ROWS || self.bytes.max(rows * self.columns.len()) > BLOCK_BYTES
    }

    pub fn take(&mut self) -> Block {
        let mut columns: Vec<_> = self.columns.iter_mut().map(Dictionary::take).collect();
        let width = columns.iter().rposition(|cells| !cells.is_blank()).map_or(0, |last| last + 1);
        columns.truncate(width);
        self.columns.truncate(width);
        self.bytes = 0;
        Block { columns, numbering: std::mem::take(&mut self.numbering) }
    }
}

/// Takes cells, and trims them.
#[derive(Default)]
pub struct GridBuilder {
    blocks: Vec<Block>,
    block: BlockBuilder,
    row_start: usize,
}

impl GridBuilder {
    /// Rows come in order, and a second cell for the same place is ignored.
    pub fn cell(&mut self, column: usize, text: &str) -> Result<(), Cause> {
        if column >= limits::COLUMNS {
            return Err(Cause::TooWide);
        }
        if text.len() > limits::CELL_BYTES || self.block.bytes - self.row_start > limits::ROW_BYTES {
            return Err(Cause::TooLong);
        }
        self.block.cell(column, trimmed(text));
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
        self.end_records(&[number]);
    }

    /// Adds up to `BATCH_ROWS` rows at once, which is quicker: `fill` pushes one column's cells for them all.
    /// The caller sees to the limits.
    #[inline]
    pub fn rows(&mut self, numbers: &[usize], width: usize, bytes: usize, fill: impl Fn(usize, &mut Dictionary)) {
        self.block.widen(width);
        for (column, cells) in self.block.columns[..width].iter_mut().enumerate() {
            cells.go_to(self.block.numbering.rows());
            fill(column, cells);
        }
        self.block.bytes += bytes;
        self.end_records(numbers);
    }

    #[inline]
    fn end_records(&mut self, numbers: &[usize]) {
        self.block.numbering.push_all(numbers);
        if self.block.is_full() {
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
