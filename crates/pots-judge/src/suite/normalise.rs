//! Inputs that we can read but `scanf` cannot: a BOM, UTF-16, commas, comments or a title.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read};
use std::path::Path;

use anyhow::Result;
use pots_core::{Cases, Format};
use tempfile::NamedTempFile;

/// A copy of a readable input in the official layout, unless it is plain enough already.
pub(crate) fn copy(input: &Path, format: Format, scratch: &Path) -> Result<Option<NamedTempFile>> {
    if is_plain(File::open(input)?)? {
        return Ok(None);
    }
    let count = Cases::new(format, File::open(input)?)
        .try_fold(0, |count, case| case.map(|_| count + 1))?;
    let mut copy = NamedTempFile::new_in(scratch)?;
    format.write_input(
        count,
        Cases::new(format, File::open(input)?).flatten(),
        BufWriter::new(&mut copy),
    )?;
    Ok(Some(copy))
}

/// Whether it is only digits, spaces and lines that end in LF or CRLF.
fn is_plain(file: File) -> Result<bool> {
    let mut previous = b'\n';
    for byte in BufReader::new(file).bytes() {
        let byte = byte?;
        if !(byte.is_ascii_digit() || byte.is_ascii_whitespace())
            || (previous == b'\r' && byte != b'\n')
        {
            return Ok(false);
        }
        previous = byte;
    }
    Ok(true)
}
