//! Landlock. Only what its first version offers is relied on; seccomp covers the rest on every kernel.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags, path_beneath_rules,
};

use super::{Grants, check};

/// What any Python reads of the system. Those that this computer lacks are skipped.
const SYSTEM: [&str; 13] = [
    // Shared libraries, and the index that finds them.
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    // Time zones.
    "/usr/share/zoneinfo",
    "/etc/localtime",
    // NumPy and Arrow choose their code by the processor.
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
    "/dev/urandom",
    "/dev/zero",
    "/dev/null",
];

pub(super) fn is_supported() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

/// Built before the fork, because building allocates.
pub(super) struct Rules(OwnedFd);

impl Rules {
    pub fn new(grants: &Grants) -> io::Result<Self> {
        let ruleset = Option::from(ruleset(grants, newest_abi()).map_err(io::Error::other)?);
        ruleset.map(Self).ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// Confines the calling process. Safe between fork and exec.
    pub fn enforce(&self) -> io::Result<()> {
        #[repr(C, packed)]
        struct PathBeneath {
            allowed_access: u64,
            parent_fd: libc::c_int,
        }
        const RULE_PATH_BENEATH: libc::c_int = 1;

        let ruleset = self.0.as_raw_fd();
        // SAFETY: the pointers are to a literal and to a live value laid out as the kernel expects.
        unsafe {
            // scikit-learn lists its loaded libraries from this file, which only the child itself can name. It stays
            // open, or the kernel could forget the entry that the rule is tied to.
            let maps = libc::open(c"/proc/self/maps".as_ptr(), libc::O_PATH);
            if maps >= 0 {
                let rule = PathBeneath { allowed_access: AccessFs::ReadFile as u64, parent_fd: maps };
                check(libc::syscall(libc::SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &raw const rule, 0))?;
            }
            check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))
        }
    }
}

/// Rights that the running kernel does not know are left out.
fn ruleset(grants: &Grants, abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(abi);
    // No links, pipes, sockets or devices, and nothing written here can be run.
    let scratch = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V6 {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?.scope(Scope::from_all(abi))?;
    }
    ruleset
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&grants.read, read))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([&grants.scratch], scratch & AccessFs::from_all(abi)))
}

fn newest_abi() -> ABI {
    #[cfg(test)]
    if let Some(forced) = crate::tests::FORCED_ABI.get() {
        return forced;
    }
    ABI::V6
}
