//! The closed form for two pots.

pub(crate) mod any_start;
pub(crate) mod cycle;
