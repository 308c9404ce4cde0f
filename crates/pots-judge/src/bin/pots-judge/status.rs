//! The exit codes.

use pots_judge::judge::Verdict;

/// How a command ended, from best to worst. The numbers are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Trouble = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Passed,
            Verdict::JudgeError => Self::Trouble,
            _ => Self::Failed,
        }
    }
}
