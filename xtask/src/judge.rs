//! `cargo xtask judge`

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{Outcome, Profile, build_programs, run};

/// Judges `pots solve`, once the arithmetic and both searches have been found to agree.
pub fn judge(args: &[OsString]) -> Outcome {
    let programs = build_programs(Profile::Dev)?;
    let mut judge = Command::new(programs.join("pots-judge"));
    judge.arg("run").arg("--default-path").arg(in_checkout("fixtures")).args(args);
    if !args.iter().any(replaces_our_solver) {
        judge.arg("--cross-check").arg("--default-snapshots").arg(in_checkout("xtask/snapshots"));
        judge.arg("--").arg(programs.join("pots")).args(["solve", "--format", "{format}"]);
    }
    run(&mut judge)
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
