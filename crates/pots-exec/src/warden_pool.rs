//! The judge's side of its wardens: starting them, reusing them and stopping them.

use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::Result;

/// The hidden command that makes `pots-judge` a warden. It takes `true` if its jobs are confined.
pub const WARDEN_COMMAND: &str = "warden";

#[derive(Default)]
pub struct WardenPool {
    idle: Vec<Warden>,
    /// Every warden, busy or idle, with a second handle on its socket.
    started: Vec<(Child, UnixStream)>,
}

pub struct Warden {
    pub socket: UnixStream,
    /// A warden serves only confined jobs or only unconfined ones.
    is_confined: bool,
}

impl WardenPool {
    /// An idle warden of the right kind, or else a new one.
    pub fn acquire(&mut self, own_program: &Path, is_confined: bool) -> Result<Warden> {
        if let Some(index) = self.idle.iter().position(|idle| idle.is_confined == is_confined) {
            return Ok(self.idle.swap_remove(index));
        }
        let (socket, theirs) = UnixStream::pair()?;
        let second_handle = socket.try_clone()?;
        let mut command = Command::new(own_program);
        command.args([WARDEN_COMMAND, &is_confined.to_string()]);
        // In a group of its own, so that Ctrl-C at the terminal reaches only the judge.
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).process_group(0);
        let child = command.spawn()?;
        self.started.push((child, second_handle));
        Ok(Warden { socket, is_confined })
    }

    pub fn release(&mut self, warden: Warden) {
        self.idle.push(warden);
    }

    /// Returns once every warden has killed its job and exited. Errors are ignored, since each
    /// means that the warden is gone already.
    pub fn shutdown(&mut self) {
        for (_, socket) in &self.started {
            let _ = socket.shutdown(Shutdown::Both);
        }
        for (mut child, _) in self.started.drain(..) {
            let _ = child.wait();
        }
    }
}
