//! The four judge formats: what each statement says, and how to validate and generate its inputs.
//!
//! This module knows only the exact official layout. It solves nothing and reads no answers.

mod case;
mod generate;
mod limits;
mod statement;
mod validate;

pub use case::Case;
pub use generate::Generator;
pub use limits::BrokenRule;
pub use statement::Format;
pub(crate) use statement::{Layout, SUCCESS, Statement};
pub use validate::{ValidateError, validate};
