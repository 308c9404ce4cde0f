//! The text of a snapshot, in layout version 2.
//!
//! A line that is not indented opens a fixture, and one indented by two spaces opens an entry: a
//! case with its answer, or the whole input or output. Deeper lines continue the entry.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use pots_core::{Cases, Format};

use super::lines::LineReader;
use super::version1;
use crate::files::{open, rewound};
use crate::judge::Transcript;
use crate::suite::Fixture;

/// Opens every snapshot and marks it as ours. The layout's version follows.
pub const HEADING: &str = "pots-judge snapshot, version";

/// How many lines of an answer share one line of the snapshot.
const LINES_A_ROW: usize = 8;

/// What a snapshot keeps of one accepted run.
pub struct Record {
    format: Option<Format>,
    entries: String,
    /// It is made only if a snapshot of that version is there to compare with.
    pub(super) version1_output: Option<String>,
}

impl Record {
    pub(super) fn of(&Transcript { format, input, output }: &Transcript) -> Result<Self> {
        let by_case = format.map(|format| case_entries(format, input, output)).transpose()?;
        let entries = match by_case.flatten() {
            Some(entries) => entries,
            None => plain_entry("input", open(input)?)? + &plain_entry("output", rewound(output)?)?,
        };
        Ok(Self { format, entries, version1_output: None })
    }
}

/// The snapshot of a suite in which every fixture was accepted.
pub fn render(runs: &[(&Fixture, &Record)]) -> String {
    let mut text = format!("{HEADING} 2\n");
    if let Some(format) = format_of(runs) {
        let _ = writeln!(text, "format: {format}");
    }
    for (fixture, record) in runs {
        let _ = write!(text, "\nfixture: {}\n{}", fixture.name, record.entries);
    }
    text
}

/// The same runs in layout version 1, if that is the layout of the `stored` snapshot.
pub fn render_as_version1(runs: &[(&Fixture, &Record)], stored: &str) -> Result<Option<String>> {
    let mut outputs = Vec::new();
    for &(fixture, record) in runs {
        let Some(output) = record.version1_output.as_deref() else { return Ok(None) };
        outputs.push((fixture, output));
    }
    match format_of(runs) {
        Some(format) if version1::is_layout_of(stored) => {
            version1::render(format, outputs.into_iter(), stored).map(Some)
        }
        _ => Ok(None),
    }
}

fn format_of(runs: &[(&Fixture, &Record)]) -> Option<Format> {
    runs.first()?.1.format
}

/// An entry for each case. Every line names its case, so that any part of a diff can be read alone.
/// `None` if the answers cannot be told apart by their lines, as when two of them share a line.
fn case_entries(format: Format, input: &Path, output: &File) -> Result<Option<String>> {
    let (mut output, mut text) = (LineReader::new(output)?, String::new());
    for case in Cases::new(format, open(input)?) {
        let (Ok(case), false) = (case, output.is_at_end()) else { return Ok(None) };
        let answer = output.show_while(lines_of_one_answer())?;
        for (first_line, row) in (1..).step_by(LINES_A_ROW).zip(answer.chunks(LINES_A_ROW)) {
            let _ = match first_line {
                1 => writeln!(text, "  {case}: {}", row.join(" / ")),
                _ => writeln!(text, "    {case}, from line {first_line}: {}", row.join(" / ")),
            };
        }
    }
    Ok(output.is_at_end().then_some(text))
}

/// A test that accepts lines until it meets the first line of a second answer. In every format, an
/// answer opens with a number, closes with `success`, or is the word `impossible`.
fn lines_of_one_answer() -> impl FnMut(&[u8]) -> bool {
    let (mut has_opened, mut has_closed) = (false, false);
    move |line| {
        let line = line.trim_ascii();
        let Some(first) = line.first() else { return true };
        let is_impossible = line == b"impossible";
        let opens = is_impossible || matches!(first, b'0'..=b'9' | b'-');
        let belongs = !(has_closed || has_opened && opens);
        (has_opened, has_closed) = (true, is_impossible || line.ends_with(b"success"));
        belongs
    }
}

fn plain_entry(label: &str, text: impl Read) -> Result<String> {
    let lines = LineReader::new(text)?.show_while(|_| true)?;
    Ok(lines.iter().fold(format!("  {label}:\n"), |entry, line| entry + "    " + line + "\n"))
}
