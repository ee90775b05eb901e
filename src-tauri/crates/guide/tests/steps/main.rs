//! The guided steps as the window drives them, without the window.

mod analyses;
mod new_data;
mod reading;
mod support;
