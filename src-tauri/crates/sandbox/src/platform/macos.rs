//! macOS: a `sandbox-exec` profile.

use std::ffi::OsString;
use std::io;
use std::mem::MaybeUninit;
use std::path::Path;
use std::process::Command;

use super::Grants;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

pub(crate) fn can_confine() -> bool {
    Path::new(SANDBOX_EXEC).exists()
}

pub(crate) fn confined(program: &Path, grants: &Grants) -> io::Result<Command> {
    if !can_confine() {
        return Ok(Command::new(program));
    }
    let mut command = Command::new(SANDBOX_EXEC);
    let mut profile = include_str!("macos.sb").to_owned();
    command.arg(parameter("SCRATCH", &grants.scratch)?);
    for (index, path) in grants.read.iter().filter(|path| path.exists()).enumerate() {
        command.arg(parameter(&format!("READ_{index}"), path)?);
        profile += &format!("(allow file-read* file-map-executable (subpath (param \"READ_{index}\")))\n");
    }
    command.arg("-p").arg(profile).arg(program);
    Ok(command)
}

/// Paths go in as parameters, so that no character of theirs is read as part of the profile.
fn parameter(name: &str, path: &Path) -> io::Result<OsString> {
    let mut parameter = OsString::from(format!("-D{name}="));
    parameter.push(path.canonicalize()?);
    Ok(parameter)
}

pub(crate) fn total_memory() -> Option<u64> {
    // SAFETY: `sysconf` takes no pointers.
    u64::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) }).ok()
}

pub(crate) fn memory_in_use(id: u32) -> Option<u64> {
    let mut usage = MaybeUninit::<libc::rusage_info_v2>::uninit();
    // SAFETY: the buffer is of the version asked for, and is read only if the call filled it.
    unsafe {
        let filled = libc::proc_pid_rusage(id.cast_signed(), libc::RUSAGE_INFO_V2, usage.as_mut_ptr().cast()) == 0;
        filled.then(|| usage.assume_init().ri_phys_footprint)
    }
}
