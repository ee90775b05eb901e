//! The whole product, through the real binary.

mod analyze;
mod look;
mod support;
