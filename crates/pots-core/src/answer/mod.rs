//! Reads and writes answers.

pub(crate) mod answering;
pub(crate) mod reader;
pub(crate) mod writer;
