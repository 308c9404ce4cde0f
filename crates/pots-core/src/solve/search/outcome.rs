//! What a search returns.

use crate::model::Move;

/// How a search that stayed within its limits ended.
pub(in crate::solve) enum Outcome {
    /// The shortest plan that comes first in the order of [`Move`].
    Found(Vec<Move>),
    /// None of the reachable states, which are counted here, meets the goal.
    Exhausted { states: u64 },
}
