//! From a source file to a program that can run. This folder knows nothing of suites or verdicts.

mod build;
mod java;
mod language;
mod program;

pub use build::{SOLVER_COMMAND, Solution, prepare};
pub(crate) use language::{NOT_SOURCE, languages_of};
pub use program::{BuildError, Program};
