//! Layout version 1. Users have stored such snapshots, so each run is written in this layout too
//! when it is compared with one. Nothing here may change.

use std::collections::HashSet;
use std::io::{self, Read};
use std::iter;

use anyhow::Result;
use pots_core::text::{counted, escape, lines};
use pots_core::{Cases, Format};
use xxhash_rust::xxh3::Xxh3Default;

use crate::files::open;
use crate::suite::Fixture;

const HEADING: &str = "pots-judge snapshot, version 1";

/// A fixture with this note shows its cases in the official layout, and not its file.
const CLEAN_COPY_NOTE: &str = "  note    accepted on a clean copy of the input";

const MAX_BYTES: u64 = 1024;
const MAX_LINES: usize = 12;

pub fn is_layout_of(stored: &str) -> bool {
    stored.lines().next() == Some(HEADING)
}

/// Each fixture comes with the [`excerpt`] of its output. It gets a note if it has one in `stored`.
pub fn render<'a>(
    format: Format,
    outputs: impl Iterator<Item = (&'a Fixture, &'a str)>,
    stored: &str,
) -> Result<String> {
    let line_pairs = stored.lines().zip(stored.lines().skip(1));
    let noted: HashSet<_> =
        line_pairs.filter(|&(_, next)| next == CLEAN_COPY_NOTE).map(|(line, _)| line).collect();

    let mut text = format!("{HEADING}\nformat: {format}\n");
    for (fixture, output) in outputs {
        let heading = format!("{}: AC", fixture.name);
        text += &format!("\n{heading}\n");
        let input = if noted.contains(&*heading) {
            text += &format!("{CLEAN_COPY_NOTE}\n");
            let cases = Cases::new(format, open(&fixture.input)?).collect::<Result<Vec<_>, _>>()?;
            let mut copy = Vec::new();
            format.write_input(cases.len(), cases, &mut copy)?;
            excerpt(&copy[..])?
        } else {
            excerpt(open(&fixture.input)?)?
        };
        for (label, excerpt) in [("input", &*input), ("output", output)] {
            for (label, line) in iter::once(label).chain(iter::repeat("")).zip(excerpt.lines()) {
                text += format!("  {label:<8}{line}").trim_end_matches(' ');
                text.push('\n');
            }
        }
    }
    Ok(text.trim_end().to_owned() + "\n")
}

/// The first lines of a text. Unless those are its exact bytes, its size and hash follow.
pub fn excerpt(mut reader: impl Read) -> io::Result<String> {
    let mut head = Vec::new();
    reader.by_ref().take(MAX_BYTES).read_to_end(&mut head)?;
    let mut hasher = Xxh3Default::new();
    let size = io::copy(&mut head.chain(reader), &mut hasher)?;

    let mut all = lines(&head[..]);
    let mut text = String::new();
    for line in all.by_ref().take(MAX_LINES) {
        text += &escape(&line?);
        text.push('\n');
    }
    let is_abridged = all.next().is_some() || size > MAX_BYTES;
    if is_abridged || text.as_bytes() != head || text.ends_with("\n\n") {
        let note = if is_abridged { "abridged from" } else { "exactly" };
        text += &format!("[{note} {}, xxh3 {:016x}]", counted(size, "byte"), hasher.digest());
    }
    Ok(text)
}
