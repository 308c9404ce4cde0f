//! The result of a stress test, as plain data.

use crate::diagnose::Diagnostic;
use crate::judge::{Outcome, Verdict};

/// The result of a stress test.
pub struct StressResult {
    /// How many inputs were judged, up to and including the first that failed.
    pub tried: u64,
    /// How many cases they held.
    pub cases: u64,
    /// If none failed, what they were, in words.
    pub coverage: String,
    /// The first failure, shrunk.
    pub failure: Option<Failure>,
}

/// A solution's failure.
pub struct Failure {
    pub outcome: Outcome,
    /// What it happened on. It is `None` if the solution never ran.
    pub example: Option<Example>,
    /// The lines of the source that seem to be at fault.
    pub diagnosis: Vec<Diagnostic>,
}

/// An input that breaks a solution.
pub struct Example {
    /// The text of the input file.
    pub input: String,
    /// Why shrinking ended.
    pub shrinking: Shrinking,
}

/// Why shrinking ended.
#[derive(Clone, Copy)]
pub enum Shrinking {
    /// No smaller input failed in the same way.
    Finished,
    /// Its time ran out.
    OutOfTime,
    /// The user pressed Ctrl-C.
    Interrupted,
    /// It never began, because the input is only too much work.
    Skipped,
}

impl StressResult {
    /// Whether the failing input is too long for a report.
    pub fn shows_part_of_its_input(&self) -> bool {
        let evidence = self.failure.as_ref().and_then(|failure| failure.outcome.evidence.as_ref());
        evidence.is_some_and(|evidence| !evidence.input.is_whole())
    }

    /// `AC`, or the failure's verdict.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.outcome.verdict)
    }
}
