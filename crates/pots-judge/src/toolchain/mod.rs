//! From a source file to a program that can run. This folder knows nothing of suites or verdicts.

mod attempt;
mod build;
mod copies;
mod family;
mod helpers;
mod installation;
mod languages;
mod program;
mod source;
mod submission;

pub use build::Builder;
pub(crate) use family::Family;
pub use languages::Languages;
pub use program::{Program, SOLVER_COMMAND};
pub(crate) use source::MAX_SOURCE_BYTES;
pub use source::{Project, Source};
pub use submission::{BuildError, Submission};
