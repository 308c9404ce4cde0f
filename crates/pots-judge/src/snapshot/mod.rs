//! One snapshot a suite. The verdict says that an answer is right; the snapshot shows that it
//! changed. This folder sees only accepted runs, and knows nothing of reports.
//!
//! A snapshot is a file in insta's format, so that `cargo insta review` can show it.

mod diff;
mod lines;
mod naming;
mod render;
mod store;
mod version1;

pub use render::Record;
pub use store::{Change, ChangeKind, Mode, Snapshots};
