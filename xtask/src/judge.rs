//! `cargo xtask judge`

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{Outcome, Profile, build_programs, run};

/// The exit code of `pots-judge` when a solution fails or a snapshot differs.
const FAILED: u8 = 1;

/// Judges `pots solve` once for each engine, against the same snapshots.
pub fn judge(args: &[OsString]) -> Outcome {
    let programs = build_programs(Profile::Dev)?;
    let judge = || {
        let mut judge = Command::new(programs.join("pots-judge"));
        judge.arg("run").arg("--default-path").arg(in_checkout("fixtures")).args(args);
        judge
    };
    if args.iter().any(replaces_our_solver) {
        return run(&mut judge());
    }
    let judge_engine = |engine: &str, options: &[&str]| {
        eprintln!("pots solve --engine {engine}");
        let mut judge = judge();
        judge.arg("--default-snapshots").arg(in_checkout("xtask/snapshots")).args(options);
        judge.arg("--").arg(programs.join("pots"));
        run(judge.args(["solve", "--format", "{format}", "--engine", engine]))
    };
    judge_engine("auto", &[])?;

    // One suite is too large for the BFS. From inside its folder, its name is `.`.
    let huge = format!("{}/", in_checkout("fixtures/huge").display());
    let excluded = ["fixtures/huge/", "../huge/", &huge].map(|name| ["--exclude", name]);
    let outcome = judge_engine("bfs", &[&["--recheck"], excluded.as_flattened()].concat());
    if outcome == Err(FAILED) {
        eprintln!(
            "error: the engines disagree: `auto` passed, and `bfs` did not. They must print the \
             same answers, so fix the solver; accepting snapshots cannot help."
        );
    }
    outcome
}

/// Whether this argument brings a solution of the user's own, or asks only for help.
fn replaces_our_solver(arg: &OsString) -> bool {
    let arg = arg.to_string_lossy();
    matches!(arg.split('=').next(), Some("--" | "--source" | "--help" | "-h"))
}

/// A path in the checkout. It is relative if it lies under the current folder, to keep reports short.
fn in_checkout(path: &str) -> PathBuf {
    // Asked at run time, since the checkout may have moved since this was built.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let path = Path::new(&xtask).with_file_name(path);
    match path.strip_prefix(env::current_dir().unwrap_or_default()) {
        Ok(relative) if relative == Path::new("") => ".".into(),
        Ok(relative) => relative.into(),
        Err(_) => path,
    }
}
