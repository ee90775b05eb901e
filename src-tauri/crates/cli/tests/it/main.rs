//! The whole product, through the real binary.

mod analyze;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod directions;
mod faults;
mod look;
mod manual;
mod model;
mod overview;
mod requests;
mod rerun;
mod resaved;
mod support;
mod tables;
