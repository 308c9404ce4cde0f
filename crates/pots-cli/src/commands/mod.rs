//! A file for each command.

pub mod check;
pub mod generate;
pub mod plan;
mod protocol;
pub mod solve;
pub mod validate;
