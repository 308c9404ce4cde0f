//! Reads characters and words in constant memory, and counts lines.
//!
//! `skip` and `peek_word` are always inlined, which saves a tenth of the instructions that
//! `solve` spends on an input read word by word.

use std::io::{self, ErrorKind, Read};

use super::decode::{Decoded, decode};

/// [`Scanner::peek_word`] stops once it has more bytes than this.
pub(crate) const MAX_WORD: usize = 4096;

/// The buffer starts with room for a word, which keeps start-up quick, and grows if reads fill it.
const SMALL_BUFFER: usize = MAX_WORD + 64;
const LARGE_BUFFER: usize = 64 * 1024;

/// Whitespace of any script, and the BOM that joining two files leaves in the middle.
#[inline]
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

#[inline]
pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// A buffered reader of decoded text. It reads only when its buffer cannot answer a question, so
/// it never blocks on a pipe while waiting for text that nobody asked for.
pub(crate) struct Scanner<R> {
    reader: Decoded<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read but not yet consumed.
    start: usize,
    end: usize,
    at_end_of_file: bool,
    /// Whether the last character consumed was a CR, so that an LF now starts no new line.
    after_carriage_return: bool,
    /// The line of the next character, from 1.
    pub line: u64,
}

impl<R: Read> Scanner<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: decode(reader),
            buffer: vec![0; SMALL_BUFFER],
            start: 0,
            end: 0,
            at_end_of_file: false,
            after_carriage_return: false,
            line: 1,
        }
    }

    /// The bytes that have been read but not yet consumed.
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn peek(&mut self) -> io::Result<Option<char>> {
        Ok(self.char_at(0)?.map(|(character, _)| character))
    }

    /// Consumes characters for as long as they are `wanted`, and returns the next one unconsumed.
    #[inline(always)]
    pub fn skip(&mut self, mut wanted: impl FnMut(char) -> bool) -> io::Result<Option<char>> {
        while let Some((character, width)) = self.char_at(0)? {
            if !wanted(character) {
                return Ok(Some(character));
            }
            let completes_crlf = character == '\n' && self.after_carriage_return;
            self.line += u64::from(is_line_end(character) && !completes_crlf);
            self.after_carriage_return = character == '\r';
            self.start += width;
        }
        Ok(None)
    }

    /// Returns the bytes up to the next character that `ends` a word, without consuming them.
    /// `ends` must be true of line ends, because [`Scanner::consume`] does not count lines.
    #[inline(always)]
    pub fn peek_word(&mut self, ends: impl Fn(char) -> bool) -> io::Result<&[u8]> {
        let mut len = 0;
        while len <= MAX_WORD
            && let Some((character, width)) = self.char_at(len)?
            && !ends(character)
        {
            len += width;
        }
        Ok(&self.buffered()[..len])
    }

    /// Consumes buffered bytes that hold no line end.
    pub fn consume(&mut self, len: usize) {
        self.start += len;
        self.after_carriage_return &= len == 0;
    }

    /// Consumes buffered bytes that hold `count` line ends, and do not end in a carriage return.
    pub fn consume_lines(&mut self, len: usize, count: u64) {
        self.consume(len);
        self.line += count;
    }

    /// The character `offset` bytes ahead, and its width. Bad UTF-8 reads as U+FFFD.
    fn char_at(&mut self, offset: usize) -> io::Result<Option<(char, usize)>> {
        match self.buffer[..self.end].get(self.start + offset) {
            Some(&byte) if byte.is_ascii() => Ok(Some((byte.into(), 1))),
            _ => self.read_char_at(offset),
        }
    }

    #[cold]
    fn read_char_at(&mut self, offset: usize) -> io::Result<Option<(char, usize)>> {
        loop {
            let rest = &self.buffered()[offset..];
            let chunk = rest[..rest.len().min(char::MAX.len_utf8())].utf8_chunks().next();
            if let Some(character) = chunk.as_ref().and_then(|chunk| chunk.valid().chars().next()) {
                return Ok(Some((character, character.len_utf8())));
            }
            match chunk {
                // Invalid bytes at the end of the buffer may be a character that is cut in two.
                Some(chunk) if self.at_end_of_file || chunk.invalid().len() < rest.len() => {
                    return Ok(Some((char::REPLACEMENT_CHARACTER, chunk.invalid().len())));
                }
                None if self.at_end_of_file => return Ok(None),
                _ => self.refill()?,
            }
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.end == self.buffer.len() {
            self.buffer.resize(LARGE_BUFFER, 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(len) => (self.end, self.at_end_of_file) = (self.end + len, len == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
