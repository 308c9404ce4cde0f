//! `cargo xtask bench`. The measuring is done by `bin/bench`, which needs a release build.

use std::ffi::OsString;
use std::process::Command;

use crate::process::{Outcome, Profile, build_programs, cargo, run};

pub fn bench(args: &[OsString]) -> Outcome {
    let programs = build_programs(Profile::Release)?;
    run(&mut cargo("build --release --package xtask --features bench --bin bench --bin baseline"))?;
    run(Command::new(programs.join("bench")).args(args))
}
