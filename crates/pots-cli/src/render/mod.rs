//! Shows a solution as a table, as JSON or as a picture.
//!
//! It knows nothing of arguments, files or how the plan was found.

pub mod json;
mod outline;
pub mod svg;
pub mod table;
