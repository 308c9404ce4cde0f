//! Reads cases.

pub(crate) mod cases;
pub(crate) mod number;
pub(crate) mod separators;
