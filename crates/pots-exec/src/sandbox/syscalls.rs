//! Which system calls a confined job may make.
//!
//! What is missing matters most. There is no call to make or connect a socket, to set a file's
//! attributes, to truncate a file by name, to watch a file, to share memory, or to trace or
//! reschedule a process.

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

use crate::protocol::Processes;

/// A call matches if any of its rules holds, or always if it has none.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// The calls that are allowed with any arguments.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files that are open already.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_getdents64, SYS_fchdir, SYS_copy_file_range,
    // Paths. Landlock decides which may be changed or executed, but any may be looked up.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_execve,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Threads, pipes and waiting.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_restart_syscall, SYS_pipe2, SYS_eventfd2, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_recvfrom, SYS_recvmsg, SYS_wait4,
    SYS_waitid, SYS_exit, SYS_exit_group, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    // Signals. `restrict_job` narrows the last three.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_setitimer, SYS_getitimer, SYS_kill, SYS_tgkill, SYS_tkill,
    // Facts about the process and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_capget,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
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
    SYS_fork, SYS_getpgrp, SYS_epoll_create,
];

/// `renameat`, which the libc crate does not name on this processor.
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[38];

/// A job's folder is private, so modes, owners, times and locks do not matter there, and nor does
/// a thread's priority. These calls do nothing and report success, which is all that programs need.
const SKIPPED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_flock,
    SYS_sched_setscheduler,
];
const SKIPPED_HERE: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    SYS_chown,
];
const LOCK_COMMANDS: [c_int; 4] = [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW];

/// Programs do without these if they are told that the file system lacks them.
const UNSUPPORTED: &[c_long] = &[SYS_fallocate, SYS_listxattr, SYS_llistxattr, SYS_flistxattr];

/// Refuses every call that is not listed here. The error is `ENOSYS`, so that a C library falls
/// back to an older call, as it does from `clone3` to `clone`.
pub fn restrict_warden() -> Result<()> {
    // A call that one filter answers never runs, whatever the others say.
    let mut skipped = always(&[SKIPPED, SKIPPED_HERE].concat());
    skipped.insert(SYS_fcntl, one_of(1, &LOCK_COMMANDS)?);
    install(skipped, Errno(0), Allow)?;
    install(always(UNSUPPORTED), Errno(EOPNOTSUPP as u32), Allow)?;

    let mut calls = always(&[ALLOWED, ALLOWED_HERE, SKIPPED, SKIPPED_HERE, UNSUPPORTED].concat());
    // Landlock does not notice a file being truncated as it is opened, unless it is for writing.
    let safe_open = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
    // The judge must be able to measure and remove every folder that a job makes.
    let owner = S_IRWXU as c_int;
    let file_commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK];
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
        (SYS_openat, masked_one_of(2, &safe_open)?),
        (SYS_mkdirat, masked_one_of(2, &[(owner, owner)])?),
        (SYS_umask, masked_one_of(0, &[(owner, 0)])?),
        (SYS_clone, masked_one_of(0, &[(escapes, 0)])?),
        // Shared anonymous memory can be kept without counting as resident.
        (SYS_mmap, masked_one_of(3, &[(MAP_SHARED, 0), (MAP_ANONYMOUS, 0)])?),
        // Process 0 is the caller.
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_ioctl, one_of(1, &requests)?),
        (SYS_fcntl, one_of(1, &[&file_commands[..], &LOCK_COMMANDS].concat())?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?),
        // A pair of sockets is only a pipe, as long as nothing can be sent to an address.
        (SYS_socketpair, one_of(0, &[AF_UNIX])?),
        (SYS_sendto, vec![SeccompRule::new(vec![no_address])?]),
    ]);
    #[cfg(target_arch = "x86_64")]
    calls.extend([
        (SYS_open, masked_one_of(1, &safe_open)?),
        (SYS_mkdir, masked_one_of(1, &[(owner, owner)])?),
    ]);
    install(calls, Allow, Errno(ENOSYS as u32))
}

/// Refuses signals to any process but `own` and, unless it may start them, new processes.
pub fn restrict_job(own: Pid, processes: Processes) -> Result<()> {
    let other_process = SeccompCondition::new(0, Dword, Ne, own.as_raw_pid() as u64)?;
    let to_others = vec![SeccompRule::new(vec![other_process])?];
    let mut calls =
        Calls::from([SYS_kill, SYS_tgkill, SYS_tkill].map(|call| (call, to_others.clone())));
    if processes == Processes::Forbidden {
        // A thread must also share its open files, so that the warden sees them all.
        calls.insert(SYS_clone, masked_one_of(0, &[(CLONE_THREAD, 0), (CLONE_FILES, 0)])?);
        #[cfg(target_arch = "x86_64")]
        calls.extend(always(&[SYS_fork, SYS_vfork]));
    }
    install(calls, Errno(EPERM as u32), Allow)
}

fn install(calls: Calls, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, otherwise, on_match, ARCH.try_into()?)?;
    Ok(apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Calls that match whatever their arguments.
fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// Rules that match if the argument with this index has one of these values.
fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    masked_one_of(argument, &values.iter().map(|&value| (!0, value)).collect::<Vec<_>>())
}

/// Rules that match if, for any `(mask, value)`, the argument's bits under `mask` equal `value`.
fn masked_one_of(argument: u8, patterns: &[(c_int, c_int)]) -> Result<Vec<SeccompRule>> {
    let mut rules = Vec::new();
    for &(mask, value) in patterns {
        let [mask, value] = [mask, value].map(|bits| u64::from(bits.cast_unsigned()));
        rules.push(SeccompRule::new(vec![SeccompCondition::new(
            argument,
            Dword,
            MaskedEq(mask),
            value,
        )?])?);
    }
    Ok(rules)
}
