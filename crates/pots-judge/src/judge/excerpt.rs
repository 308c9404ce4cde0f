//! The start of a text of any size, and a fingerprint of all of it.

use std::fmt;
use std::io::{self, Read};

use pots_core::text::{counted, escape, lines};
use xxhash_rust::xxh3::Xxh3Default;

const MOST_BYTES: u64 = 1024;
const MOST_LINES: usize = 12;

/// Displays as the first lines, escaped. Unless those are the exact bytes, a last line in
/// brackets gives the size and a hash, so two texts display alike only if they are the same.
#[derive(Clone, Debug)]
pub struct Excerpt(String);

impl Excerpt {
    /// Reads to the end, in constant memory.
    pub(crate) fn of(mut reader: impl Read) -> io::Result<Self> {
        let mut head = Vec::new();
        reader.by_ref().take(MOST_BYTES).read_to_end(&mut head)?;
        let mut hasher = Xxh3Default::new();
        let size = io::copy(&mut head.chain(reader), &mut hasher)?;

        let mut all = lines(&head[..]);
        let mut text = String::new();
        for line in all.by_ref().take(MOST_LINES) {
            text += &escape(&line?);
            text.push('\n');
        }
        let is_abridged = all.next().is_some() || size > MOST_BYTES;
        if size == 0 {
            text += "[empty]";
        } else if is_abridged || text.as_bytes() != head || text.ends_with("\n\n") {
            let note = if is_abridged { "abridged from" } else { "exactly" };
            text += &format!("[{note} {}, xxh3 {:016x}]", counted(size, "byte"), hasher.digest());
        }
        Ok(Self(text.trim_end_matches('\n').to_owned()))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
