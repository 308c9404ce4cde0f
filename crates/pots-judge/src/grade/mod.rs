//! Grades a class. This folder knows nothing of reports.

mod results;

pub use results::{Class, Grade, Ungraded, builtin_suite};
