//! The warden's side: start a job, watch it, and kill all that is left of it.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{fstat, fstatvfs};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};

use super::os;
use super::protocol::{Ending, Job, Run, receive, send};
use super::usage::{self, Usage};
use crate::files::display_path;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 2048;

/// Runs the jobs that a judge sends to standard input, until it stops.
///
/// # Errors
/// If the process cannot be set up to do so.
pub fn serve_as_warden() -> Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    let (signals, signal_writer) = UnixStream::pair()?;
    // A request to stop only wakes the warden: it is for the judge to act on, by hanging up.
    for signal in os::stop_signals().into_iter().chain([libc::SIGCHLD]) {
        signal_hook::low_level::pipe::register(signal, signal_writer.try_clone()?)?;
    }
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut jobs = BufReader::new(&judge);
    while let Ok(job) = receive::<Job>(&mut jobs) {
        let reply = supervise(&job, &judge, &signals).map_err(|error| format!("{error:#}"));
        if send(&judge, &reply).is_err() {
            break;
        }
    }
    Ok(())
}

fn supervise(job: &Job, judge: &UnixStream, signals: &UnixStream) -> Result<Run> {
    let (pid, pipe) = start(job)?;
    let mut watch = Watch { job, pid, pipe: Some(pipe), stderr: Vec::new(), peak_kib: 0 };
    let breach = watch.until_it_ends(judge, signals);
    let (main, usage) = kill_everything(pid)?;
    let breach = breach?;
    while watch.read_stderr() {}

    // A child's peak is never below the warden's, so up to there it says nothing.
    let peak_is_its_own = || usage.memory_kib > usage::own_peak_kib();
    let late_breach =
        breach_of(job, usage)?.filter(|&breach| breach != Ending::OverMemory || peak_is_its_own());
    let ending = breach.or(late_breach).unwrap_or(match main.status.signal() {
        Some(libc::SIGXFSZ) => Ending::OverOutput,
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(main.status.code().unwrap_or_default()),
    });
    let disk = fstatvfs(io::stdout())?;
    ensure!(
        disk.f_bavail > 0 || disk.f_blocks == 0,
        "the disk that holds the output is full; free some space, or set TMPDIR"
    );
    let memory_kib = usage.memory_kib.max(watch.peak_kib);
    Ok(Run { ending, cpu: usage.cpu, memory_kib, stderr: watch.stderr })
}

fn start(job: &Job) -> Result<(Pid, PipeReader)> {
    // One byte over the output limit must get through, to show that it was broken.
    let most_output = job.limits.output.saturating_add(1);
    for (resource, wanted) in
        [(Resource::Stack, job.limits.stack), (Resource::Fsize, most_output), (Resource::Core, 0)]
    {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(i64::MAX as u64)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    let (reader, writer) = io::pipe()?;
    ioctl_fionbio(&reader, true)?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0).stderr(writer);
    command.stdin(File::open(&job.stdin).with_context(|| display_path(&job.stdin))?);
    if job.merge_stderr {
        command.stderr(io::stdout());
    }
    if let Some(folder) = &job.folder {
        command.current_dir(folder).env("TMPDIR", folder).env("ONLINE_JUDGE", "1");
    }
    let child =
        command.spawn().with_context(|| format!("cannot start `{}`", display_path(program)))?;
    Ok((Pid::from_child(&child), reader))
}

struct Watch<'a> {
    job: &'a Job,
    pid: Pid,
    /// Standard error, until it closes.
    pipe: Option<PipeReader>,
    stderr: Vec<u8>,
    peak_kib: u64,
}

impl Watch<'_> {
    /// Returns when the main process dies or a limit is broken, and says which limit.
    fn until_it_ends(
        &mut self,
        judge: &UnixStream,
        mut signals: &UnixStream,
    ) -> Result<Option<Ending>> {
        let started = Instant::now();
        let mut next_sample = SAMPLE_EVERY;
        loop {
            let sources = [judge.as_fd(), signals.as_fd()].into_iter();
            let sources = sources.chain(self.pipe.as_ref().map(AsFd::as_fd));
            let mut polled: Vec<_> =
                sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
            let timeout = Timespec::try_from(next_sample.saturating_sub(started.elapsed()))?;
            match poll(&mut polled, Some(&timeout)) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => bail!(error),
            }
            ensure!(polled[0].revents().is_empty(), "the judge has gone");
            if !polled[1].revents().is_empty() {
                let _ = signals.read(&mut [0; 64])?;
            }
            self.read_stderr();
            if has_died(WaitId::Pid(self.pid))? {
                return Ok(None);
            }
            let elapsed = started.elapsed();
            if elapsed >= next_sample {
                next_sample = elapsed + SAMPLE_EVERY;
                let mut family = usage::children(getpid());
                if family.is_empty() {
                    family.push(self.pid);
                }
                let usage = usage::usage(family);
                self.peak_kib = self.peak_kib.max(usage.memory_kib);
                let overslept = (elapsed > self.job.wall_limit).then_some(Ending::OverWallTime);
                if let Some(breach) = breach_of(self.job, usage)?.or(overslept) {
                    return Ok(Some(breach));
                }
            }
        }
    }

    /// Reads what is there, keeps the end of it, and says whether there was any.
    fn read_stderr(&mut self) -> bool {
        let mut buffer = [0; 16 * 1024];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => self.pipe = None,
            Some(Ok(len)) => {
                self.stderr.extend_from_slice(&buffer[..len]);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
                return true;
            }
            Some(Err(_)) | None => {}
        }
        false
    }
}

fn breach_of(job: &Job, usage: Usage) -> Result<Option<Ending>> {
    Ok(if fstat(io::stdout())?.st_size as u64 > job.limits.output {
        Some(Ending::OverOutput)
    } else if usage.cpu > job.limits.time {
        Some(Ending::OverTime)
    } else {
        (usage.memory_kib * 1024 > job.limits.memory).then_some(Ending::OverMemory)
    })
}

/// Looks without reaping, so that the id stays ours to kill by.
fn has_died(which: WaitId) -> rustix::io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(which, options)?.is_some())
}

/// Kills and reaps the job's group, then whatever left the group and was orphaned.
fn kill_everything(pid: Pid) -> Result<(os::Reaped, Usage)> {
    // These fail only if there is nothing left to kill.
    let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let main = os::reap(pid.as_raw_pid())?;
    let mut usage = Usage { cpu: main.cpu, memory_kib: main.peak_kib };
    while has_died(WaitId::All) != Err(Errno::CHILD)
        && let orphans = usage::children(getpid())
        && !orphans.is_empty()
    {
        for &orphan in &orphans {
            let _ = kill_process(orphan, Signal::KILL);
        }
        for orphan in orphans {
            let reaped = os::reap(orphan.as_raw_pid())?;
            usage.cpu += reaped.cpu;
            usage.memory_kib = usage.memory_kib.max(reaped.peak_kib);
        }
    }
    Ok((main, usage))
}
