//! Which system calls a confined job may make.
//!
//! What is missing matters most. There is no call to make or connect a socket, to change a file's
//! mode, owner, times or attributes, to truncate a file by name, to lock or watch a file, to share
//! memory, or to trace or reschedule a process.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use anyhow::Result;
use libc::*;
use rustix::process::Pid;
use seccompiler::SeccompAction::{Allow, Errno};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, apply_filter,
};

/// A call matches if any of its rules holds, or always if it has none.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// The calls that are allowed with any arguments.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files that are open already.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_getdents64, SYS_fchdir,
    // Paths. Landlock decides which may be changed or executed, but any may be looked up.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_execve,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Threads, pipes and waiting.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_restart_syscall, SYS_pipe2, SYS_eventfd2, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_recvfrom, SYS_recvmsg, SYS_wait4,
    SYS_waitid, SYS_exit, SYS_exit_group,
    // Signals. `restrict_job` narrows the last two.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_setitimer, SYS_getitimer, SYS_kill, SYS_tgkill,
    // Facts about the process and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_capget,
    // What a child needs to set itself up. Each can only give rights away.
    SYS_setpgid, SYS_capset, SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule,
    SYS_landlock_restrict_self,
];

/// Older calls that do the same jobs.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_unlink, SYS_rmdir,
    SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time, SYS_getrlimit, SYS_arch_prctl, SYS_vfork,
];

/// `renameat`, which the libc crate does not name on this processor.
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[38];

/// Refuses every call that is not listed here. The error is `ENOSYS`, so that a C library falls
/// back to an older call, as it does from `clone3` to `clone`.
pub fn restrict_warden() -> Result<()> {
    let mut calls: Calls =
        ALLOWED.iter().chain(ALLOWED_HERE).map(|&call| (call, Vec::new())).collect();

    // Landlock does not notice a file being truncated as it is opened, unless it is for writing.
    let safe_open = |argument| {
        masked_one_of(argument, &[(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)])
    };
    // The judge must be able to measure and remove every folder that a job makes.
    let owner = S_IRWXU as c_int;
    let open_to_owner = |argument| masked_one_of(argument, &[(owner, owner)]);
    // A new namespace would give a job new rights, and a sibling would escape the warden.
    let escapes = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP
        | CLONE_PARENT;
    let requests =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let no_address = SeccompCondition::new(4, Qword, Eq, 0)?;
    calls.extend([
        (SYS_openat, safe_open(2)?),
        (SYS_mkdirat, open_to_owner(2)?),
        (SYS_umask, masked_one_of(0, &[(owner, 0)])?),
        (SYS_clone, masked_one_of(0, &[(escapes, 0)])?),
        // Shared anonymous memory can be kept without counting as resident.
        (SYS_mmap, masked_one_of(3, &[(MAP_SHARED, 0), (MAP_ANONYMOUS, 0)])?),
        // Process 0 is the caller.
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_ioctl, one_of(1, &requests)?),
        (SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?),
        // A pair of sockets is only a pipe, as long as nothing can be sent to an address.
        (SYS_socketpair, one_of(0, &[AF_UNIX])?),
        (SYS_sendto, vec![SeccompRule::new(vec![no_address])?]),
    ]);
    #[cfg(target_arch = "x86_64")]
    calls.extend([(SYS_open, safe_open(1)?), (SYS_mkdir, open_to_owner(1)?)]);
    install(calls, Allow, Errno(ENOSYS as u32))
}

/// Refuses signals to any process but `own` and, unless it may start them, new processes.
pub fn restrict_job(own: Pid, may_start_processes: bool) -> Result<()> {
    let other_process = SeccompCondition::new(0, Dword, Ne, own.as_raw_pid() as u64)?;
    let to_others = vec![SeccompRule::new(vec![other_process])?];
    let mut calls = Calls::from([(SYS_kill, to_others.clone()), (SYS_tgkill, to_others)]);
    if !may_start_processes {
        // A thread must also share its open files, so that the warden sees them all.
        calls.insert(SYS_clone, masked_one_of(0, &[(CLONE_THREAD, 0), (CLONE_FILES, 0)])?);
        #[cfg(target_arch = "x86_64")]
        calls.insert(SYS_vfork, Vec::new());
    }
    install(calls, Errno(EPERM as u32), Allow)
}

fn install(calls: Calls, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, otherwise, on_match, ARCH.try_into()?)?;
    Ok(apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Rules that match if the argument with this index has one of these values.
fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    masked_one_of(argument, &values.iter().map(|&value| (!0, value)).collect::<Vec<_>>())
}

/// Rules that match if, for any `(mask, value)`, the argument's bits under `mask` equal `value`.
fn masked_one_of(argument: u8, patterns: &[(c_int, c_int)]) -> Result<Vec<SeccompRule>> {
    let unsigned = |bits: c_int| u64::from(bits.cast_unsigned());
    let rule = |&(mask, value): &(c_int, c_int)| {
        let condition =
            SeccompCondition::new(argument, Dword, MaskedEq(unsigned(mask)), unsigned(value))?;
        Ok(SeccompRule::new(vec![condition])?)
    };
    patterns.iter().map(rule).collect()
}
