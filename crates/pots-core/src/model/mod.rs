//! Pots, moves and puzzles.

pub(crate) mod puzzle;
pub(crate) mod transfer;
