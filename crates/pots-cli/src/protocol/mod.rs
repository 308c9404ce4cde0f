//! The two conventions by which other judges call a checker or a validator.
//!
//! This module knows their arguments, exit codes and reports, and nothing of the puzzle.

mod arguments;
mod report;

pub use arguments::{TestlibLabels, adapt_arguments};
pub use report::{Outcome, Report};

pub const ICPC_ACCEPTED: u8 = 42;
pub const ICPC_REJECTED: u8 = 43;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// testlib.h, Polygon and `oj test --judge-command`
    Testlib,
    /// The ICPC problem package format: DOMjudge, BAPCtools, problemtools
    Icpc,
}
