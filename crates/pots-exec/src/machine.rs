//! Tells when the machine, and not the job, may be why a job failed.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use rustix::fs::statvfs;
use rustix::process::{Resource, getrlimit, getuid};

use crate::limits::MAX_THREADS;
use crate::protocol::{Ending, Job};
use crate::trouble::Trouble;

const DISK_IS_FULL: &str = "No space left on device";

/// How the system says that it has run out of disk or of processes.
pub const SHORTAGE_SIGNS: [&str; 4] =
    [DISK_IS_FULL, "Disk quota exceeded", "Resource temporarily unavailable", "Cannot fork"];

/// With fewer than this, a compiler waits for a long time and then fails.
const MIN_PROCESSES: u64 = 32;

pub fn check_before(job: &Job) -> Result<()> {
    ensure!(
        job.folder.is_none() || !has_fewer_processes_than(MIN_PROCESSES),
        "the shell's `ulimit -u` allows fewer than {MIN_PROCESSES} processes; raise it"
    );
    Ok(())
}

/// Whether there is no room left in the job's own folder.
pub fn is_disk_full(job: &Job) -> bool {
    let Some(folder) = &job.folder else { return false };
    statvfs(Path::new(folder)).is_ok_and(|disk| disk.f_bavail == 0 && disk.f_blocks > 0)
}

/// Fails if the job has not had a fair run.
pub fn check_after(job: &Job, ending: Ending) -> Result<()> {
    if ending.broke_a_limit() {
        return Ok(());
    }
    if is_disk_full(job) {
        let advice = "free some space, or set TMPDIR";
        bail!(Trouble::shortage(format!(
            "the scratch folder's disk is full ({DISK_IS_FULL}); {advice}"
        )));
    }
    if ending != Ending::Exited(0)
        && let Some(option) = tighter_shell_limit(job, ending)
    {
        bail!(
            "the shell's `ulimit {option}` is tighter than the judge's own limit, and may be why a \
             program failed ({}); raise it",
            ending.describe(job)
        );
    }
    Ok(())
}

/// The option of `ulimit` that kept the job from having all that its limits allow.
fn tighter_shell_limit(job: &Job, ending: Ending) -> Option<&'static str> {
    let limits = job.limits;
    // macOS allows nobody a large stack, so there it would put every crash in doubt.
    let may_have_overflowed =
        cfg!(target_os = "linux") && ending == Ending::Signalled(libc::SIGSEGV);
    let needs = [
        (Resource::Fsize, "-f", limits.output.min(i64::MAX as u64)),
        (Resource::As, "-v", limits.memory),
        (Resource::Data, "-d", limits.memory),
        (Resource::Cpu, "-t", limits.time.as_secs() + 1),
        (Resource::Stack, "-s", if may_have_overflowed { limits.stack } else { 0 }),
    ];
    for (resource, option, needed) in needs {
        if getrlimit(resource).current.is_some_and(|allowed| allowed < needed) {
            return Some(option);
        }
    }
    has_fewer_processes_than(MAX_THREADS as u64).then_some("-u")
}

/// The limit does not bind root.
fn has_fewer_processes_than(needed: u64) -> bool {
    getrlimit(Resource::Nproc).current.is_some_and(|allowed| allowed < needed)
        && !getuid().is_root()
}
