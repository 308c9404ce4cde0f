//! Splits text into lines.

use std::io::{self, Read};
use std::iter;

use super::scanner::{Scanner, is_line_end};

/// The decoded lines of a reader, without trailing whitespace. They may end in LF, CRLF or CR.
/// A line of more than 4 KiB comes in pieces, so memory stays constant.
pub fn lines(reader: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut scanner = Scanner::new(reader);
    let mut next_line = move || {
        if scanner.peek()?.is_none() {
            return Ok(None);
        }
        let piece = scanner.peek_word(is_line_end)?;
        let (len, line) = (piece.len(), piece.trim_ascii_end().to_vec());
        scanner.consume(len);
        // Skip at most one CR, then at most one LF.
        for mut end in [Some('\r'), Some('\n')] {
            scanner.skip(|character| end.take() == Some(character))?;
        }
        Ok(Some(line))
    };
    iter::from_fn(move || next_line().transpose())
}
