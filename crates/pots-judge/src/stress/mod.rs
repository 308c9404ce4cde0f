//! Looks for the smallest input that breaks a solution. This folder knows nothing of reports.

mod campaign;
mod save;
mod search;
mod shrink;

pub use campaign::Campaign;
pub use save::{probe_suite, save_input};
pub use search::{Example, Failure, Progress, Shrinking, StressResult, stress};
