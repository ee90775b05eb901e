//! How far a read has come, and whether it is to stop.

use std::ops::ControlFlow;

use crate::Progress;
use crate::error::Halt;

/// One stage's share of the progress bar.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    progress: Progress<'a>,
    start: f32,
    length: f32,
}

impl<'a> Stage<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self { progress, start: 0.0, length: 1.0 }
    }

    pub fn between(self, from: f32, to: f32) -> Self {
        Self { start: self.start + self.length * from, length: self.length * (to - from), ..self }
    }

    pub fn step(self, index: usize, of: usize) -> Self {
        self.between(index as f32 / of as f32, (index + 1) as f32 / of as f32)
    }

    pub fn report(self, fraction: f32) -> Result<(), Halt> {
        match (self.progress)(self.start + self.length * fraction.clamp(0.0, 1.0)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Halt::Stopped),
        }
    }
}
