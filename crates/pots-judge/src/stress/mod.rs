//! Looks for the smallest input that breaks a solution. This folder knows nothing of reports.

mod campaign;
mod findings;
mod save;
mod shrink;

pub use campaign::Campaign;
pub use findings::{Example, Failure, Findings, Progress, Shrinking, stress};
pub use save::{probe_suite, save_input};
