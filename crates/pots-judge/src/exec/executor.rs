//! The one owner of the threads, the wardens and the scratch folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Seek};
use std::net::Shutdown;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::limits::Limits;
use super::protocol::{Job, Run, receive, send};
use super::{os, parallel};
use crate::files::display_path;

/// The argument with which a judge starts its helper, which must then call
/// `serve_as_warden`.
pub const WARDEN_COMMAND: &str = "warden";

/// Owns the wardens and the scratch folder, and leaves neither behind, even on Ctrl-C.
pub struct Executor {
    pub(crate) helper: PathBuf,
    pub(crate) scratch: PathBuf,
    pool: ThreadPool,
    /// How many runs share a core.
    crowding: u32,
    wardens: Arc<Mutex<WardenPool>>,
}

#[derive(Default)]
struct WardenPool {
    idle: Vec<Warden>,
    started: Vec<(Child, UnixStream)>,
}

struct Warden {
    socket: BufReader<UnixStream>,
    /// The standard output of the warden and so of every job: a file with no name.
    output: File,
}

impl Executor {
    /// `helper` is the `pots-judge` program. `jobs` defaults to one for each core.
    pub fn new(helper: PathBuf, jobs: Option<NonZero<u16>>) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = jobs.map_or(cores, |jobs| jobs.get().into());
        let (pool, crowding) =
            (ThreadPoolBuilder::new().num_threads(jobs).build()?, jobs.div_ceil(cores) as u32);
        let mut signals = Signals::new(os::stop_signals())?;
        let scratch = tempfile::Builder::new().prefix("pots-judge-").tempdir();
        let scratch = path::absolute(scratch.context("cannot make a scratch folder")?.keep())?;
        let executor =
            Self { helper, scratch: scratch.clone(), pool, crowding, wardens: Arc::default() };
        let wardens = Arc::clone(&executor.wardens);
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // Held to the end, so that no worker reports a run that this cut short.
                let mut wardens = lock(&wardens);
                wardens.shutdown(&scratch);
                let _ = emulate_default_handler(signal);
            }
        })?;
        Ok(executor)
    }

    /// A job that reads no input and runs in the current directory.
    pub(crate) fn job(&self, command: Vec<OsString>, limits: Limits) -> Job {
        // Only a backstop for a program that sleeps: a busy one meets its CPU limit first.
        let wall_limit = (limits.time * 2 + Duration::from_secs(1)) * self.crowding;
        Job {
            command,
            folder: None,
            stdin: "/dev/null".into(),
            merge_stderr: false,
            limits,
            wall_limit,
        }
    }

    /// Does `work` in parallel, and gives the results to `take` in order until it breaks.
    pub(crate) fn map_in_order<T: Send, R: Send, B>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        take: impl FnMut(R) -> ControlFlow<B>,
    ) -> Option<B> {
        parallel::map_in_order(&self.pool, items, work, take)
    }

    /// Runs a job, and lends its output to `inspect`.
    pub(crate) fn run<T>(
        &self,
        job: &Job,
        inspect: impl FnOnce(Run, &File) -> Result<T>,
    ) -> Result<T> {
        let mut warden = lock(&self.wardens).acquire(self).context("cannot start a warden")?;
        let reply = warden.ask(job);
        drop(lock(&self.wardens));
        let inspected = match reply.context("lost the process that was watching the solution")? {
            Ok(run) => inspect(run, &warden.output),
            Err(message) => Err(anyhow!(message)),
        };
        lock(&self.wardens).idle.push(warden);
        inspected
    }
}

impl Drop for Executor {
    fn drop(&mut self) {
        lock(&self.wardens).shutdown(&self.scratch);
    }
}

impl WardenPool {
    fn acquire(&mut self, executor: &Executor) -> Result<Warden> {
        if let Some(warden) = self.idle.pop() {
            return Ok(warden);
        }
        let (ours, theirs) = UnixStream::pair()?;
        let output = tempfile::tempfile_in(&executor.scratch)?;
        let socket = BufReader::new(ours.try_clone()?);
        let mut command = Command::new(&executor.helper);
        command.arg(WARDEN_COMMAND).stdin(OwnedFd::from(theirs)).stdout(output.try_clone()?);
        let child =
            command.process_group(0).spawn().with_context(|| display_path(&executor.helper))?;
        self.started.push((child, ours));
        Ok(Warden { socket, output })
    }

    /// Errors are ignored: each means that the thing is gone already, or cannot be helped.
    fn shutdown(&mut self, scratch: &Path) {
        for (_, socket) in &self.started {
            let _ = socket.shutdown(Shutdown::Both);
        }
        for (mut child, _) in self.started.drain(..) {
            let _ = child.wait();
        }
        // A worker may add a file while the folder is being emptied.
        for _ in 0..10 {
            if fs::remove_dir_all(scratch).is_ok() || !scratch.exists() {
                break;
            }
        }
    }
}

impl Warden {
    fn ask(&mut self, job: &Job) -> io::Result<Result<Run, String>> {
        self.output.set_len(0)?;
        self.output.rewind()?;
        send(self.socket.get_ref(), job)?;
        let reply = receive(&mut self.socket)?;
        self.output.rewind()?;
        Ok(reply)
    }
}

fn lock(wardens: &Mutex<WardenPool>) -> MutexGuard<'_, WardenPool> {
    wardens.lock().unwrap_or_else(PoisonError::into_inner)
}
