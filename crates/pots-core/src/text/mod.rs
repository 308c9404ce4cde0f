//! Other people's text: decoding it, splitting it into lines and showing it safely.
//!
//! This module knows nothing of pots, cases or formats.

mod decode;
mod digits;
mod lines;
mod message;
mod scanner;

pub use decode::{Decoded, decode};
pub(crate) use digits::{has_leading_zero, parse_digits};
pub use lines::lines;
pub use message::{counted, escape, quote};
pub(crate) use scanner::{MAX_WORD, Scanner, is_line_end, is_space};
