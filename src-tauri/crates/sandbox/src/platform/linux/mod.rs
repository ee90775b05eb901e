//! Linux: Landlock decides which files a script may open, and seccomp what else it may ask of the kernel.
//! Neither needs privileges or user namespaces.

mod files;
mod memory;
mod syscalls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

pub(crate) use memory::{memory_in_use, total_memory};

use super::Grants;

pub(crate) fn can_confine() -> bool {
    files::is_supported() && syscalls::filters().is_ok()
}

pub(crate) fn confined(program: &Path, grants: &Grants) -> io::Result<Command> {
    let mut command = Command::new(program);
    if !can_confine() {
        return Ok(command);
    }
    let rules = files::Rules::new(grants)?;
    let filters = syscalls::filters().map_err(io::Error::other)?;
    // A core dump would copy the user's table to wherever the system collects them.
    let limits = [(libc::RLIMIT_FSIZE, grants.largest_file), (libc::RLIMIT_CORE, 0)];
    let confine = move || {
        for (resource, most) in limits {
            // SAFETY: the pointer is to a live value. The call fails only where the limit is lower already.
            unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
        }
        // SAFETY: neither call takes a pointer.
        unsafe {
            // Neither Landlock nor seccomp applies to what is open already, and the app's libraries may leak files.
            check(libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64).into())?;
        }
        memory::go_first_if_it_runs_out();
        rules.enforce()?;
        filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error()))
    };
    // SAFETY: between fork and exec the closure only makes system calls; it neither allocates nor locks.
    unsafe { command.pre_exec(confine) };
    Ok(command)
}

fn check(result: libc::c_long) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
