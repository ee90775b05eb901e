//! The app's Python environment, and a confined process that can be stopped.

mod stop;

pub use stop::Stop;
