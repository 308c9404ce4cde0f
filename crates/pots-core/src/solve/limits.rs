//! The limits on a search, and the errors that they cause.

/// A limit on states that keeps a search to about a minute and two gigabytes.
pub const DEFAULT_MAX_STATES: u64 = 50_000_000;

/// A search ended without an answer. This never means that there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The search met more states than its limit, which is given here.
    #[error("the search stopped at its limit of {0} states, so a plan may still exist")]
    OutOfStates(u64),
    /// The states cannot be numbered in 128 bits.
    #[error("these pots are too large to search: they have more than 2^128 states")]
    TooLarge,
}
