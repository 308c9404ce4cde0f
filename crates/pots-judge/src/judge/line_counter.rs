//! Counts the lines of a text as it is written, and keeps none of it.

use std::io::{self, Write};

#[derive(Default)]
pub(super) struct LineCounter {
    line_ends: u64,
    is_mid_line: bool,
}

impl LineCounter {
    /// The last needs no line end.
    pub fn lines(&self) -> u64 {
        self.line_ends + u64::from(self.is_mid_line)
    }
}

impl Write for LineCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.line_ends += bytecount::count(bytes, b'\n') as u64;
        if let Some(&last) = bytes.last() {
            self.is_mid_line = last != b'\n';
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
