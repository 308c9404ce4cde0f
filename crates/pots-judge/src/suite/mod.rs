//! What to judge on: suites, their fixtures and their settings. This folder runs nothing.

pub mod builtin;
mod discover;
pub(crate) mod normalise;
mod settings;

pub use discover::{Fixture, Selection, Suite, discover};
pub(crate) use discover::{fixtures_in, is_fixture_file};
pub(crate) use settings::FILE_NAME;
pub use settings::{Compare, ResolvedSettings, Settings, parse_duration};
