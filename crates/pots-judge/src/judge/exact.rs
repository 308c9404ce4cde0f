//! Compares an output with the expected one, line by line, in constant memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use pots_core::text::{escape, lines};
use similar::TextDiff;

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 12;
const MOST_BYTES_A_LINE: usize = 200;

/// Where two texts first differ.
pub(crate) struct Difference {
    pub line: u64,
    /// The lines around it, marked `-` for expected and `+` for found.
    pub diff: String,
}

/// Line ends, a BOM and whitespace at the end of a line or of the text do not count.
pub(crate) fn compare(expected: impl Read, found: impl Read) -> io::Result<Option<Difference>> {
    let (mut expected, mut found) = (lines(expected), lines(found));
    let mut before = VecDeque::new();
    for line in 1.. {
        let (ours, theirs) = (expected.next().transpose()?, found.next().transpose()?);
        if ours.is_none() && theirs.is_none() {
            break;
        }
        if ours.as_deref().unwrap_or_default() != theirs.as_deref().unwrap_or_default() {
            let (old, new) = (window(&before, ours, expected)?, window(&before, theirs, found)?);
            let diff = TextDiff::from_lines(&old, &new);
            let marked = diff.iter_all_changes().map(|change| format!("{}{change}", change.tag()));
            return Ok(Some(Difference { line, diff: marked.collect() }));
        }
        if before.len() == LINES_BEFORE {
            before.pop_front();
        }
        before.push_back(ours.unwrap_or_default());
    }
    Ok(None)
}

fn window(
    before: &VecDeque<Vec<u8>>,
    differing: Option<Vec<u8>>,
    after: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<String> {
    let lines = before.iter().cloned().chain(differing).map(Ok).chain(after.take(LINES_AFTER));
    let show = |line: Vec<u8>| escape(&line[..line.len().min(MOST_BYTES_A_LINE)]) + "\n";
    lines.map(|line| line.map(show)).collect()
}
