//! What is judged: a program, or the reason why there is none.

use pots_exec::Trouble;

use super::languages::Dialect;
use super::program::Program;
use super::source::Source;

/// A command, or a source file after its build.
pub struct Submission {
    pub program: Result<Program, BuildError>,
    /// How it was built, if it was.
    pub(crate) recipe: Option<Recipe>,
}

/// Why there is no program to run. The text is escaped.
pub enum BuildError {
    /// The source does not compile.
    Source(String),
    /// The source or its compiler broke a limit.
    OverLimit(String),
    /// The compiler is missing or broken, or a file cannot be read.
    Toolchain(Trouble),
}

/// The choices that one build made, so that it can be repeated.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub(super) entry: Source,
    /// An index into the table of languages.
    pub(super) language: usize,
    /// `None` is the compiler's default.
    pub(super) dialect: Option<Dialect>,
}

impl From<Program> for Submission {
    fn from(program: Program) -> Self {
        Self { program: Ok(program), recipe: None }
    }
}
