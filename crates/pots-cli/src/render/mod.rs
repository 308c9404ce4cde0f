//! The views of a plan.

pub mod json;
mod story;
pub mod svg;
pub mod table;
