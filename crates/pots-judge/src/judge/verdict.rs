//! Results, as plain data. All text in them is already escaped.

use std::fmt;
use std::time::Duration;

use pots_exec::Trouble;

use super::evidence::Evidence;
use crate::files::main_line;

/// What became of a solution on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    Unreadable,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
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

/// A verdict, its explanation and its cost.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Its cause, on one or more lines. It is empty for `AC`.
    pub cause: String,
    /// Other facts that help to explain a failure.
    pub notes: Vec<String>,
    /// The last lines of standard error, after a failure.
    pub stderr: String,
    /// The CPU time of all the solution's processes.
    pub cpu: Duration,
    /// How long they slept.
    pub asleep: Duration,
    /// Their peak resident memory.
    pub memory_kib: u64,
    /// If the input is empty, printing counts as reading it.
    pub read_its_input: bool,
    /// Whether it ran, and neither read its input nor printed anything.
    pub is_silent: bool,
    /// Whether it printed a right answer, and then ran on until a limit stopped it.
    pub went_on_after_answer: bool,
    /// Whether it printed a right answer, and then exited with a code other than 0.
    pub failed_only_by_exit_code: bool,
    /// Whether it is a `JE` because the machine ran out of disk or of processes.
    pub met_a_shortage: bool,
    /// What went in and came out, if the solution ran and failed.
    pub evidence: Option<Box<Evidence>>,
}

impl Outcome {
    pub(crate) fn new(verdict: Verdict, cause: String) -> Self {
        Self {
            verdict,
            cause,
            notes: Vec::new(),
            stderr: String::new(),
            cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            memory_kib: 0,
            read_its_input: false,
            is_silent: false,
            went_on_after_answer: false,
            failed_only_by_exit_code: false,
            met_a_shortage: false,
            evidence: None,
        }
    }

    /// Whether the verdict is `AC`.
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The cause, the notes and the end of standard error, on one line.
    pub(crate) fn summary(&self) -> String {
        let mut parts = vec![main_line(&self.cause)];
        parts.extend(self.notes.iter().cloned());
        if !self.stderr.is_empty() {
            let from_the_end: Vec<_> = self.stderr.lines().rev().collect();
            parts.push(main_line(&from_the_end.join("\n")));
        }
        parts.join("; ")
    }

    /// The cause, the notes and standard error as one text.
    pub fn message(&self) -> String {
        let mut message = self.cause.clone();
        for note in &self.notes {
            message += &format!("; {note}");
        }
        if !self.stderr.is_empty() {
            message += &format!("; stderr ends:\n{}", self.stderr);
        }
        message
    }
}

/// Whatever goes wrong in the judge is a `JE`.
impl From<anyhow::Error> for Outcome {
    fn from(error: anyhow::Error) -> Self {
        Trouble::of(&error).into()
    }
}

impl From<Trouble> for Outcome {
    fn from(trouble: Trouble) -> Self {
        let cause = trouble.message.trim_end().to_owned();
        Self { met_a_shortage: trouble.is_shortage, ..Self::new(Verdict::JudgeError, cause) }
    }
}

/// The outcome of one fixture.
#[derive(Clone, Debug)]
pub struct FixtureResult<'a> {
    pub suite: &'a str,
    pub name: &'a str,
    pub outcome: Outcome,
}
