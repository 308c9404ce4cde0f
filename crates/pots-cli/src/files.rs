//! Opens files and prints to the standard streams, with errors that name them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::Path;

use anyhow::{Context, Result};
use pots_files::display_path;

const PRINT_BUFFER: usize = 128 * 1024;

pub const CANNOT_PRINT: &str = "cannot write to standard output";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { display_path(path) }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", name(path)))?))
}

pub fn is_caused_by(error: &anyhow::Error, kind: io::ErrorKind) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == kind)
}

/// Calls `write` with a buffered standard output, then flushes it.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut output = BufWriter::with_capacity(PRINT_BUFFER, io::stdout().lock());
    write(&mut output).and_then(|()| output.flush()).context(CANNOT_PRINT)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
