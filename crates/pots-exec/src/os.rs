//! The two system calls that have no safe wrapper.

#![expect(unsafe_code)]

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, mem, ptr};

use libc::{SIG_IGN, SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int};

/// The signals that ask a program to stop, less SIGHUP under `nohup`.
pub fn stop_signals() -> Vec<c_int> {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    let ignores_hangup = unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &mut current) == 0 && current.sa_sigaction == SIG_IGN
    };
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !ignores_hangup {
        signals.push(SIGHUP);
    }
    signals
}

/// A dead child, and what it and the children it waited for used.
pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_kib: u64,
}

/// Waits for the child with this id to die.
pub fn reap(pid: i32) -> io::Result<Reaped> {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and both pointers are valid for the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(pid, &mut status, 0, &mut usage), usage)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let units_per_kib = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Ok(Reaped {
        status: ExitStatus::from_raw(status),
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_kib: usage.ru_maxrss as u64 / units_per_kib,
    })
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
