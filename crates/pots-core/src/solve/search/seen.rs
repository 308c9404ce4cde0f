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
    #[inline]
    pub fn insert(&mut self, code: C) -> Result<bool, SearchError> {
        match self {
            Self::Sparse(codes) => {
                codes.try_reserve(1)?;
                Ok(codes.insert(code))
            }
            Self::Dense(words) => {
                let code: u64 = code.as_();
                let (word, bit) = (&mut words[(code / 64) as usize], 1 << (code % 64));
                let is_new = *word & bit == 0;
                *word |= bit;
                Ok(is_new)
            }
        }
    }

    /// Turns into a bitset of `size` codes, if enough of them are in use.
    #[inline]
    pub fn switch_if_dense(&mut self, size: C) -> Result<(), SearchError> {
        if let Self::Sparse(codes) = self
            && size <= (codes.len() as u64 * CODES_PER_STATE).into()
        {
            let mut dense = Self::Dense(try_zeros(size.as_().div_ceil(64))?);
            for &code in codes.iter() {
                dense.insert(code)?;
            }
            *self = dense;
        }
        Ok(())
    }
}

/// Whether a code is in the words of a [`Seen::Dense`].
#[inline]
pub(super) fn has_bit(words: &[u64], code: u64) -> bool {
    words[(code / 64) as usize] & 1 << (code % 64) != 0
}
