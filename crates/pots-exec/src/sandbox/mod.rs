//! Confines untrusted code on Linux, without root. All that sets a confined job apart from any
//! other is in this folder.
//!
//! It has three layers:
//!
//! 1. A warden for confined jobs installs a seccomp filter on itself, once, which refuses every
//!    system call that is not on a list. Its children inherit it. Installing it for each run would
//!    cost more than a small run does. Where it can, it first covers the suites with empty mounts.
//! 2. Each child uses Landlock to limit which files it can open.
//! 3. Each child adds a second, short filter, for the calls that the warden needs but a job must
//!    not have: signalling others and starting processes.
//!
//! Only the first version of Landlock is used, even where the kernel has a later one. The filters
//! close what that version leaves open, so a job is confined alike on every kernel since 5.13.

mod cover;
mod paths;
mod syscalls;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io, thread};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getpid, getrlimit, setrlimit, umask};
use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities,
    set_capabilities_secure_bits,
};

use crate::limits::Limits;
use crate::protocol::{Confinement, Job, Processes, SEARCH_PATH};

const LANDLOCK_VERSION: ABI = ABI::V1;
const MAX_OPEN_FILES: u64 = 256;

/// Proof that this system can confine a job, and the paths that no job may read.
pub struct Sandbox {
    hidden: Vec<PathBuf>,
    /// Those of them that a job must not even see.
    covered: Vec<PathBuf>,
    readable: Vec<PathBuf>,
}

impl Sandbox {
    /// If this system cannot confine a job, the error says why, as a clause of a sentence.
    pub fn new() -> Result<Self> {
        ensure!(
            empty_ruleset().is_ok(),
            "its kernel does not offer Landlock (Linux 5.13 or later)"
        );
        // A filter cannot be removed, so it is tried on a thread that then ends.
        let trial = thread::Builder::new()
            .spawn(|| syscalls::restrict_job(getpid(), Processes::Allowed))?;
        ensure!(matches!(trial.join(), Ok(Ok(()))), "its kernel does not offer seccomp");
        ensure!(fs::read("/proc/self/status").is_ok(), "the judge cannot read /proc");
        Ok(Self { hidden: Vec::new(), covered: Vec::new(), readable: Vec::new() })
    }

    /// Keeps a file or folder unreadable, even if it lies inside the system or a toolchain.
    pub fn hide(&mut self, path: &Path) {
        self.hidden.extend(path.canonicalize());
    }

    /// Also hides the names and sizes of what it holds, where the system allows.
    pub fn cover(&mut self, path: &Path) {
        self.hide(path);
        self.covered.extend(path.canonicalize());
    }

    /// Lets every job read a file or folder, less what is hidden in it.
    pub fn allow(&mut self, path: &Path) {
        self.readable.push(path.to_owned());
    }

    pub(crate) fn confinement(&self, toolchain: &[PathBuf], scratch: &Path) -> Confinement {
        let needed = [toolchain, &self.readable].concat();
        let readable = paths::readable(&needed, &self.hidden);
        // A suite that holds something which the job needs cannot be covered.
        let mut covered = Vec::new();
        for path in &self.covered {
            let places = readable.iter().map(Path::new).chain(needed.iter().map(PathBuf::as_path));
            if !places.chain([scratch]).any(|place| place.starts_with(path)) {
                covered.push(path.into());
            }
        }
        Confinement { readable, covered: covered.into(), processes: Processes::Forbidden }
    }
}

/// Sets up what every confined job inherits from its warden.
#[expect(unsafe_code, reason = "these two calls have no safe wrapper")]
pub fn restrict_warden(covered: &[OsString]) -> Result<()> {
    cover::cover(covered)?;
    // SAFETY: neither call takes a pointer, and no descriptor of this process is closed.
    let closed = unsafe {
        // Fixed addresses make a program with a memory error fail the same way on every run. It
        // is no harm if the system refuses.
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        // Whatever the user's shell left open must not reach a job.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
    };
    if closed != 0 {
        return Err(io::Error::last_os_error()).context("cannot close inherited files");
    }
    // Root would otherwise ask for its capabilities again at each exec. It would not get them, but
    // the kernel would go back to random addresses. Other users are refused this, and do not need it.
    let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    umask(rustix::fs::Mode::from_raw_mode(0o077));
    syscalls::restrict_warden()
}

/// Makes `command` start confined to the job's folder, with a clean environment.
#[expect(unsafe_code, reason = "only `pre_exec` runs code between fork and exec")]
pub fn confine(command: &mut Command, job: &Job, confinement: &Confinement) -> Result<()> {
    let folder = job.folder.as_ref().context("a confined job needs a folder")?;
    let (read, all) = (AccessFs::from_read(LANDLOCK_VERSION), AccessFs::from_all(LANDLOCK_VERSION));
    let special_files = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let ruleset = empty_ruleset()?
        .add_rules(path_beneath_rules(&confinement.readable, read))?
        .add_rules(path_beneath_rules([folder], all & !special_files & !AccessFs::Execute))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?;

    command.env_clear().env("PATH", SEARCH_PATH).env("HOME", folder);
    let (processes, limits) = (confinement.processes, job.limits);
    // SAFETY: the closure runs in a forked copy of the warden. A warden has only one thread, so no
    // lock is held in that copy, and it may allocate.
    unsafe {
        command.pre_exec(move || {
            // Only an error's number can reach the warden.
            confine_this_process(ruleset.try_clone()?, processes, limits)
                .map_err(|_| io::Error::last_os_error())
        });
    }
    Ok(())
}

/// All that a child does to confine itself before it executes the job. None of it can be undone.
fn confine_this_process(
    ruleset: RulesetCreated,
    processes: Processes,
    limits: Limits,
) -> Result<()> {
    // These keep the values that they inherited from `launch`.
    fix_limit(Resource::Fsize, u64::MAX)?;
    fix_limit(Resource::Core, u64::MAX)?;
    // Many solutions ask for more stack, which is harmless where the memory limit is the tighter.
    if limits.stack < limits.memory {
        fix_limit(Resource::Stack, u64::MAX)?;
    }
    fix_limit(Resource::Nofile, MAX_OPEN_FILES)?;
    // This is only a backstop, in case the warden is killed.
    fix_limit(Resource::Cpu, limits.time.as_secs() + 2)?;

    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // Runtimes read their own memory map. This also sets "no new privileges", without which root
    // would get its capabilities back at exec.
    let own_status = path_beneath_rules(["/proc/self"], AccessFs::ReadFile | AccessFs::ReadDir);
    ruleset.add_rules(own_status)?.restrict_self()?;
    syscalls::restrict_job(getpid(), processes)
}

/// Lowers a limit to `most` if it is higher, and makes it a hard one, which cannot be raised again.
fn fix_limit(resource: Resource, most: u64) -> Result<()> {
    let limit = Some(getrlimit(resource).current.unwrap_or(u64::MAX).min(most));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// A ruleset that denies everything. On a kernel without Landlock it is an error, never a no-op.
fn empty_ruleset() -> Result<RulesetCreated> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    Ok(ruleset.handle_access(AccessFs::from_all(LANDLOCK_VERSION))?.create()?)
}
