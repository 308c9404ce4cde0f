//! Watches a running job, and notices when it breaks a limit.

use std::collections::HashMap;
use std::fs::File;
use std::io::{PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, waitid};

use crate::limits::{MAX_HIDDEN_FILES, MAX_THREADS};
use crate::machine::is_disk_full;
use crate::os::Reaped;
use crate::protocol::{Ending, Job, Processes, Run};
use crate::usage::{self, FolderUsage};

const TIME_FOR_A_TRACE: Duration = Duration::from_secs(3);

pub struct Watch<'a> {
    job: &'a Job,
    pid: Pid,
    stdout: &'a File,
    /// It never blocks, and never closes.
    stderr_pipe: PipeReader,
    stderr: Vec<u8>,
    cpu: Duration,
    /// The latest CPU time of each process seen. It still counts if nobody waits for the process,
    /// in which case the kernel forgets it.
    cpu_by_process: HashMap<Pid, Duration>,
    peak_kib: u64,
    asleep: Duration,
    /// How long the threads had run or waited for a core at the last sample.
    runnable: Duration,
    saw_full_disk: bool,
}

impl<'a> Watch<'a> {
    pub fn new(job: &'a Job, pid: Pid, stdout: &'a File, stderr_pipe: PipeReader) -> Self {
        Self {
            job,
            pid,
            stdout,
            stderr_pipe,
            stderr: Vec::new(),
            cpu: Duration::ZERO,
            cpu_by_process: HashMap::new(),
            peak_kib: 0,
            asleep: Duration::ZERO,
            runnable: Duration::ZERO,
            saw_full_disk: false,
        }
    }

    /// Returns when the main process dies or a limit is broken, and says which limit.
    pub fn until_it_ends(
        &mut self,
        judge: &UnixStream,
        mut signals: &UnixStream,
    ) -> Result<Option<Ending>> {
        let mut last_sample = Instant::now();
        loop {
            let sources = [judge.as_fd(), signals.as_fd(), self.stderr_pipe.as_fd()];
            let mut polled = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let timeout =
                Timespec::try_from(self.job.sample_every.saturating_sub(last_sample.elapsed()))?;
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
            let interval = last_sample.elapsed();
            if interval >= self.job.sample_every {
                last_sample += interval;
                if let Some(broken_limit) = self.sample(interval)? {
                    return Ok(Some(broken_limit));
                }
            }
        }
    }

    /// Sends a signal, and gives the main process a moment to act on it and die.
    pub fn ask_for_trace(&mut self, signal: Signal) -> Result<()> {
        kill_process(self.pid, signal)?;
        let asked = Instant::now();
        while asked.elapsed() < TIME_FOR_A_TRACE && !has_died(WaitId::Pid(self.pid))? {
            thread::sleep(self.job.sample_every);
            self.read_stderr();
            // It could use that moment to take more than its share.
            let now = usage::sample(vec![self.pid], Processes::Forbidden);
            if self.is_over_memory(now.memory_kib) || now.threads > MAX_THREADS {
                break;
            }
        }
        Ok(())
    }

    /// Checks the limits once more, with the exact figures of the dead processes.
    pub fn finish(mut self, ending: Ending, reaped: &Reaped) -> Result<Run> {
        while self.read_stderr() {}
        self.cpu = self.cpu.max(reaped.cpu);
        // A child's peak is never below the warden's, so up to there it says nothing.
        let is_its_own =
            self.is_over_memory(reaped.peak_kib) && reaped.peak_kib > usage::own_peak_kib();
        let peak_kib = if is_its_own { reaped.peak_kib } else { 0 };
        let folder = self.folder_usage(&[]);
        let ending = match ending {
            // Where processes cannot be observed, a busy one seems to be asleep.
            Ending::Exited(_) | Ending::Signalled(_) | Ending::OverSleep => {
                self.broken_limit(&folder, peak_kib)?.unwrap_or(ending)
            }
            _ => ending,
        };
        Ok(Run {
            ending,
            cpu: self.cpu,
            asleep: self.asleep,
            memory_kib: self.peak_kib.max(reaped.peak_kib),
            stderr: self.stderr,
            file_written: folder.first_name,
            saw_full_disk: self.saw_full_disk,
        })
    }

    /// Takes the measurements that are due after `interval` has passed.
    fn sample(&mut self, interval: Duration) -> Result<Option<Ending>> {
        let may_have_children = self.job.processes() == Processes::Allowed;
        // Orphans are the warden's children, and so is the main process, if children can be listed.
        let mut roots = if may_have_children { usage::children(getpid()) } else { Vec::new() };
        if roots.is_empty() {
            roots.push(self.pid);
        }
        let now = usage::sample(roots, self.job.processes());
        self.cpu_by_process.extend(now.cpu_by_process);
        self.cpu = self.cpu.max(now.cpu).max(self.cpu_by_process.values().sum());
        self.peak_kib = self.peak_kib.max(now.memory_kib);
        // The kernel adds a wait for a core to its count only when the wait ends. So an interval
        // that ends with a thread still runnable is not charged at all.
        if !now.is_runnable {
            self.asleep += interval.saturating_sub(now.runnable.saturating_sub(self.runnable));
        }
        self.runnable = now.runnable;
        self.saw_full_disk |= is_disk_full(self.job);

        if self.job.confinement.is_some() && now.threads > MAX_THREADS {
            return Ok(Some(Ending::OverThreads));
        }
        let folder = self.folder_usage(&now.live_threads);
        let most_hidden = if may_have_children { MAX_HIDDEN_FILES } else { 0 };
        Ok(match self.broken_limit(&folder, now.memory_kib)? {
            None if folder.hidden_files > most_hidden => Some(Ending::HidFile),
            None if self.asleep > self.job.sleep_limit => Some(Ending::OverSleep),
            broken_limit => broken_limit,
        })
    }

    fn folder_usage(&self, processes: &[Pid]) -> FolderUsage {
        match &self.job.folder {
            Some(folder) => usage::of_folder(folder.as_ref(), processes),
            None => FolderUsage::default(),
        }
    }

    fn is_over_memory(&self, kib: u64) -> bool {
        kib * 1024 > self.job.limits.memory
    }

    fn broken_limit(&self, folder: &FolderUsage, memory_kib: u64) -> Result<Option<Ending>> {
        let limits = self.job.limits;
        let checks = [
            (self.stdout.metadata()?.len() > limits.output, Ending::OverOutput),
            (folder.bytes > limits.output, Ending::OverFolderSize),
            (folder.has_too_many_files, Ending::OverFileCount),
            (self.cpu > limits.time, Ending::OverTime),
            (self.is_over_memory(memory_kib), Ending::OverMemory),
        ];
        Ok(checks.into_iter().find(|&(is_broken, _)| is_broken).map(|(_, ending)| ending))
    }

    /// Reads what is there, keeps the end of it, and says whether there was any.
    fn read_stderr(&mut self) -> bool {
        let mut buffer = [0; 16 * 1024];
        let Ok(len @ 1..) = self.stderr_pipe.read(&mut buffer) else { return false };
        self.stderr.extend_from_slice(&buffer[..len]);
        self.stderr.drain(..self.stderr.len().saturating_sub(self.job.stderr_kept));
        true
    }
}

/// Looks without reaping, so that the id cannot be reused before it is killed.
pub fn has_died(which: WaitId) -> rustix::io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(which, options)?.is_some())
}
