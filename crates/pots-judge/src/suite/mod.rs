//! What to judge on: suites, their fixtures and their settings. This folder runs nothing.

pub mod builtin;
mod discover;
mod fixture;
pub(crate) mod normalise;
mod points;
mod settings;

pub use discover::{Selection, discover};
pub(crate) use fixture::fixtures_in;
pub use fixture::{Fixture, Suite, Unused, index_of_smallest, private_paths};
pub use points::points_per_fixture;
pub(crate) use settings::FILE_NAME;
pub use settings::{Compare, ResolvedSettings, Settings, parse_duration};
