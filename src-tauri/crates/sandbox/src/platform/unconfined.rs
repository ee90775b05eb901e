//! Windows, where nothing here confines a script or measures its memory.

use std::io;
use std::path::Path;
use std::process::Command;

use super::Grants;

pub(crate) fn can_confine() -> bool {
    false
}

pub(crate) fn confined(program: &Path, _: &Grants) -> io::Result<Command> {
    Ok(Command::new(program))
}

pub(crate) fn total_memory() -> Option<u64> {
    None
}

pub(crate) fn memory_in_use(_: u32) -> Option<u64> {
    None
}
