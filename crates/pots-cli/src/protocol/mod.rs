//! The two conventions by which other judges call a checker or a validator.
//!
//! This module knows their arguments, exit codes and reports, and nothing of the puzzle.

mod arguments;
mod convention;
mod report;

pub use arguments::{TestlibLabels, adapt_arguments};
pub use convention::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol};
pub use report::{Outcome, Report};
