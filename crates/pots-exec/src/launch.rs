//! Starts a job's main process.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use crate::protocol::Job;
use crate::sandbox;

/// Returns the id of the process, which is also the id of its process group.
pub fn launch(job: &Job, stdin: OwnedFd, stdout: &File, stderr: OwnedFd) -> Result<Pid> {
    // The warden sets these on itself and the child inherits them, which spares an unconfined job
    // a slow fork. One byte over the output limit must get through, to show that it was broken.
    let most_output = job.limits.output.saturating_add(1);
    for (resource, wanted) in
        [(Resource::Stack, job.limits.stack), (Resource::Fsize, most_output), (Resource::Core, 0)]
    {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(i64::MAX as u64)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }

    let (program, arguments) = job.command.split_first().context("the command is empty")?;
    let stderr = if job.merge_stderr { stdout.try_clone()?.into() } else { stderr };
    let mut command = Command::new(program);
    command.args(arguments).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr);
    command.process_group(0);
    if let Some(confinement) = &job.confinement {
        sandbox::confine(&mut command, job, confinement)?;
    }
    if let Some(folder) = &job.folder {
        command.current_dir(folder).env("TMPDIR", folder);
    }
    command.envs(job.environment.iter().cloned());
    let child = command
        .spawn()
        .with_context(|| format!("cannot start `{}`", program.to_string_lossy().escape_debug()))?;
    Ok(Pid::from_child(&child))
}
