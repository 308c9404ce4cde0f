//! `cargo xtask ci`

use crate::judge::judge;
use crate::process::{Outcome, cargo, run};

pub fn ci() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo("test --locked --workspace"))?;
    run(cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    judge(&[])?;
    if cfg!(target_os = "linux") {
        // The README's commands must also pass on a system that cannot confine anything.
        for args in ["test --workspace", "xtask judge"] {
            let inner = cargo(args);
            let mut outer = cargo("run --quiet --package xtask --example without_landlock --");
            run(outer.arg(inner.get_program()).args(inner.get_args()))?;
        }
    }
    Ok(())
}
