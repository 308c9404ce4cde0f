//! What is judged: a program, or the reason why there is none.

use super::attempt::Attempt;
use super::program::Program;
use pots_exec::Executor;

/// A command, or a source file after its build.
pub struct Submission<'a> {
    /// What to run.
    pub program: Result<Program, BuildError>,
    /// The build that succeeded, so that it can be repeated.
    pub(super) attempt: Option<Attempt<'a>>,
}

/// Why there is no program to run. The text is escaped.
pub enum BuildError {
    /// The source does not compile.
    Source(String),
    /// The compiler is missing or broken, or a file cannot be read.
    Toolchain(String),
}

impl Submission<'_> {
    /// Builds it again, with the checks and warnings that show where it goes wrong. `None` for a
    /// command, or if the compiler lacks those checks.
    pub(crate) fn rebuild_for_diagnosis(&self, executor: &Executor) -> Option<Program> {
        let attempt = Attempt {
            is_for_diagnosis: true,
            is_static: false,
            precompiled: None,
            ..self.attempt.clone()?
        };
        attempt.run(executor).ok()?.ok()
    }

    /// Whether that build has checks which can catch a mistake that does not crash.
    pub(crate) fn has_debug_build(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| !attempt.language.debug_build.is_empty())
    }
}

impl From<Program> for Submission<'_> {
    fn from(program: Program) -> Self {
        Self { program: Ok(program), attempt: None }
    }
}
