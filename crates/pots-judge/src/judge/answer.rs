//! Finds out whether an output is right, under a built-in format or against an answer file.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow};
use pots_core::{CheckError, Judgement, Rejection, Rules, check_with_reference};
use pots_files::display_path;

use super::exact::{self, Place};
use super::input::Input;
use super::tokens::{self, Mismatch};
use crate::files::{open, rewound};

/// What an output turned out to be.
#[derive(Debug)]
pub(super) enum Answer {
    Right,
    /// Our own checker found a fault.
    Rejected(Box<Rejection>),
    /// It is not the text of the answer file.
    Differs {
        place: Place,
        /// Whether our own checker found no fault all the same.
        is_legal: bool,
    },
    /// One of its words is not that of the answer file.
    Mismatched(Box<Mismatch>),
    /// The user's checker found a fault, and said this.
    RejectedByChecker {
        is_unreadable: bool,
        message: String,
    },
    /// The run went so wrong that its output was not looked at.
    Unchecked,
}

/// Replays an output. An error is a fault of the fixture, whose answer file is replayed too.
pub(super) fn replay(rules: Rules, input: Input, output: impl Read) -> Result<Answer> {
    let expected = input.answer_file().map(open).transpose()?;
    match check_with_reference(rules, input.open()?, output, expected) {
        Ok(Judgement::Accepted { .. }) => Ok(Answer::Right),
        Ok(Judgement::Rejected(rejection)) => Ok(Answer::Rejected(rejection)),
        Err(error) => {
            let culprit = match (&error, input.answer_file()) {
                (CheckError::WrongReference(_) | CheckError::ReferenceIo(_), Some(file)) => {
                    display_path(file)
                }
                _ => input.name(),
            };
            Err(anyhow!("{culprit}: {error}"))
        }
    }
}

/// The answer file, which `exact` and `tokens` cannot do without.
pub(super) fn expected(input: Input) -> Result<File> {
    let file = input.answer_file();
    open(file.with_context(|| format!("comparing needs an answer file for {}", input.name()))?)
}

pub(super) fn compare_tokens(
    input: Input,
    output: &File,
    tolerance: Option<f64>,
) -> Result<Answer> {
    let mismatch = tokens::first_mismatch(expected(input)?, output, tolerance)?;
    Ok(mismatch.map_or(Answer::Right, |mismatch| Answer::Mismatched(Box::new(mismatch))))
}

/// Compares an output with the answer file. Under a format, a fault that replaying finds is the
/// better explanation.
pub(super) fn compare(rules: Option<Rules>, input: Input, output: &File) -> Result<Answer> {
    let replayed = rules.map(|rules| replay(rules, input, output)).transpose()?;
    Ok(match (replayed, exact::first_difference(expected(input)?, rewound(output)?)?) {
        (Some(rejected @ Answer::Rejected(_)), _) => rejected,
        (replayed, Some(place)) => Answer::Differs { place, is_legal: replayed.is_some() },
        (_, None) => Answer::Right,
    })
}
