//! A warden's life: take a job, start it, watch it, kill all that is left of it, and reply.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;

use anyhow::{Result, anyhow};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, getpid, kill_process, kill_process_group};

use crate::launch::launch;
use crate::os::{self, Reaped};
use crate::protocol::{Ending, Job, Reply, Role, Run, receive, send};
use crate::trouble::Trouble;
use crate::watch::{Watch, has_died};
use crate::{machine, sandbox, usage};

/// Runs the jobs that the judge sends to standard input, until the judge closes it.
pub fn serve_as_warden() -> Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    let (signals, signal_writer) = UnixStream::pair()?;
    // A signal to stop only wakes the warden. The judge acts on it, by closing the socket.
    for signal in os::stop_signals().into_iter().chain([libc::SIGCHLD]) {
        signal_hook::low_level::pipe::register(signal, signal_writer.try_clone()?)?;
    }
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let ready = match receive(&judge)?.0 {
        Role::Unconfined => Ok(()),
        Role::Confined { covered } => reply(sandbox::restrict_warden(&covered)),
    };
    send(&judge, &ready, &[])?;
    while ready.is_ok()
        && let Ok((job, files)) = receive::<Job>(&judge)
    {
        if send(&judge, &reply(supervise(&job, files, &judge, &signals)), &[]).is_err() {
            break;
        }
    }
    Ok(())
}

fn reply<T>(result: Result<T>) -> Reply<T> {
    result.map_err(|error| Trouble::of(&error))
}

fn supervise(
    job: &Job,
    files: Vec<OwnedFd>,
    judge: &UnixStream,
    signals: &UnixStream,
) -> Result<Run> {
    let [stdin, stdout] = files.try_into().map_err(|_| anyhow!("too many files are open"))?;
    let (stdout, (stderr, stderr_writer)) = (File::from(stdout), io::pipe()?);
    rustix::io::ioctl_fionbio(&stderr, true)?;
    machine::check_before(job)?;
    // The pipe is kept open, since its closing would wake the warden just before the job's end does.
    let pid = launch(job, stdin, &stdout, stderr_writer.try_clone()?.into())?;

    let mut watch = Watch::new(job, pid, &stdout, stderr);
    let broken_limit = watch.until_it_ends(judge, signals);
    if matches!(broken_limit, Ok(Some(ending)) if ending.is_out_of_time())
        && let Some(signal) = job.trace_signal.and_then(Signal::from_named_raw)
    {
        // If this fails, only the trace is lost.
        let _ = watch.ask_for_trace(signal);
    }
    let reaped = kill_everything(pid)?;
    let ending = match (broken_limit?, reaped.status.code()) {
        (Some(broken_limit), _) => broken_limit,
        (None, Some(code)) => Ending::Exited(code),
        (None, None) => Ending::Signalled(reaped.status.signal().unwrap_or(0)),
    };
    let mut run = watch.finish(ending, &reaped)?;
    machine::check_after(job, run.ending)?;
    // The shell's limit was not the cause, so it wrote past its own, to a file that is not measured.
    if run.ending == Ending::Signalled(libc::SIGXFSZ) {
        run.ending = Ending::OverOutput;
    }
    Ok(run)
}

/// Kills and reaps the job's process group, and then any process that left the group. Returns the
/// main process's status, with what all of them used.
fn kill_everything(pid: Pid) -> Result<Reaped> {
    // These fail only if there is nothing left to kill.
    let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let mut all = os::reap(pid.as_raw_pid())?;
    while has_died(WaitId::All) != Err(Errno::CHILD)
        && let orphans = usage::children(getpid())
        && !orphans.is_empty()
    {
        for &orphan in &orphans {
            let _ = kill_process(orphan, Signal::KILL);
        }
        for orphan in orphans {
            let reaped = os::reap(orphan.as_raw_pid())?;
            all.cpu += reaped.cpu;
            all.peak_kib = all.peak_kib.max(reaped.peak_kib);
        }
    }
    Ok(all)
}
