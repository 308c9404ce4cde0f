//! Runs cargo and other programs on behalf of a task.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// The error is an exit code. Whatever failed has already said why.
pub type Outcome<T = ()> = Result<T, u8>;

#[derive(Clone, Copy)]
pub enum Profile {
    /// Quick to build after an edit.
    Dev,
    Release,
}

/// Builds both programs, and returns their folder.
pub fn build_programs(profile: Profile) -> Outcome<PathBuf> {
    let (name, folder) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    run(cargo("build --package pots-cli --package pots-judge --profile").arg(name))?;
    // This program is `debug/xtask` in the target folder, wherever cargo was told to put that.
    let this = env::current_exe().expect("a running program has a path");
    Ok(this.ancestors().nth(2).expect("cargo builds two folders deep").join(folder))
}

pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split(' '));
    command
}

pub fn run(command: &mut Command) -> Outcome {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(status.code().map_or(2, |code| code as u8)),
        Err(error) => {
            eprintln!("error: cannot start {}: {error}", command.get_program().display());
            Err(2)
        }
    }
}
