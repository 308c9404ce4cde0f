//! Judges a program on one input: run it, then decide. This folder knows nothing of reports.

mod case;
mod decide;
mod exact;
mod excerpt;
mod verdict;

pub use case::{Transcript, judge_suites};
pub(crate) use case::{fixtures_of, judge, judge_fixture};
pub use excerpt::Excerpt;
pub use verdict::{CaseResult, Evidence, Outcome, Verdict};
