//! A user's file as one typed table, with its profile, its open checks and what was set aside.

mod look;

pub use look::*;
