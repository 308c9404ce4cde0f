//! The text of a snapshot.

use std::fmt::Write;

use anyhow::Result;

use crate::files::{labelled, open};
use crate::judge::{CaseResult, Excerpt, Transcript};
use crate::suite::Suite;

/// Opens every snapshot. It marks the file as ours, and changes if the layout ever does.
pub const HEADING: &str = "pots-judge snapshot, version 1";

/// What a snapshot keeps of one accepted run.
pub struct Record {
    input: Excerpt,
    output: Excerpt,
}

impl Record {
    /// Reads the whole transcript, in constant memory.
    pub fn of(transcript: Transcript) -> Result<Self> {
        Ok(Self {
            input: Excerpt::of(open(transcript.input)?)?,
            output: Excerpt::of(transcript.output)?,
        })
    }
}

pub fn render(suite: &Suite, results: &[CaseResult], records: &[Option<Record>]) -> String {
    let mut text = format!("{HEADING}\nformat: {}\n", suite.settings.rules.format);
    for (CaseResult { name, outcome, .. }, record) in results.iter().zip(records.iter().flatten()) {
        let _ = writeln!(text, "\n{name}: {}", outcome.verdict);
        text += &labelled("note", &outcome.message);
        text += &labelled("input", &record.input);
        text += &labelled("output", &record.output);
    }
    // As insta will when it reads this back.
    text.trim_end().to_owned() + "\n"
}
