//! Shows a solution as a table, as JSON or as a picture, and the progress of a search.
//!
//! It knows nothing of arguments, files or how the plan was found.

pub mod json;
mod outline;
pub mod progress;
pub mod svg;
pub mod table;
