//! Cells as written, in blocks of rows that can be worked on in parallel. Every source becomes one of these.

mod builder;
mod cells;
mod dictionary;
mod entries;
mod key;
mod numbering;
mod trim;

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use rayon::prelude::*;

use builder::BlockBuilder;
pub use builder::{BATCH_ROWS, GridBuilder};
pub use cells::Cells;
pub use key::packed;
pub use numbering::Numbering;
pub use trim::trimmed;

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
        let mut cells: Vec<_> = self.columns.iter().map(|cells| cells.get(row)).collect();
        trim_end(&mut cells);
        cells
    }

    /// A copy of the block whose rows have been through `edit`, which may drop them.
    fn edited<'a>(&'a self, mut edit: impl FnMut(usize, &mut Vec<&'a str>) -> bool) -> Self {
        let mut builder = BlockBuilder::default();
        let mut columns: Vec<_> = self.columns.iter().map(|cells| cells.map(self.rows(), "", |cell| cell)).collect();
        let mut cells = Vec::new();
        for row in 0..self.rows() {
            cells.clear();
            cells.extend(columns.iter_mut().filter_map(Iterator::next));
            trim_end(&mut cells);
            if edit(row, &mut cells) {
                cells.iter().enumerate().for_each(|(column, text)| builder.cell(column, text));
                builder.numbering.push(self.numbering.number(row));
            }
        }
        builder.take()
    }
}

fn trim_end(cells: &mut Vec<&str>) {
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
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

    pub fn blocks_become(&mut self, blocks: Vec<Block>) {
        let Self { blocks, starts, .. } = Self::new(blocks);
        (self.blocks, self.starts) = (blocks, starts);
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
