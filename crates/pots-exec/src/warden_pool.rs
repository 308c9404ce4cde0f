//! The judge's side of its wardens: starting them, reusing them and stopping them.

use std::ffi::OsString;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use anyhow::Result;

use crate::protocol::{Job, Reply, Role, receive, send};

/// The hidden command that makes `pots-judge` a warden.
pub const WARDEN_COMMAND: &str = "warden";

#[derive(Default)]
pub struct WardenPool {
    idle: Vec<Warden>,
    /// Every warden, busy or idle, with a second handle on its socket.
    started: Vec<(Child, UnixStream)>,
}

pub struct Warden {
    pub socket: UnixStream,
    /// It serves only confined jobs that cover these paths or, if this is `None`, unconfined ones.
    covered: Option<Arc<[OsString]>>,
}

impl WardenPool {
    /// An idle warden of the right kind, or else a new one.
    pub fn acquire(&mut self, own_program: &Path, job: &Job) -> Result<Warden> {
        let covered = job.confinement.as_ref().map(|confinement| Arc::clone(&confinement.covered));
        if let Some(index) = self.idle.iter().position(|idle| idle.covered == covered) {
            return Ok(self.idle.swap_remove(index));
        }
        let socket = match &covered {
            None => self.start(own_program, &Role::Unconfined)?,
            // Many systems allow no namespace. There the paths are only unreadable.
            Some(paths) => self
                .start(own_program, &Role::Confined { covered: paths.to_vec() })
                .or_else(|_| self.start(own_program, &Role::Confined { covered: Vec::new() }))?,
        };
        Ok(Warden { socket, covered })
    }

    fn start(&mut self, own_program: &Path, role: &Role) -> Result<UnixStream> {
        let (socket, theirs) = UnixStream::pair()?;
        let second_handle = socket.try_clone()?;
        let child = Command::new(own_program)
            .arg(WARDEN_COMMAND)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // In a group of its own, so that Ctrl-C at the terminal reaches only the judge.
            .process_group(0)
            .spawn()?;
        self.started.push((child, second_handle));
        send(&socket, role, &[])?;
        receive::<Reply<()>>(&socket)?.0?;
        Ok(socket)
    }

    pub fn release(&mut self, warden: Warden) {
        self.idle.push(warden);
    }

    /// Returns once every warden has killed its job and exited. Errors are ignored, since each
    /// means that the warden is gone already.
    pub fn shutdown(&mut self) {
        self.idle.clear();
        for (_, socket) in &self.started {
            let _ = socket.shutdown(Shutdown::Both);
        }
        for (mut child, _) in self.started.drain(..) {
            let _ = child.wait();
        }
    }
}
