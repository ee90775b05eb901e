use std::fs;
use std::path::Path;

/// The computer's memory, or less inside a container or another control group with a limit.
pub(crate) fn total_memory() -> Option<u64> {
    let installed = sum_of_fields("/proc/meminfo", &["MemTotal"])?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let limit_of = |group| {
        let limit = fs::read_to_string(Path::new("/sys/fs/cgroup").join(group).join("memory.max")).ok()?;
        limit.trim().parse::<u64>().ok()
    };
    Path::new(group).ancestors().filter_map(limit_of).chain([installed]).min()
}

/// Leaves out mapped files, which the kernel can drop, and address space that was reserved but never touched. A limit
/// on address space would count both, and refuse tables that fit.
pub(crate) fn memory_in_use(id: u32) -> Option<u64> {
    // The process's own entry shows no memory once its first thread has ended, though the others run on.
    let mut threads = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
    threads.find_map(|thread| sum_of_fields(thread.path().join("status"), &["RssAnon", "RssShmem", "VmSwap"]))
}

/// If the computer runs out of memory before a script reaches its limit, the kernel should end the script and not the
/// user's other work. Safe between fork and exec.
pub(super) fn go_first_if_it_runs_out() {
    // SAFETY: the pointers are to literals. If the file does not open, the write fails harmlessly.
    unsafe {
        let file = libc::open(c"/proc/self/oom_score_adj".as_ptr(), libc::O_WRONLY | libc::O_CLOEXEC);
        libc::write(file, c"1000".as_ptr().cast(), 4);
    }
}

/// Adds up lines such as `MemTotal:  16384 kB`, in bytes.
fn sum_of_fields(file: impl AsRef<Path>, names: &[&str]) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let fields = text.lines().filter_map(|line| line.split_once(':')).filter(|(name, _)| names.contains(name));
    let kilobytes = fields.filter_map(|(_, value)| value.split_whitespace().next()?.parse::<u64>().ok());
    kilobytes.reduce(|sum, next| sum + next).map(|sum| sum * 1024)
}
