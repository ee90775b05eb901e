//! A text in pieces of whole lines, which can be worked on in parallel while the next are read.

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
}

impl<'a> Pieces<'a> {
    /// Of the text that began with `start`; with `start_only`, of just the whole lines of that.
    pub fn new(start: String, text: &'a mut Text, start_only: bool) -> Self {
        Self { text, rest: Some(start), start_only }
    }

    /// Hands each piece, from `wave` on, to `work` on any thread, and then in order to `gather`, which adds its blocks.
    /// A table that will not fit in memory is refused after the first wave.
    pub fn blocks<T: Send>(
        mut self,
        mut wave: Vec<Piece>,
        stage: Stage,
        work: impl Fn(&Piece) -> T + Sync,
        mut gather: impl FnMut(Piece, T, &mut Vec<Block>) -> Result<(), Cause>,
    ) -> Result<Vec<Block>, Halt> {
        let mut blocks = Vec::new();
        while !wave.is_empty() {
            let (fraction, is_first) = (self.text.input.fraction_read(), blocks.is_empty());
            let (next, done) = rayon::join(|| self.wave(), || wave.par_iter().map(&work).collect::<Vec<_>>());
            wave.into_iter().zip(done).try_for_each(|(piece, done)| gather(piece, done, &mut blocks))?;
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
        while !self.text.ended && whole_lines(&text) == 0 {
            if text.len() > limits::ROW_BYTES {
                return Err(Cause::TooLong.into());
            }
            self.text.read(&mut text)?;
        }
        if !self.text.ended {
            let rest = text.split_off(whole_lines(&text));
            self.rest = (!self.start_only).then_some(rest);
        }
        Ok(Some(Piece { text, last: self.text.ended }))
    }

    /// Enough pieces to keep every core busy, and few enough to take little memory.
    pub fn wave(&mut self) -> Result<Vec<Piece>, Halt> {
        std::iter::from_fn(|| self.next().transpose()).take((rayon::current_num_threads() * 2).min(12)).collect()
    }
}

/// For the cells as written, and for the typed columns that are made from them.
fn memory_needed(block: &Block) -> usize {
    block.columns.iter().map(|cells| cells.bytes() + block.rows() * size_of::<f64>()).sum()
}
