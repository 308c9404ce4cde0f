//! The judge formats.

pub(crate) mod generate;
pub(crate) mod statement;
pub(crate) mod validate;
