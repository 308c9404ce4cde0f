//! Reads cases from text as people really save and type it.
//!
//! This module knows nothing of plans or answers, and does not enforce the official limits.

mod cases;
mod comment;
mod error;
mod number;
mod separators;
mod title;

pub use cases::Cases;
pub use error::{InputError, InputFault};
pub use number::{NumberError, parse_amount};
