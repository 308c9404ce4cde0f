//! Looks for the smallest input that breaks a solution. This folder knows nothing of reports.

mod campaign;
mod save;
mod shrink;

pub use campaign::{Campaign, Example, Failure, Findings, Progress};
pub use save::{probe_suite, save_input};
