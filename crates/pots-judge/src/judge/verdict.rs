//! Results, as plain data. All text in them is already escaped.

use std::fmt;
use std::time::Duration;

use super::excerpt::Excerpt;
use crate::toolchain::BuildError;

/// What became of a solution on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `PE`
    Unreadable,
    /// `TLE`
    TimeLimit,
    /// `MLE`
    MemoryLimit,
    /// `OLE`
    OutputLimit,
    /// `RE`
    RuntimeError,
    /// `CE`
    CompileError,
    /// `JE`: the fault of the fixture or the judge, and never of the solution.
    JudgeError,
}

impl Verdict {
    /// The abbreviation that judges use.
    pub fn code(self) -> &'static str {
        self.code_and_description().0
    }

    /// What the abbreviation stands for.
    pub fn description(self) -> &'static str {
        self.code_and_description().1
    }

    fn code_and_description(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::Unreadable => ("PE", "unreadable answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
            Self::JudgeError => ("JE", "judge error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A verdict, its cause and its cost.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The verdict.
    pub verdict: Verdict,
    /// Its cause, on one or more lines. For `AC`, empty or a remark.
    pub message: String,
    /// The CPU time of all the solution's processes.
    pub cpu: Duration,
    /// Their peak resident memory.
    pub memory_kib: u64,
    /// What went in and came out, if the solution ran and it is wanted.
    pub evidence: Option<Box<Evidence>>,
}

/// What a reader needs to see for themselves.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The input.
    pub input: Excerpt,
    /// The solution's output.
    pub output: Excerpt,
    /// Under `exact`, the lines around the first difference; otherwise empty.
    pub diff: String,
}

impl Outcome {
    /// The outcome of a solution that never ran.
    pub(crate) fn unrun(verdict: Verdict, message: String) -> Self {
        Self { verdict, message, cpu: Duration::ZERO, memory_kib: 0, evidence: None }
    }

    /// Whether the verdict is `AC`.
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Whatever goes wrong in the judge is a `JE`.
impl From<anyhow::Error> for Outcome {
    fn from(error: anyhow::Error) -> Self {
        Self::unrun(Verdict::JudgeError, format!("{error:#}"))
    }
}

/// The outcome of one fixture.
#[derive(Clone, Debug)]
pub struct CaseResult<'a> {
    /// The name of its suite.
    pub suite: &'a str,
    /// Its name.
    pub name: &'a str,
    /// What happened.
    pub outcome: Outcome,
}

impl From<&BuildError> for Outcome {
    fn from(error: &BuildError) -> Self {
        match error {
            BuildError::Source(message) => Self::unrun(Verdict::CompileError, message.clone()),
            BuildError::Toolchain(message) => Self::unrun(Verdict::JudgeError, message.clone()),
        }
    }
}
