//! Starts a process that runs some code of ours before it executes its program.
//!
//! The standard library can do that only with `fork`, whose copying of the warden's memory map adds
//! half to the cost of a small run. Here the child borrows the warden's memory instead, as it does
//! under `posix_spawn`, and the warden waits until the child has executed or failed.

#![expect(unsafe_code)]

use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_int, c_void};
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{io, ptr};

use anyhow::{Context, Result};
use rustix::process::{Pid, WaitOptions, chdir, setpgid, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

const CHILD_STACK_BYTES: usize = 256 * 1024;

/// The child leads a new process group. The caller must be the only thread of its process.
pub fn spawn<'a>(
    command: &[OsString],
    environment: impl Iterator<Item = (&'a str, &'a OsStr)>,
    folder: &Path,
    [stdin, stdout, stderr]: [BorrowedFd; 3],
    before_exec: &dyn Fn() -> Result<()>,
) -> Result<Pid> {
    let arguments =
        command.iter().map(|word| CString::new(word.as_bytes())).collect::<Result<Vec<_>, _>>()?;
    let variables = environment
        .map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let [argv, envp] = [&arguments, &variables].map(|strings| {
        strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect::<Vec<_>>()
    });

    let set_up_and_execute = || -> Result<Infallible> {
        setpgid(None, None)?;
        dup2_stdin(stdin).and(dup2_stdout(stdout)).and(dup2_stderr(stderr))?;
        chdir(folder)?;
        before_exec()?;
        // SAFETY: both arrays end in a null pointer, and their strings outlive the call. Rust
        // ignores SIGPIPE, which the program would inherit.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execve(argv[0], argv.as_ptr(), envp.as_ptr());
        }
        Err(io::Error::last_os_error().into())
    };
    let mut failure = None;
    let pid = run_in_child(&mut || failure = set_up_and_execute().err())?;
    let Some(error) = failure else { return Ok(pid) };
    waitpid(Some(pid), WaitOptions::empty())?;
    Err(error)
}

/// Returns once `work` has executed a program or returned, in which case the child exits.
fn run_in_child(mut work: &mut dyn FnMut()) -> Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: this is the pointer that is passed below, and the parent is still waiting there.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        1
    }
    // The elements are as wide as a stack must be aligned.
    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK_BYTES / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has a stack of its own, and the only other thread that can reach this memory
    // is suspended while the child uses it. So the child may even allocate.
    let pid = unsafe { libc::clone(enter, top.cast(), flags, (&raw mut work).cast()) };
    Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error).context("cannot make a process")
}
