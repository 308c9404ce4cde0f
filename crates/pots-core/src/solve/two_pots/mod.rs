//! Shortest plans for two pots with a tap and a drain, by arithmetic alone: the *closed form*.
//!
//! It uses only the model, and knows nothing of the other methods.

mod any_start;
mod congruence;
mod cycle;
mod route;

pub(super) use any_start::shortest_route;
pub(crate) use cycle::{Cycle, Cycles, kinds_of_round};
pub(crate) use route::Route;
