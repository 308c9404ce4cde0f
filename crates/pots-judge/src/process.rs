//! One run under limits.
//!
//! The judge does not start solutions itself. Each worker has a *warden*, a small copy of the
//! judge's own program, and sends it jobs over a socket. That buys four things:
//!
//! - The warden sets limits on itself, so a solution inherits them with no race and no fork.
//! - A child's peak memory starts from its parent's, and the warden stays small.
//! - Orphans come to the warden, which knows that they belong to its one job.
//! - However the judge dies, the socket closes and the warden kills its job.

mod os;
mod tree;
mod warden;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
pub use warden::serve_as_warden;

use crate::settings::Limits;
use crate::shown;

/// The argument with which a [`Judge`](crate::Judge) starts its helper, which must then call
/// [`serve_as_warden`].
pub const WARDEN_COMMAND: &str = "warden";

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub command: Vec<OsString>,
    /// Where to run and keep temporary files, if not where the user is.
    pub folder: Option<OsString>,
    pub stdin: OsString,
    /// Send standard error to the output file too.
    pub merge_stderr: bool,
    pub limits: Limits,
    pub wall_limit: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory_kib: u64,
    /// The end of standard error.
    pub stderr: Vec<u8>,
}

/// A broken limit hides the exit that enforcing it caused.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exited(i32),
    Signalled(i32),
    OverTime,
    OverWallTime,
    OverMemory,
    OverOutput,
}

/// Owns the wardens and the scratch folder, and leaves neither behind, even on Ctrl-C.
pub(crate) struct Runner {
    pub helper: PathBuf,
    pub scratch: PathBuf,
    crew: Arc<Mutex<Crew>>,
}

#[derive(Default)]
struct Crew {
    idle: Vec<Warden>,
    started: Vec<(Child, UnixStream)>,
}

struct Warden {
    socket: BufReader<UnixStream>,
    /// The standard output of the warden and so of every job: a file with no name.
    output: File,
}

impl Runner {
    pub fn new(helper: PathBuf) -> Result<Self> {
        let mut signals = Signals::new(os::stop_signals())?;
        let scratch = tempfile::Builder::new().prefix("pots-judge-").tempdir();
        let scratch = path::absolute(scratch.context("cannot make a scratch folder")?.keep())?;
        let runner = Self { helper, scratch: scratch.clone(), crew: Arc::default() };
        let crew = Arc::clone(&runner.crew);
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // Held to the end, so that no worker reports a run that this cut short.
                let mut crew = lock(&crew);
                crew.dismiss(&scratch);
                let _ = emulate_default_handler(signal);
            }
        })?;
        Ok(runner)
    }

    /// Runs a job, and lends its output to `inspect`.
    pub fn run<T>(&self, job: &Job, inspect: impl FnOnce(Run, &File) -> Result<T>) -> Result<T> {
        let mut warden = lock(&self.crew).hire(self).context("cannot start a warden")?;
        let reply = warden.ask(job);
        drop(lock(&self.crew));
        let inspected = match reply.context("lost the process that was watching the solution")? {
            Ok(run) => inspect(run, &warden.output),
            Err(message) => Err(anyhow!(message)),
        };
        lock(&self.crew).idle.push(warden);
        inspected
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        lock(&self.crew).dismiss(&self.scratch);
    }
}

impl Crew {
    fn hire(&mut self, runner: &Runner) -> Result<Warden> {
        if let Some(warden) = self.idle.pop() {
            return Ok(warden);
        }
        let (ours, theirs) = UnixStream::pair()?;
        let output = tempfile::tempfile_in(&runner.scratch)?;
        let socket = BufReader::new(ours.try_clone()?);
        let mut command = Command::new(&runner.helper);
        command.arg(WARDEN_COMMAND).stdin(OwnedFd::from(theirs)).stdout(output.try_clone()?);
        let child = command.process_group(0).spawn().with_context(|| shown(&runner.helper))?;
        self.started.push((child, ours));
        Ok(Warden { socket, output })
    }

    /// Errors are ignored: each means that the thing is gone already, or cannot be helped.
    fn dismiss(&mut self, scratch: &Path) {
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

fn lock(crew: &Mutex<Crew>) -> MutexGuard<'_, Crew> {
    crew.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if socket.read_line(&mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}
