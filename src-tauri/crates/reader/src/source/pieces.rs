//! A text in pieces of whole lines, which can be worked on in parallel while the next are read.

use memchr::{memchr_iter, memrchr};
use rayon::prelude::*;

use super::input::Text;
use super::split::whole_lines;
use crate::error::Halt;
use crate::grid::Block;
use crate::notes::Stage;
use crate::{Cause, limits};

/// Whole lines, though perhaps not whole records.
pub struct Piece {
    pub text: String,
    pub last: bool,
}

pub struct Pieces<'a> {
    text: &'a mut Text,
    /// What has been read and not yet handed out.
    rest: Option<String>,
    start_only: bool,
    /// Buffers to be used again.
    spare: Vec<String>,
}

impl<'a> Pieces<'a> {
    /// Of the text that began with `start`; with `start_only`, of just the whole lines of that.
    pub fn new(start: String, text: &'a mut Text, start_only: bool) -> Self {
        Self { text, rest: Some(start), start_only, spare: Vec::new() }
    }

    /// Hands each piece, from `wave` on, to `work` on any thread, and then in order to `gather`, which adds its blocks.
    /// A table that will not fit in memory is refused after the first wave.
    pub fn blocks<T: Send>(
        mut self,
        mut wave: Vec<Piece>,
        stage: Stage,
        work: impl Fn(&Piece) -> T + Sync,
        mut gather: impl FnMut(&mut Piece, T, &mut Vec<Block>) -> Result<(), Cause>,
    ) -> Result<Vec<Block>, Halt> {
        let mut blocks = Vec::new();
        while !wave.is_empty() {
            let (fraction, is_first) = (self.text.input.fraction_read(), blocks.is_empty());
            let (next, done) = rayon::join(|| self.wave(), || wave.par_iter().map(&work).collect::<Vec<_>>());
            wave.iter_mut().zip(done).try_for_each(|(piece, done)| gather(piece, done, &mut blocks))?;
            self.spare.extend(wave.into_iter().map(|piece| piece.text));
            if is_first && !self.start_only {
                limits::check_memory((blocks.iter().map(memory_needed).sum::<usize>() as f64 / fraction) as u64)?;
            }
            stage.report(fraction as f32)?;
            wave = next?;
        }
        Ok(blocks)
    }

    fn next(&mut self) -> Result<Option<Piece>, Halt> {
        let Some(mut text) = self.rest.take() else { return Ok(None) };
        let mut is_read = self.start_only;
        while !self.text.ended && (!is_read || whole_lines(&text) == 0) {
            is_read = true;
            if text.len() > limits::ROW_BYTES {
                return Err(Cause::TooLong.into());
            }
            self.text.read(&mut text)?;
        }
        if !self.text.ended {
            let (mut rest, end) = (self.spare.pop().unwrap_or_default(), likely_records(&text));
            rest.clear();
            rest.push_str(&text[end..]);
            text.truncate(end);
            self.rest = (!self.start_only).then_some(rest);
        }
        Ok(Some(Piece { text, last: self.text.ended }))
    }

    /// Enough pieces to keep every core busy, and few enough to take little memory.
    pub fn wave(&mut self) -> Result<Vec<Piece>, Halt> {
        std::iter::from_fn(|| self.next().transpose()).take((rayon::current_num_threads() * 3).min(10)).collect()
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

/// For the cells as written, and for the typed columns that are made from them.
fn memory_needed(block: &Block) -> usize {
    block.columns.iter().map(|cells| cells.bytes() + block.rows() * size_of::<f64>()).sum()
}
