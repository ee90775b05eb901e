//! Cells as written, in blocks of rows that can be worked on in parallel. Every source becomes one of these.

mod cells;
mod numbering;

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use rayon::prelude::*;

pub use cells::Cells;
use cells::CellsBuilder;
pub use numbering::Numbering;

use crate::{Cause, limits};

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub columns: Vec<Cells>,
    pub numbering: Numbering,
}

impl Block {
    pub fn rows(&self) -> usize {
        self.numbering.rows()
    }

    /// The row's cells, up to the last that is not blank.
    pub fn row(&self, row: usize) -> Vec<&str> {
        let width = self.columns.iter().rposition(|cells| !cells.get(row).is_empty()).map_or(0, |last| last + 1);
        self.columns[..width].iter().map(|cells| cells.get(row)).collect()
    }

    /// A copy of the block whose rows have been through `edit`, which may drop them.
    fn edited<'a>(&'a self, mut edit: impl FnMut(usize, &mut Vec<&'a str>) -> bool) -> Self {
        let mut builder = BlockBuilder::default();
        for row in 0..self.rows() {
            let mut cells = self.row(row);
            if edit(row, &mut cells) {
                cells.iter().enumerate().for_each(|(column, text)| builder.cell(column, text));
                builder.numbering.push(self.numbering.number(row));
            }
        }
        builder.finish()
    }
}

/// Cells merged in a sheet. Rows are numbered as in the file.
#[derive(Clone, Debug)]
pub struct Merge {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub blocks: Vec<Block>,
    /// The position of each block's first row.
    starts: Vec<usize>,
    pub merges: Vec<Merge>,
    /// Given by sources that hold nothing but records, whose layout need not be found.
    pub names: Option<Vec<String>>,
    /// What the text was split at, if it was.
    pub delimiter: Option<u8>,
}

/// Blocks that are to take the place of a grid's own.
pub struct Edits(Vec<Option<Block>>);

impl Grid {
    pub fn new(mut blocks: Vec<Block>) -> Self {
        blocks.retain(|block| block.rows() > 0);
        let mut next = 0;
        let starts = blocks.iter().map(|block| block.rows()).map(|rows| {
            next += rows;
            next - rows
        });
        Self { starts: starts.collect(), blocks, ..Self::default() }
    }

    pub fn named(self, names: Option<Vec<String>>) -> Self {
        Self { names, ..self }
    }

    pub fn rows(&self) -> usize {
        self.starts.last().zip(self.blocks.last()).map_or(0, |(start, block)| start + block.rows())
    }

    pub fn width(&self) -> usize {
        self.blocks.iter().map(|block| block.columns.len()).max().unwrap_or(0)
    }

    pub fn is_blank(&self, column: usize) -> bool {
        self.blocks.iter().all(|block| block.columns.get(column).is_none_or(Cells::is_blank))
    }

    fn locate(&self, position: usize) -> (&Block, usize) {
        let index = self.starts.partition_point(|&start| start <= position) - 1;
        (&self.blocks[index], position - self.starts[index])
    }

    pub fn row(&self, position: usize) -> Vec<&str> {
        let (block, row) = self.locate(position);
        block.row(row)
    }

    pub fn number(&self, position: usize) -> usize {
        let (block, row) = self.locate(position);
        block.numbering.number(row)
    }

    pub fn is_after_gap(&self, position: usize) -> bool {
        position > 0 && self.number(position - 1) + 1 < self.number(position)
    }

    /// The position of the row with this number, unless it was blank.
    pub fn position(&self, number: usize) -> Option<usize> {
        let index = self.blocks.partition_point(|block| block.numbering.number(0) <= number).checked_sub(1)?;
        self.blocks[index].numbering.position(number).map(|row| self.starts[index] + row)
    }

    /// What `read` makes of the column in every row.
    pub fn map_column<'a, T: Copy>(
        &'a self,
        column: usize,
        blank: T,
        read: impl Fn(&'a str) -> T + Copy,
    ) -> impl Iterator<Item = T> {
        static BLANK: LazyLock<Cells> = LazyLock::new(Cells::default);
        self.blocks
            .iter()
            .flat_map(move |block| block.columns.get(column).unwrap_or(&BLANK).map(block.rows(), blank, read))
    }

    /// The positions, in order, of the rows that `find` names in each block.
    pub fn find(&self, find: impl Fn(&Block) -> Vec<usize> + Sync) -> Vec<usize> {
        let found = self.blocks.par_iter().zip(&self.starts).flat_map_iter(|(block, start)| {
            let mut rows = find(block);
            rows.sort_unstable();
            rows.dedup();
            rows.into_iter().map(move |row| start + row)
        });
        found.collect()
    }

    /// Puts each row through `edit`, in the blocks whose positions are `touched`.
    pub fn edit<'a>(
        &'a self,
        touched: impl Fn(Range<usize>) -> bool + Sync,
        edit: impl Fn(usize, &mut Vec<&'a str>) + Sync,
    ) -> Edits {
        let blocks = self.blocks.par_iter().zip(&self.starts).map(|(block, &start)| {
            touched(start..start + block.rows()).then(|| {
                block.edited(|row, cells| {
                    edit(start + row, cells);
                    true
                })
            })
        });
        Edits(blocks.collect())
    }

    pub fn apply(&mut self, edits: Edits) {
        self.blocks
            .iter_mut()
            .zip(edits.0)
            .for_each(|(block, edited)| edited.into_iter().for_each(|edited| *block = edited));
    }

    /// Leaves out the rows at these positions, which are in order. Only their blocks are built again.
    pub fn without(mut self, positions: &[usize]) -> Self {
        self.blocks.par_iter_mut().zip(&self.starts).for_each(|(block, &start)| {
            let before = |end| positions.partition_point(|&position| position < end);
            let dropped = &positions[before(start)..before(start + block.rows())];
            if !dropped.is_empty() {
                *block = block.edited(|row, _| dropped.binary_search(&(start + row)).is_err());
            }
        });
        Self { merges: self.merges, names: self.names, delimiter: self.delimiter, ..Self::new(self.blocks) }
    }
}

#[derive(Default)]
struct BlockBuilder {
    columns: Vec<CellsBuilder>,
    numbering: Numbering,
    bytes: usize,
}

impl BlockBuilder {
    #[inline]
    fn cell(&mut self, column: usize, text: &str) {
        if text.is_empty() {
            return;
        }
        if column >= self.columns.len() {
            self.columns.resize_with(column + 1, CellsBuilder::default);
        }
        self.columns[column].push(self.numbering.rows(), text);
        self.bytes += text.len();
    }

    fn finish(self) -> Block {
        Block { columns: self.columns.iter().map(CellsBuilder::finish).collect(), numbering: self.numbering }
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
    #[inline]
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
        const BLOCK_BYTES: usize = 2 << 20;
        self.block.numbering.push(number);
        let rows = self.block.numbering.rows();
        // Blank cells take room too.
        if rows == cells::MAX_ROWS || self.block.bytes.max(rows * self.block.columns.len()) > BLOCK_BYTES {
            self.blocks.push(std::mem::take(&mut self.block).finish());
        }
        self.row_start = self.block.bytes;
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.blocks.push(self.block.finish());
        self.blocks
    }
}

/// Without spaces at either end, nor the invisible marks that exports leave there.
#[inline]
pub fn trimmed(text: &str) -> &str {
    let bytes = text.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_graphic) && bytes.last().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}
