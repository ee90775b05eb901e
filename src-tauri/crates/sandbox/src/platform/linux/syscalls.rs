//! seccomp: the system calls that computing on a table needs, and no others.
//!
//! So there are no sockets, new processes, signals to others, tracing or io_uring; no leaving the process group that
//! Stop kills; and no chmod, chown, utime, truncate or link by path, which Landlock misses on some or all kernels.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files that are already open.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_fstat,
    SYS_fstatfs, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_getdents64, SYS_readahead,
    // Paths: Landlock rules on those that change anything.
    SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir,
    SYS_unlinkat, SYS_renameat2,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mbind, SYS_membarrier,
    // Threads, waiting and time.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_setitimer, SYS_getitimer,
    // Receiving signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    // Facts about itself and the computer.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrusage, SYS_uname,
    SYS_sysinfo, SYS_getrandom,
    // Starting Python, and ending. A program that replaces Python is confined just the same.
    SYS_execve, SYS_exit, SYS_exit_group,
];

/// Older forms of calls above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_arch_prctl, SYS_dup2, SYS_pipe, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_unlink, SYS_rmdir,
    SYS_rename, SYS_renameat, SYS_poll, SYS_select, SYS_epoll_wait, SYS_time, SYS_alarm, SYS_fadvise64,
];
/// `renameat` and `fadvise64` in the kernel's generic table, which the libc crate does not name everywhere.
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_HERE: &[c_long] = &[38, 223];

/// The filters in the order to apply them; where both refuse a call, the later one's error is given.
///
/// An unlisted call is "not implemented", which makes the C library fall back on an older one. What a script might
/// well try on purpose is "not permitted", which says more to whoever reads the error.
pub(super) fn filters() -> Result<[BpfProgram; 2], BackendError> {
    let error = |number: c_int| SeccompAction::Errno(number.cast_unsigned());
    let compile = |rules, otherwise, matched| -> Result<BpfProgram, BackendError> {
        SeccompFilter::new(rules, otherwise, matched, std::env::consts::ARCH.try_into()?)?.try_into()
    };
    let mut allowed = allowed()?;
    // The second filter has yet to be applied, and a further one can only take away.
    allowed.insert(SYS_seccomp, vec![]);
    Ok([
        compile(allowed, error(ENOSYS), SeccompAction::Allow)?,
        compile(refused()?, SeccompAction::Allow, error(EPERM))?,
    ])
}

fn allowed() -> Result<Rules, BackendError> {
    let mut rules: Rules = ALLOWED.iter().chain(ALLOWED_HERE).map(|&call| (call, vec![])).collect();
    // Threads, but no processes. `clone3` keeps its flags where a filter cannot see them.
    rules.insert(SYS_clone, vec![bits(0, CLONE_THREAD, CLONE_THREAD)?]);
    rules.insert(SYS_openat, truncating_only_to_write(2)?);
    // A folder closed to its owner could be neither measured nor removed.
    rules.insert(SYS_mkdirat, vec![bits(2, 0o700, 0o700)?]);
    #[cfg(target_arch = "x86_64")]
    rules.extend([(SYS_open, truncating_only_to_write(1)?), (SYS_mkdir, vec![bits(1, 0o700, 0o700)?])]);
    // Not F_SETOWN, which sends signals, nor locks and leases, which could hold the app up.
    rules.insert(SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?);
    // Others change a file's attributes through a descriptor that is open only for reading.
    rules.insert(SYS_ioctl, one_of(1, &[FIOCLEX, FIONCLEX, FIONBIO, FIONREAD].map(|request| request as c_int))?);
    rules.insert(SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?);
    // Limits may be read but not set.
    let no_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    rules.insert(SYS_prlimit64, vec![SeccompRule::new(vec![no_new_limit])?]);
    Ok(rules)
}

fn refused() -> Result<Rules, BackendError> {
    let calls = [SYS_socket, SYS_socketpair, SYS_kill, SYS_fchmod, SYS_fchmodat, SYS_linkat, SYS_symlinkat];
    let mut rules: Rules = calls.map(|call| (call, vec![])).into();
    rules.insert(SYS_clone, vec![bits(0, CLONE_THREAD, 0)?]);
    #[cfg(target_arch = "x86_64")]
    rules.extend([SYS_fork, SYS_vfork, SYS_chmod, SYS_link, SYS_symlink].map(|call| (call, vec![])));
    Ok(rules)
}

/// Before its third version, Landlock lets `O_RDONLY | O_TRUNC` empty a file that may only be read.
fn truncating_only_to_write(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    Ok(vec![bits(flags, O_TRUNC, 0)?, bits(flags, O_ACCMODE, O_WRONLY)?, bits(flags, O_ACCMODE, O_RDWR)?])
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| bits(argument, !0, value)).collect()
}

/// Matches where `argument & mask == value`.
fn bits(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    let masked = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, masked, value.cast_unsigned().into())?;
    SeccompRule::new(vec![condition])
}
