//! From a source file to a program that can run. This folder knows nothing of suites or verdicts.
//!
//! A program is its entry file with all of its author's code beside it, and the language's own
//! tools take what they need. The files are listed in layers, and each uses only those before it.

// Facts about each language.
mod family;

mod command;
mod source;
mod support;

mod languages;

// Where things are.
mod copies;
mod installation;
mod project;

mod build_folder;

// One run of a compiler.
mod compiler;

// One dialect, with more and more of the author's files.
mod objects;

mod attempt;

// The result.
mod program;

mod submission;

// One build; what all authors share; and one dialect after another.
mod workspace;

mod toolchains;

mod build;

pub use build::Builder;
pub(crate) use family::Family;
pub use languages::Languages;
pub(crate) use program::BuildFacts;
pub use program::{Program, SOLVER_COMMAND};
pub(crate) use project::Project;
pub(crate) use source::{MAX_SOURCE_BYTES, Source};
pub(crate) use submission::Recipe;
pub use submission::{BuildError, Submission};
pub use toolchains::Toolchains;
