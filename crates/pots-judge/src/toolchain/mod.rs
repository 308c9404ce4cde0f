//! From a source file to a program that can run. This folder knows nothing of suites or verdicts.

mod attempt;
mod build;
mod family;
mod helpers;
mod installation;
mod languages;
mod program;
mod solution;
mod source;

pub use build::Builder;
pub(crate) use family::Family;
pub use languages::Languages;
pub use program::{Program, SOLVER_COMMAND};
pub use solution::{BuildError, Solution};
pub(crate) use source::MAX_SOURCE_BYTES;
pub use source::{Project, Source};
