//! `cargo xtask`: the jobs that cargo does not do by itself.

mod judge;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK

  judge [ARGS]  Judge the real `pots` on fixtures/, with snapshots; ARGS go to `pots-judge run`
  bench [ARGS]  Measure speed and memory against the baselines; see `bench --help`
  ci            Run what CI runs";

/// A failed task's exit code. Whatever failed has already said why.
type Task = Result<(), u8>;

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let outcome = match args.split_first() {
        Some((task, rest)) if task == "judge" => judge::judge(rest),
        Some((task, rest)) if task == "bench" => bench(rest),
        Some((task, [])) if task == "ci" => ci(),
        _ => {
            eprintln!("{USAGE}");
            Err(2)
        }
    };
    ExitCode::from(outcome.err().unwrap_or(0))
}

fn ci() -> Task {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo("test --locked --workspace"))?;
    run(cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    judge::judge(&[])
}

fn bench(args: &[OsString]) -> Task {
    let programs = build_programs()?;
    run(&mut cargo("build --release --package xtask --features bench --bin bench --bin baseline"))?;
    run(Command::new(programs.join("bench")).args(args))
}

/// Builds both programs in release mode, and returns their folder.
fn build_programs() -> Result<PathBuf, u8> {
    run(&mut cargo("build --release --package pots-cli --package pots-judge"))?;
    // This program is `debug/xtask` in the target folder, wherever cargo was told to put that.
    let this = env::current_exe().expect("a running program has a path");
    Ok(this.ancestors().nth(2).expect("cargo builds two folders deep").join("release"))
}

fn root() -> PathBuf {
    // Asked at run time, since the checkout may have moved since this was built.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().expect("xtask is inside the workspace").to_owned()
}

fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split(' '));
    command
}

fn run(command: &mut Command) -> Task {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(status.code().map_or(2, |code| code as u8)),
        Err(error) => {
            eprintln!("error: cannot start {}: {error}", command.get_program().display());
            Err(2)
        }
    }
}
