//! The breadth-first search.

pub(crate) mod bfs;
pub(crate) mod encoding;
pub(crate) mod pruning;
pub(crate) mod seen;
