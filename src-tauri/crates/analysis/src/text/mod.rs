//! Results as text for people: figures, Markdown and files to hand on.

mod chart;
mod export;
pub mod format;
mod markdown;
pub mod report;
mod trust;
