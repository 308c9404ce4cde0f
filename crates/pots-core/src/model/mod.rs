//! Pots, moves, goals and puzzles, and what a move does to the water.
//!
//! It knows nothing of how a puzzle is solved, read or written.

mod puzzle;
mod transfer;

pub use puzzle::{Amounts, Goal, MAX_AMOUNT, MAX_POTS, Move, Pot, Puzzle, PuzzleError};
pub(crate) use puzzle::{Levels, MAX_MOVES, padded};
pub(crate) use transfer::{Flow, PLACES, Transfer, Water};
