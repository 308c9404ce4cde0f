//! A few lines of a text of any size, for a person to read.

use std::io::{self, ErrorKind, Read, Write};
use std::{fmt, mem};

use pots_core::text::{counted, decode, escape};

use super::exact::Place;

const MAX_LINES: usize = 12;
/// How many of those come before the line that matters, if the text does not fit.
const LINES_BEFORE: u64 = 4;
/// How much of a line is kept, and how much of that comes before the column that matters.
const MAX_BYTES_A_LINE: usize = 56;
const BYTES_BEFORE: u64 = 24;

/// The start of a text, or the lines around one place in it. The lines are escaped.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    lines_before: u64,
    pub(super) lines: Vec<String>,
    goes_on: bool,
    /// How many lines follow, if they were counted.
    lines_after: Option<u64>,
    /// The number of the line to point at.
    marked: Option<u64>,
}

/// Takes a text, and keeps only the excerpt. It refuses more once it has all that it needs.
struct Collector {
    excerpt: Excerpt,
    columns_before: u64,
    place: Place,
    /// What is kept of the current line.
    kept: Vec<u8>,
    after_return: bool,
}

impl Excerpt {
    pub(super) fn of(text: impl Read, place: Option<Place>) -> Self {
        Self::of_written(place, |collector| drop(io::copy(&mut decode(text), collector)))
    }

    /// Also counts the lines that follow, given those of the whole text.
    pub(super) fn out_of(self, all_lines: u64) -> Self {
        let lines_after = all_lines.saturating_sub(self.lines_before + self.lines.len() as u64);
        Self { lines_after: Some(lines_after), ..self }
    }

    /// Whether it has every line of the text.
    pub fn is_whole(&self) -> bool {
        self.lines_before == 0 && !self.goes_on
    }

    /// An excerpt of what `write` writes. It should stop at the first error, and ignore it.
    pub(super) fn of_written(place: Option<Place>, write: impl FnOnce(&mut dyn Write)) -> Self {
        let Place { line, column } = place.unwrap_or(Place { line: 1, column: 0 });
        let lines_before =
            if line + LINES_BEFORE <= MAX_LINES as u64 { 0 } else { line - LINES_BEFORE - 1 };
        let mut collector = Collector {
            excerpt: Self {
                lines_before,
                marked: place.map(|place| place.line),
                ..Self::default()
            },
            columns_before: if column + BYTES_BEFORE <= MAX_BYTES_A_LINE as u64 {
                0
            } else {
                column - BYTES_BEFORE
            },
            place: Place { line: 1, column: 0 },
            kept: Vec::new(),
            after_return: false,
        };
        write(&mut collector);
        if collector.place.column > 0 {
            collector.end_line();
        }
        let lines_before = lines_before.min(collector.place.line - 1);
        Self { lines_before, ..collector.excerpt }
    }
}

impl Collector {
    fn end_line(&mut self) {
        let kept = mem::take(&mut self.kept);
        if self.place.line > self.excerpt.lines_before {
            let is_cut_short = self.place.column > self.columns_before + MAX_BYTES_A_LINE as u64;
            let before = if self.columns_before > 0 { "..." } else { "" };
            let after = if is_cut_short { "..." } else { "" };
            self.excerpt.lines.push(format!("{before}{}{after}", show(kept.trim_ascii_end())));
        }
        self.place = Place { line: self.place.line + 1, column: 0 };
    }
}

/// Also escapes each space that is not the plain one, or two lines could differ and look the same.
fn show(line: &[u8]) -> String {
    let mut shown = String::new();
    for character in escape(line).chars() {
        if character.is_whitespace() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

impl Write for Collector {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                continue;
            } else if self.excerpt.lines.len() == MAX_LINES {
                self.excerpt.goes_on = true;
                return Err(ErrorKind::WriteZero.into());
            } else if matches!(byte, b'\r' | b'\n') {
                self.end_line();
                continue;
            }
            if self.place.column >= self.columns_before && self.kept.len() < MAX_BYTES_A_LINE {
                self.kept.push(byte);
            }
            self.place.column += 1;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        if self.lines_before > 0 {
            lines.push(format!("... ({} left out)", counted(self.lines_before, "line")));
        }
        for (number, line) in (self.lines_before + 1..).zip(&self.lines) {
            let is_marked = self.marked == Some(number) && self.lines.len() > 1;
            lines.push(if is_marked { format!("{line}  <- here") } else { line.clone() });
        }
        if self.goes_on {
            lines.push(match self.lines_after {
                Some(count) => format!("... ({})", counted(count, "more line")),
                None => "... (and more)".to_owned(),
            });
        }
        f.write_str(&if lines.is_empty() { "(nothing)".to_owned() } else { lines.join("\n") })
    }
}
