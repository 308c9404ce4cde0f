//! Checks an answer by replaying its moves, so that every right plan is accepted.
//!
//! This module knows nothing of the program that wrote the answer, or of exit codes.

mod checker;
mod rejection;
mod replay;
mod rules;

pub use checker::{CheckError, Judgement, check, check_with_reference};
pub use rejection::{Detour, Fault, Position, Rejection};
pub use rules::Rules;
