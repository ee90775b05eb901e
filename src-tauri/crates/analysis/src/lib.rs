//! An analysis folder: runs its script, checks what that emitted, and keeps the results and their versions.

mod chat;
mod dashboard;
mod plan;
pub mod workbook;

pub use chat::*;
pub use dashboard::*;
pub use plan::*;
