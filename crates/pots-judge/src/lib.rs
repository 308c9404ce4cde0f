//! Runs solutions to the water-jug problems under limits, and says what is wrong with them.
//!
//! A [`Solution`] becomes a [`Program`], which a [`Judge`] runs on the fixtures of a [`Suite`].
//! Each run ends in an [`Outcome`], plain data that the [`report`] modules write out.
//!
//! The limits catch accidents. They are not a sandbox.

mod build;
pub mod builtin;
mod clean;
mod exact;
mod excerpt;
pub mod grade;
mod java;
mod judge;
mod language;
mod parallel;
mod process;
pub mod report;
mod settings;
mod shrink;
pub mod snapshot;
mod solution;
pub mod stress;
mod suite;
mod verdict;

pub use excerpt::Excerpt;
pub use judge::{Judge, Keep};
pub use process::{WARDEN_COMMAND, serve_as_warden};
pub use settings::{Compare, Limits, Settings, Terms, parse_duration};
pub use solution::{Program, SOLVER_COMMAND, Solution};
pub use suite::{Fixture, Suite, discover};
pub use verdict::{CaseResult, Evidence, Outcome, Verdict};

/// A path as reports show it, with nothing left that a terminal would act on.
pub fn shown(path: impl AsRef<std::path::Path>) -> String {
    pots_core::text::escape(path.as_ref().as_os_str().as_encoded_bytes())
}
