//! From a source file to a program that can run. This folder knows nothing of suites or verdicts.
//!
//! A program is its entry file with all of its author's code beside it, and the language's own
//! tools take what they need. `build` tries one dialect after another, `attempt` tries one of them
//! with more and more of the author's files, and `compiler` runs the compiler.

mod attempt;
mod build;
mod build_folder;
mod command;
mod compiler;
mod family;
mod installation;
mod languages;
mod objects;
mod program;
mod project;
mod source;
mod submission;
mod support;

pub use build::Builder;
pub(crate) use family::Family;
pub use languages::Languages;
pub use program::{Program, SOLVER_COMMAND};
pub use project::Project;
pub(crate) use source::MAX_SOURCE_BYTES;
pub use source::Source;
pub use submission::{BuildError, Recipe, Submission};
