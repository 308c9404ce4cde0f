//! Shows a text of any size as a few lines, so that any change to its bytes changes them.

use std::io::{self, BufRead, BufReader, Read};

use pots_core::text::{counted, escape};
use xxhash_rust::xxh3::Xxh3Default;

/// Whatever passes either limit is shown only as its size and a hash.
const MAX_LINES: usize = 120;
const MAX_BYTES: usize = 4096;

/// Reads a text in runs of lines.
pub struct LineReader<R> {
    reader: BufReader<R>,
    /// The first line that is not taken yet, with its line end. It is empty only at the end.
    next: Vec<u8>,
}

impl<R: Read> LineReader<R> {
    pub fn new(reader: R) -> io::Result<Self> {
        let mut lines = Self { reader: BufReader::new(reader), next: Vec::new() };
        lines.advance()?;
        Ok(lines)
    }

    pub fn is_at_end(&self) -> bool {
        self.next.is_empty()
    }

    /// Takes lines for as long as `belongs` accepts them, and returns them as a snapshot shows them.
    pub fn show_while(
        &mut self,
        mut belongs: impl FnMut(&[u8]) -> bool,
    ) -> io::Result<Vec<String>> {
        let (mut shown, mut room) = (Vec::new(), MAX_BYTES);
        let (mut hasher, mut hashed_lines) = (Xxh3Default::new(), 0);
        while !self.is_at_end() && belongs(&self.next) {
            if shown.len() == MAX_LINES {
                room = 0;
            }
            let (head, tail) = self.next.split_at(self.next.len().min(room));
            room -= head.len();
            match head.strip_suffix(b"\n") {
                Some(b"") => shown.push("[blank line]".to_owned()),
                Some(line) => shown.push(show(line)),
                None if tail.is_empty() => shown.push(show(head) + " [no line end]"),
                None if head.is_empty() => {}
                None => shown.push(show(head) + "..."),
            }
            hasher.update(tail);
            hashed_lines += u64::from(!tail.is_empty());
            self.advance()?;
        }
        if hashed_lines > 0 {
            let size = counted(hashed_lines, "more line");
            shown.push(format!("[{size}, xxh3 {:016x}]", hasher.digest()));
        }
        Ok(shown)
    }

    fn advance(&mut self) -> io::Result<()> {
        self.next.clear();
        self.reader.read_until(b'\n', &mut self.next).map(drop)
    }
}

/// Spaces at the end are escaped too, since a reader cannot see them and insta ignores them.
fn show(line: &[u8]) -> String {
    let pieces: Vec<_> = line.split(|&byte| byte == b'\\').map(escape).collect();
    let line = pieces.join(r"\\");
    let (text, spaces) = line.split_at(line.trim_end().len());
    format!("{text}{}", spaces.escape_unicode())
}
