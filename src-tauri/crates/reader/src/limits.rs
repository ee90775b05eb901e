//! What the reader refuses, set far above real use.

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

use crate::Cause;

const MB: usize = 1 << 20;

pub const COLUMNS: usize = 20_000;
pub const CELL_BYTES: usize = 4 * MB;
pub const ROW_BYTES: usize = 32 * MB;
pub const NESTING: usize = 64;
pub const UNPACKED_BYTES: u64 = 8 << 30;

/// The least memory that a cell takes to analyse: once in its typed column, and once in a script's working copy.
pub const ANALYSED_CELL_BYTES: usize = 2 * size_of::<f64>();

/// Real tables pack to a hundredth of their size at best. Small ones are harmless at any ratio.
const PACKING_RATIO: u64 = 250;
const HARMLESS_BYTES: u64 = 128 << 20;

/// How many rows or cells one ledger entry quotes. Its count is always whole.
pub const QUOTED: usize = 1000;

pub fn check_unpacked(packed: u64, unpacked: u64) -> Result<(), Cause> {
    let swollen = unpacked > HARMLESS_BYTES && unpacked / PACKING_RATIO > packed;
    if swollen || unpacked > UNPACKED_BYTES { Err(Cause::Unpacked { bytes: unpacked }) } else { Ok(()) }
}

pub fn check_memory(needed: u64) -> Result<(), Cause> {
    if needed < HARMLESS_BYTES {
        return Ok(());
    }
    match memory() {
        Some(memory @ 1..) if needed > memory => Err(Cause::Memory { needed, memory }),
        _ => Ok(()),
    }
}

/// The computer's, or less where this process is held to less, as in a container.
fn memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let (mut system, own) = (System::new_with_specifics(ram).ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
    let limits = system.process(own).and_then(Process::cgroup_limits);
    Some(limits.map_or(system.total_memory(), |limits| limits.total_memory))
}
