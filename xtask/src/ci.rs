//! `cargo xtask ci`

use crate::judge::judge;
use crate::process::{Outcome, cargo, run};

pub fn ci() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo("test --locked --workspace"))?;
    run(cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    judge(&[])
}
