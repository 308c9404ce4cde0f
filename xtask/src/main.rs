//! `cargo xtask`: the jobs that cargo does not do by itself. Each task has a module of its name.

mod bench;
mod ci;
mod judge;
mod process;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask TASK

  judge [ARGS]  Judge the real `pots` on fixtures/, with snapshots; ARGS go to `pots-judge run`
  bench [ARGS]  Measure speed and memory against the baselines; see `bench --help`
  ci            Run what CI runs";

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let outcome = match args.split_first() {
        Some((task, rest)) if task == "judge" => judge::judge(rest),
        Some((task, rest)) if task == "bench" => bench::bench(rest),
        Some((task, [])) if task == "ci" => ci::ci(),
        _ => {
            eprintln!("{USAGE}");
            Err(2)
        }
    };
    ExitCode::from(outcome.err().unwrap_or(0))
}
