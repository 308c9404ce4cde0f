//! The messages between the judge and a warden: after a [`Role`], each [`Job`] that goes out
//! brings back a [`Run`].
//!
//! Each is one line of JSON. Paths are `OsString`s, because serde refuses a `PathBuf` that is not
//! UTF-8.

use std::ffi::OsString;
use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use signal_hook::low_level::signal_name;

use crate::limits::{Limits, MAX_FILES, MAX_THREADS, show_size};
use crate::trouble::Trouble;

/// The `PATH` of a confined job.
pub const SEARCH_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Room to pass two open files with a message: a job's standard input and output.
const ATTACHMENT_BYTES: usize = rustix::cmsg_space!(ScmRights(2));

/// A command, and the conditions under which it runs.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<OsString>,
    /// The job's own folder, where it runs and keeps temporary files. Without one, it runs in the
    /// current directory.
    pub folder: Option<OsString>,
    /// Variables to add to the environment.
    pub environment: Vec<(String, OsString)>,
    /// A job that is confined must have a `folder`.
    pub confinement: Option<Confinement>,
    /// Whether standard error goes to the output file too.
    pub merge_stderr: bool,
    /// How many bytes to keep from the end of standard error.
    pub stderr_kept: usize,
    pub limits: Limits,
    /// How long it may spend asleep. Waiting for a free core does not count.
    pub sleep_limit: Duration,
    /// How often its use of memory, time and files is looked at.
    pub sample_every: Duration,
    /// If it runs out of time, it gets this signal and a moment to print where it was.
    pub trace_signal: Option<i32>,
}

/// What a confined job may do besides using its own folder.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Confinement {
    /// The files and folders that it may read and execute.
    pub readable: Vec<OsString>,
    /// The paths that it must not see. They decide which warden it gets, so they are not sent.
    #[serde(skip)]
    pub covered: Arc<[OsString]>,
    pub processes: Processes,
}

/// Whether a confined job may start processes, as a compiler must.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processes {
    #[default]
    Forbidden,
    Allowed,
}

/// The first message to a warden, which says what jobs it is for.
#[derive(Serialize, Deserialize)]
pub enum Role {
    Unconfined,
    Confined { covered: Vec<OsString> },
}

/// A warden's answer to any message.
pub type Reply<T> = Result<T, Trouble>;

/// What happened to a job.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub cpu: Duration,
    /// How long it was neither running nor waiting for a core.
    pub asleep: Duration,
    pub memory_kib: u64,
    /// The end of standard error.
    pub stderr: Vec<u8>,
    /// The name of a file that the job left in its own folder, if it left any.
    pub file_written: Option<OsString>,
    /// Whether the scratch folder's disk was full at some moment when the job was looked at.
    pub saw_full_disk: bool,
}

/// How a job ended. A broken limit hides the signal that enforced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OverTime,
    OverSleep,
    OverMemory,
    OverOutput,
    OverFolderSize,
    OverFileCount,
    /// It kept a deleted file where its size cannot be found.
    HidFile,
    OverThreads,
}

impl Job {
    /// An unconfined job that runs in the current directory.
    pub fn new(command: Vec<OsString>, limits: Limits) -> Self {
        Self {
            command,
            folder: None,
            environment: Vec::new(),
            confinement: None,
            merge_stderr: false,
            stderr_kept: 2048,
            limits,
            sleep_limit: limits.sleep(),
            sample_every: Duration::from_millis(10),
            trace_signal: None,
        }
    }

    pub(crate) fn processes(&self) -> Processes {
        self.confinement.as_ref().map_or(Processes::Allowed, |confinement| confinement.processes)
    }
}

impl Ending {
    pub fn broke_a_limit(self) -> bool {
        !matches!(self, Self::Exited(_) | Self::Signalled(_))
    }

    pub fn is_out_of_time(self) -> bool {
        matches!(self, Self::OverTime | Self::OverSleep)
    }

    pub fn describe(self, job: &Job) -> String {
        let (memory, output) = (show_size(job.limits.memory), show_size(job.limits.output));
        match self {
            Self::Exited(code) => format!("exit code {code}"),
            Self::Signalled(signal) => {
                format!("killed by signal {signal} ({})", signal_name(signal).unwrap_or("unnamed"))
            }
            Self::OverTime => format!("used more than {:?} of CPU time", job.limits.time),
            Self::OverSleep => format!("still running after {:?}, mostly idle", job.sleep_limit),
            Self::OverMemory => format!("needed more than {memory} of memory, stack included"),
            Self::OverOutput => format!("wrote more than {output}"),
            Self::OverFolderSize => format!("wrote more than {output} to files"),
            Self::OverFileCount => {
                format!("made more than {MAX_FILES} files, or nested them too deep")
            }
            Self::HidFile => {
                "kept a deleted file only as a memory map, which hides its size".to_owned()
            }
            Self::OverThreads => format!("had more than {MAX_THREADS} threads at once"),
        }
    }
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    files: &[BorrowedFd],
) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut sent = 0;
    if !files.is_empty() {
        let mut space = [MaybeUninit::uninit(); ATTACHMENT_BYTES];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(files));
        let text = [IoSlice::new(&line)];
        sent = retry_on_intr(|| sendmsg(socket, &text, &mut attached, SendFlags::empty()))?;
    }
    socket.write_all(&line[sent..])
}

/// The two sides take turns, so nothing ever follows the line that this reads.
pub fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let (mut line, mut files) = (Vec::new(), Vec::new());
    while !line.ends_with(b"\n") {
        let (mut buffer, mut space) = ([0; 8192], [MaybeUninit::uninit(); ATTACHMENT_BYTES]);
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(socket, &mut [IoSliceMut::new(&mut buffer)], &mut attached, RecvFlags::empty())
        })?;
        if received.bytes == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        line.extend_from_slice(&buffer[..received.bytes]);
        if let Some(RecvAncillaryMessage::ScmRights(passed)) = attached.drain().next() {
            files.extend(passed);
        }
    }
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
    Ok((serde_json::from_slice(&line)?, files))
}
