//! Long work reports how far it has come, and hears in return whether to stop.

use std::ops::{ControlFlow, Range};

use workings_reader::Progress;

use crate::error::{Error, Result};

/// For work that nobody watches, or that must not be left half done.
pub fn unheard(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub fn report(progress: Progress, fraction: f32) -> Result<()> {
    progress(fraction).continue_value().ok_or(Error::Stopped)
}

/// The progress of work that is this part of the whole.
pub fn within(part: Range<f32>, progress: Progress) -> impl Fn(f32) -> ControlFlow<()> + Sync {
    move |fraction| progress(part.start + fraction * (part.end - part.start))
}
