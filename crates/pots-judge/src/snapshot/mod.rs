//! One insta snapshot a suite. The verdict says that an answer is right; the snapshot shows that
//! it changed.

mod naming;
mod render;
mod store;

pub use render::Record;
pub use store::{Change, ChangeKind, Snapshots};
