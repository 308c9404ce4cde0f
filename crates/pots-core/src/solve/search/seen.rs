//! The set of states that a search has met, in memory proportional to their number.

use foldhash::HashSet;

use super::encoding::Code;
use crate::solve::limits::{SearchError, try_zeros};

/// A bitset is many times faster than a hash set, but only affordable once one code in this many
/// is in use. At the switch it costs 32 bytes a state.
const CODES_PER_STATE: u64 = 256;

pub(super) enum Seen<C> {
    Sparse(HashSet<C>),
    Dense(Vec<u64>),
}

impl<C: Code> Seen<C> {
    pub fn new() -> Self {
        Self::Sparse(HashSet::default())
    }

    /// Adds a code, and says whether it is new.
    #[inline(always)] // Otherwise the search makes a call for each new state.
    pub fn insert(&mut self, code: C) -> Result<bool, SearchError> {
        match self {
            Self::Sparse(codes) => {
                codes.try_reserve(1)?;
                Ok(codes.insert(code))
            }
            Self::Dense(words) => Ok(set_bit(words, code.as_())),
        }
    }

    /// Turns into a bitset of `size` codes, if enough of them are in use.
    #[inline]
    pub fn switch_if_dense(&mut self, size: C) -> Result<(), SearchError> {
        if let Self::Sparse(codes) = self
            && size <= (codes.len() as u64 * CODES_PER_STATE).into()
        {
            *self = Self::Dense(bitset(codes, size.as_())?);
        }
        Ok(())
    }
}

#[cold]
fn bitset<C: Code>(codes: &HashSet<C>, size: u64) -> Result<Vec<u64>, SearchError> {
    let mut words = try_zeros(size.div_ceil(64))?;
    for code in codes {
        set_bit(&mut words, code.as_());
    }
    Ok(words)
}

/// Adds a code to the words of a [`Seen::Dense`], and says whether it is new.
#[inline]
fn set_bit(words: &mut [u64], code: u64) -> bool {
    let is_new = !has_bit(words, code);
    words[(code / 64) as usize] |= 1 << (code % 64);
    is_new
}

/// Whether a code is in the words of a [`Seen::Dense`].
#[inline]
pub(super) fn has_bit(words: &[u64], code: u64) -> bool {
    words[(code / 64) as usize] & 1 << (code % 64) != 0
}
