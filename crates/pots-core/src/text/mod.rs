//! Other people's text: decoding it, splitting it into lines and showing it safely.

pub(crate) mod scanner;

use std::io::{self, Read};
use std::iter;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::text::scanner::{Scanner, is_line_end};

/// The reader that [`decode`] returns.
pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a BOM, and turns UTF-16 that has one into UTF-8. Other bytes pass unchanged.
pub fn decode<R: Read>(reader: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// The decoded lines of a reader, whichever way they end, less any trailing whitespace. A line
/// of more than 4 KiB comes in pieces, so memory stays constant.
pub fn lines(reader: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut scanner = Scanner::new(reader);
    let mut next_line = move || {
        if scanner.peek()?.is_none() {
            return Ok(None);
        }
        let piece = scanner.word(is_line_end)?;
        let (len, line) = (piece.len(), piece.trim_ascii_end().to_vec());
        scanner.consume(len);
        for mut end in [Some('\r'), Some('\n')] {
            scanner.skip(|character| end.take() == Some(character))?;
        }
        Ok(Some(line))
    };
    iter::from_fn(move || next_line().transpose())
}

/// Makes bytes safe to show on one line of a terminal, an XML file or a spreadsheet. Control
/// characters, invisible ones and bytes that are not UTF-8 become backslash escapes.
///
/// ```
/// assert_eq!(pots_core::text::escape(b"\x1b[2J\xff ok\r"), r"\u{1b}[2J\xff ok\r");
/// ```
pub fn escape(bytes: &[u8]) -> String {
    let is_invisible = |character| {
        matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || is_invisible(character) {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// A number with its noun: `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of some text, escaped and in backticks.
pub(crate) fn quote(bytes: &[u8]) -> String {
    let shown = escape(bytes);
    match shown.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", &shown[..cut]),
        None => format!("`{shown}`"),
    }
}
