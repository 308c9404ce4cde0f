//! Shortest plans for any puzzle, by breadth-first search.
//!
//! It uses no arithmetic about plans, so it is an independent check on the other methods.

mod bfs;
mod encoding;
mod pruning;
mod seen;
mod successors;
mod tree;

pub(super) use bfs::{Outcome, run};
