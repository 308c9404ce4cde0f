//! Rust.

use super::tokens::tokens;

pub const PROJECT_FILES: [&str; 1] = ["build.rs"];

pub fn has_main(text: &str) -> bool {
    tokens(text).zip(tokens(text).skip(1)).any(|pair| pair == ("fn", "main"))
}

/// A panic gives its place on one line, and its message on the next.
pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let mut lines = stderr.lines().skip_while(|line| !line.contains(" panicked at "));
    let (place, cause) = (lines.next()?, lines.next()?);
    Some((cause.to_owned(), vec![place]))
}
