//! Looks for the smallest input that breaks a solution. This folder knows nothing of reports.

mod campaign;
mod result;
mod save;
mod search;
mod shrink;

pub use campaign::Campaign;
pub use result::{Example, Failure, Shrinking, StressResult};
pub use save::{probe_suite, save_input};
pub use search::{Progress, stress};
