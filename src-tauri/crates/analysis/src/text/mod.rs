//! Results as text for people: figures, Markdown and files to hand on.

mod export;
pub mod format;
mod markdown;
pub mod report;
