//! `pots-core` against an independent oracle, by example and by seeded property.

mod answers;
mod checker;
mod generator;
mod input;
mod one_amount;
mod oracle;
mod puzzles;
mod text;
mod two_pots;
mod validator;

use std::io::{self, Read};

use pots_core::{BatchOptions, answer_cases};

fn answer(options: impl Into<BatchOptions>, input: &str) -> String {
    let mut output = Vec::new();
    answer_cases(options.into(), input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// Gives one byte a read, so that every word and character is split across reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(1);
        self.0.read(&mut buffer[..len])
    }
}

/// Fails every read and write.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("broken"))
    }
}

impl io::Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::other("broken"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}
