//! The messages between the judge and a warden.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use signal_hook::low_level::signal_name;

use super::limits::{Limits, show_size};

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

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

pub fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if socket.read_line(&mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}

impl Run {
    /// Why the run failed whatever it printed, or `None` if it exited with code 0.
    pub fn failure(&self, job: &Job) -> Option<String> {
        let Limits { time, memory, output, .. } = job.limits;
        Some(match self.ending {
            Ending::Exited(0) => return None,
            Ending::Exited(code) => format!("exit code {code}"),
            Ending::Signalled(signal) => {
                format!("killed by signal {signal} ({})", signal_name(signal).unwrap_or("unnamed"))
            }
            Ending::OverTime => format!("used more than {time:?} of CPU time"),
            Ending::OverWallTime => {
                format!("still running after {:?}, mostly idle", job.wall_limit)
            }
            Ending::OverMemory => {
                format!("needed more than {} of memory, stack included", show_size(memory))
            }
            Ending::OverOutput => format!("wrote more than {}", show_size(output)),
        })
    }
}
