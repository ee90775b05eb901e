//! The allocator of the window and the command line.

use mimalloc::MiMalloc;
use mimalloc::sys::{mi_option_purge_delay, mi_option_set};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// From now on, what is freed goes back to the system at once, so that Python need not fit beside it.
pub fn make_room_for_python() {
    // SAFETY: it sets one number in the allocator.
    unsafe { mi_option_set(mi_option_purge_delay, 0) };
}
