//! Writes our answer to an input, and reads other people's answers as moves.
//!
//! This module does not know whether an answer that it reads is right.

mod answering;
mod method;
mod misspelling;
mod reader;
mod writer;

pub(crate) use answering::answer_preferring;
pub use answering::{BatchError, BatchOptions, DEFAULT_MAX_STEPS, Engine, answer_cases};
pub use method::Method;
pub(crate) use reader::{AnswerReader, Token};
