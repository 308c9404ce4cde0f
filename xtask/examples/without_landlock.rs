//! Runs a command as if the kernel had no Landlock: `without_landlock COMMAND ARG...`.

#[cfg(target_os = "linux")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::env;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, processor)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;

    let mut words = env::args_os().skip(1);
    let program = words.next().ok_or("usage: without_landlock COMMAND ARG...")?;
    Err(Command::new(program).args(words).exec().into())
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("only Linux has Landlock")
}
