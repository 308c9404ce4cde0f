//! Reads the name of a format.

use std::str::FromStr;

use super::statement::Format;
use crate::text::quote;

/// A name that no format has. Its message lists those there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {}. {}", quote(.0.as_bytes()), Format::choices())]
pub struct UnknownFormat(String);

impl Format {
    /// For a message: a line for each format, with its judge.
    pub fn choices() -> String {
        let mut text = "The formats are:".to_owned();
        for format in Self::ALL {
            text += &format!("\n  {:<12}{}", format.to_string(), format.problem());
        }
        text
    }
}

/// Letter case does not count.
impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let found =
            Self::ALL.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

impl TryFrom<String> for Format {
    type Error = UnknownFormat;

    fn try_from(name: String) -> Result<Self, UnknownFormat> {
        name.parse()
    }
}
