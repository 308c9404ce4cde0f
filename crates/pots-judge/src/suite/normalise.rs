//! What a solution is given to read. How a fixture was saved must never be its problem.

use std::io::{self, BufReader, Read, Write};

use anyhow::Result;
use pots_core::text::decode;
use pots_core::{Cases, Format};

/// A line that opens with more blanks than this is not copied as it is, so memory stays constant.
const MAX_INDENT: usize = 4096;

/// Writes an input that `scanf` and a loop over lines can both read. `open` may be called again
/// for each pass over it.
///
/// In a built-in format, an input with a BOM, commas, comments or a title is rewritten in the
/// official layout, and any other loses only its blank lines. In any other problem, only a BOM goes.
pub(crate) fn write_input<R: Read>(
    format: Option<Format>,
    open: impl Fn() -> Result<R>,
    output: &mut dyn Write,
) -> Result<()> {
    let Some(format) = format else {
        io::copy(&mut decode(open()?), output)?;
        return Ok(());
    };
    if copy_if_plain(open()?, &mut io::sink())? {
        copy_if_plain(open()?, output)?;
        return Ok(());
    }
    let count = Cases::new(format, open()?).try_fold(0, |count, case| case.map(|_| count + 1))?;
    Ok(format.write_input(count, Cases::new(format, open()?).flatten(), output)?)
}

/// Copies the lines that are not blank. Stops and returns false unless the input is only digits,
/// spaces and tabs, in lines that end in LF or CRLF.
fn copy_if_plain(input: impl Read, output: &mut dyn Write) -> io::Result<bool> {
    let (mut indent, mut is_blank, mut previous) = (Vec::new(), true, b'\n');
    for byte in BufReader::new(input).bytes() {
        let byte = byte?;
        let is_allowed = byte.is_ascii_digit() || b" \t\r\n".contains(&byte);
        if !is_allowed || (previous == b'\r' && byte != b'\n') || indent.len() > MAX_INDENT {
            return Ok(false);
        }
        indent.push(byte);
        is_blank &= !byte.is_ascii_digit();
        if !is_blank {
            output.write_all(&indent)?;
        }
        if !is_blank || byte == b'\n' {
            indent.clear();
        }
        is_blank |= byte == b'\n';
        previous = byte;
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use pots_core::Format;

    #[test]
    fn a_plain_input_keeps_its_layout_and_any_other_gets_the_official_one() {
        for (format, saved, given) in [
            (Some(Format::Jugs), "\n 3  5\t4 \r\n \r\n\n2 7 5", " 3  5\t4 \r\n2 7 5"),
            (Some(Format::Jugs), "3 5 4\r2 7 5", "3 5 4\n2 7 5\n"),
            (Some(Format::Pour1), "\u{feff}1\n3,5,4 # sample", "1\n3\n5\n4\n"),
            (None, "\u{feff}a, b\n\n# c", "a, b\n\n# c"),
        ] {
            let mut written = Vec::new();
            super::write_input(format, || Ok(saved.as_bytes()), &mut written).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), given);
        }
    }
}
