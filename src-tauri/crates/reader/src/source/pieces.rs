//! A text in pieces of whole lines, which are read in turn and worked on in parallel.

use std::collections::BTreeMap;
use std::sync::Mutex;

use memchr::{memchr_iter, memrchr};
use rayon::prelude::*;

use super::input::{PIECE, Text};
use super::locked;
use super::split::whole_lines;
use crate::error::Halt;
use crate::grid::Block;
use crate::stage::Stage;
use crate::{Cause, limits};

/// Whole lines, though perhaps not whole records.
pub struct Piece {
    pub text: String,
    pub last: bool,
    /// How much of the file has been read, this piece included.
    fraction: f64,
}

pub struct Pieces<'a> {
    text: &'a mut Text,
    /// What has been read and not yet handed out.
    rest: Option<String>,
    start_only: bool,
}

impl<'a> Pieces<'a> {
    /// Of the text that began with `start`; with `start_only`, of just the whole lines of that.
    pub fn new(start: String, text: &'a mut Text, start_only: bool) -> Self {
        Self { text, rest: Some(start), start_only }
    }

    /// The next piece, in `buffer`.
    pub fn next(&mut self, mut buffer: String) -> Result<Option<Piece>, Halt> {
        let Some(rest) = self.rest.take() else { return Ok(None) };
        buffer.clear();
        buffer.push_str(&rest);
        let mut is_read = self.start_only;
        while !self.text.ended && (!is_read || whole_lines(&buffer) == 0) {
            if buffer.len() > limits::ROW_BYTES {
                return Err(Cause::TooLong.into());
            }
            buffer.reserve((PIECE + PIECE / 8) as usize);
            self.text.read(&mut buffer)?;
            is_read = true;
        }
        if !self.text.ended {
            let rest = buffer.split_off(likely_records(&buffer));
            self.rest = (!self.start_only).then_some(rest);
        }
        Ok(Some(Piece { text: buffer, last: self.text.ended, fraction: self.text.input.fraction_read() }))
    }

    /// Hands the `first` piece and each after it to `work` on any thread, and then in order to `gather`, which adds
    /// its blocks. A table that will not fit in memory is refused after the first, before any progress is reported.
    pub fn blocks<T: Send>(
        mut self,
        mut first: Option<Piece>,
        stage: Stage,
        work: impl Fn(&Piece) -> T + Sync,
        gather: impl FnMut(&mut Piece, T, &mut Vec<Block>) -> Result<(), Cause> + Send,
    ) -> Result<Vec<Block>, Halt> {
        let (is_whole, buffers) = (!self.start_only, Mutex::new(Vec::new()));
        let pieces = std::iter::from_fn(|| {
            first.take().map(Ok).or_else(|| {
                let buffer = locked(&buffers).pop();
                self.next(buffer.unwrap_or_default()).transpose()
            })
        });
        // Pieces wait here for their turn, so that the fault that is reported is the first in the file.
        let gathered = Mutex::new((0, BTreeMap::new(), gather, Vec::new()));
        pieces.enumerate().par_bridge().try_for_each(|(index, piece)| {
            let done = piece.map(|piece| (work(&piece), piece));
            let (next, waiting, gather, blocks) = &mut *locked(&gathered);
            waiting.insert(index, done);
            while let Some(done) = waiting.remove(next) {
                let (done, mut piece) = done?;
                gather(&mut piece, done, blocks)?;
                if *next == 0 && is_whole {
                    limits::check_memory(
                        (blocks.iter().map(memory_needed).sum::<usize>() as f64 / piece.fraction) as u64,
                    )?;
                }
                stage.report(piece.fraction as f32)?;
                locked(&buffers).push(piece.text);
                *next += 1;
            }
            Ok::<_, Halt>(())
        })?;
        Ok(std::mem::take(&mut locked(&gathered).3))
    }
}

/// How much of the text is whole lines, less the last few if they seem to be inside quotes.
fn likely_records(text: &str) -> usize {
    const NEAR: usize = 64 << 10;
    let (bytes, end) = (text.as_bytes(), whole_lines(text));
    let is_odd = |bytes| memchr_iter(b'"', bytes).count() % 2 == 1;
    let (mut cut, mut inside) = (end, is_odd(&bytes[..end]));
    while inside {
        let Some(earlier) = memrchr(b'\n', &bytes[..cut - 1]).filter(|earlier| end - earlier < NEAR) else {
            return end;
        };
        inside ^= is_odd(&bytes[earlier..cut]);
        cut = earlier + 1;
    }
    cut
}

/// For the cells as written, and for analysing them.
fn memory_needed(block: &Block) -> usize {
    block.columns.iter().map(|cells| cells.bytes() + block.rows() * limits::ANALYSED_CELL_BYTES).sum()
}
