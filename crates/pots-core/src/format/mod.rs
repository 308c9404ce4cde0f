//! The four judge formats: what each statement says, and how to validate and generate its inputs.
//!
//! This module knows only the exact official layout. It solves nothing and reads no answers.

#[cfg(feature = "clap")]
mod argument;
mod case;
mod generate;
mod limits;
mod name;
mod statement;
mod validate;

#[cfg(feature = "clap")]
pub use argument::FormatParser;
pub use case::Case;
pub use generate::Generator;
pub use limits::BrokenRule;
pub use name::UnknownFormat;
pub use statement::Format;
pub(crate) use statement::{Layout, SUCCESS, Statement};
pub use validate::{ValidateError, validate};
