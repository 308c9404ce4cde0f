//! A file for each command: its arguments, and the calls to `pots-core` that carry it out.
//!
//! No rule of the puzzle or of a format lives here.

pub mod check;
pub mod generate;
pub mod plan;
pub mod solve;
pub mod validate;
