//! Judges a solution on one input: run it, gather the facts, then decide. This folder knows nothing
//! of reports, snapshots or classes.

mod answer;
mod case;
mod checker;
mod decide;
mod evidence;
mod exact;
mod excerpt;
mod hints;
mod input;
mod line_counter;
mod tokens;
mod verdict;

pub use case::{Judge, Transcript};
pub use checker::{Checker, Protocol};
pub use evidence::Evidence;
pub use excerpt::Excerpt;
pub use input::Input;
pub use verdict::{FixtureResult, Outcome, Verdict};
