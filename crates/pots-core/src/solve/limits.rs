//! The limits on a search, and the errors that they cause.

use std::collections::TryReserveError;

use bytemuck::Zeroable;

/// A limit on states that keeps a search to about a minute and two gigabytes.
pub const DEFAULT_MAX_STATES: u64 = 50_000_000;

/// Progress is reported once in this many states, which is a few times a second at the least.
const REPORT_INTERVAL: u64 = 1 << 16;

/// A search ended without an answer. This never means that there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The search met more states than its limit, which is given here.
    #[error("the search stopped at its limit of {0} states, so a plan may still exist")]
    OutOfStates(u64),
    /// The system refused to give the search more memory.
    #[error("the search ran out of memory, so a plan may still exist")]
    OutOfMemory,
    /// The states cannot be numbered in 128 bits.
    #[error("these pots are too large to search: they have more than 2^128 states")]
    TooLarge,
}

impl From<TryReserveError> for SearchError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// How many states a method may keep, and whom to tell how many it has.
pub(super) struct Budget<'a> {
    pub max_states: u64,
    pub on_progress: &'a mut dyn FnMut(u64),
}

impl Budget<'_> {
    /// Asks to keep one more state, on top of `states` others.
    #[inline]
    pub fn allow_one_more(&mut self, states: u64) -> Result<(), SearchError> {
        if states >= self.max_states {
            return Err(SearchError::OutOfStates(self.max_states));
        }
        if states.is_multiple_of(REPORT_INTERVAL) {
            (self.on_progress)(states);
        }
        Ok(())
    }
}

/// Like `vec![0; len]`, but a lack of memory is an error and does not abort the program.
pub(super) fn try_zeros<T: Zeroable>(len: u64) -> Result<Vec<T>, SearchError> {
    let zeros = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    zeros.ok_or(SearchError::OutOfMemory)
}

/// Like [`Vec::push`], but a lack of memory is an error and does not abort the program.
#[inline]
pub(super) fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), SearchError> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
