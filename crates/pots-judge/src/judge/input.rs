//! The input of one run, and its expected answer.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use pots_core::{Cases, Format};
use pots_files::display_path;

use crate::files::open;
use crate::suite::{Fixture, normalise};

/// What a solution is run on.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Fixture(&'a Fixture),
    /// One that we generated.
    Text(&'a str),
}

impl<'a> Input<'a> {
    /// The input as it was saved.
    pub(super) fn open(self) -> Result<Box<dyn Read + 'a>> {
        match self {
            Self::Text(text) => Ok(Box::new(text.as_bytes())),
            Self::Fixture(Fixture { input, answer, .. }) => match (open(input), answer) {
                (Err(_), Some(answer)) if !input.exists() => {
                    bail!("{} has no input", display_path(answer))
                }
                (file, _) => Ok(Box::new(file?)),
            },
        }
    }

    pub(super) fn answer_file(self) -> Option<&'a Path> {
        match self {
            Self::Fixture(fixture) => fixture.answer.as_deref(),
            Self::Text(_) => None,
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Fixture(fixture) => display_path(&fixture.input),
            Self::Text(_) => "the generated input".to_owned(),
        }
    }

    /// Writes the input as a solution gets it.
    pub(crate) fn write(self, format: Option<Format>, output: &mut dyn Write) -> Result<()> {
        normalise::write_input(format, || self.open(), output).with_context(|| self.name())
    }

    /// A rule of the problem's statement that the input breaks. A solution may rely on those rules.
    pub(super) fn broken_rule(self, format: Format) -> Result<Option<String>> {
        for (index, case) in (0..).zip(Cases::new(format, self.open()?)) {
            if index == format.max_cases() {
                let most = pots_core::text::counted(index, "case");
                return Ok(Some(format!("a {format} input has at most {most}")));
            } else if let Err(rule) = format.check_limits(case?) {
                return Ok(Some(rule.to_string()));
            }
        }
        Ok(None)
    }
}
