//! What a solution is given to read. How a fixture was saved must never be its problem.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::Result;
use pots_core::text::decode;
use pots_core::{Cases, Format};

/// A line that opens with more blanks than this is not copied as it is, so memory stays constant.
const MAX_INDENT: usize = 4096;

/// Writes an input that `scanf` and a loop over lines can both read. `open` may be called again
/// for each pass over it.
///
/// In a built-in format, an input with a BOM, commas, comments or a title is rewritten in the
/// official layout, and any other loses only its blank lines. Any other problem gets [`write_text`].
pub(crate) fn write_input<R: Read>(
    format: Option<Format>,
    open: impl Fn() -> Result<R>,
    output: &mut dyn Write,
) -> Result<()> {
    let Some(format) = format else {
        return Ok(write_text(open()?, output)?);
    };
    if copy_if_plain(open()?, &mut io::sink())? {
        copy_if_plain(open()?, output)?;
        return Ok(());
    }
    let count = Cases::new(format, open()?).try_fold(0, |count, case| case.map(|_| count + 1))?;
    Ok(format.write_input(count, Cases::new(format, open()?).flatten(), output)?)
}

/// Copies a text as UTF-8 with no BOM, and with LF for each CRLF or CR.
pub(crate) fn write_text(text: impl Read, output: &mut dyn Write) -> io::Result<()> {
    let (mut text, mut follows_return) = (BufReader::new(decode(text)), false);
    let mut piece = Vec::new();
    // A text may be one long line, so it is taken in pieces.
    while (&mut text).take(64 * 1024).read_until(b'\r', &mut piece)? > 0 {
        let skipped = usize::from(follows_return && piece[0] == b'\n');
        follows_return = piece.pop_if(|last| *last == b'\r').is_some();
        if follows_return {
            piece.push(b'\n');
        }
        output.write_all(&piece[skipped..])?;
        piece.clear();
    }
    Ok(())
}

/// Copies the lines that are not blank, with LF at their ends. Stops and returns false unless the
/// input is only digits, spaces and tabs, in lines that end in LF or CRLF.
fn copy_if_plain(input: impl Read, output: &mut dyn Write) -> io::Result<bool> {
    let (mut indent, mut is_blank, mut previous) = (Vec::new(), true, b'\n');
    for byte in BufReader::new(input).bytes() {
        let byte = byte?;
        let is_allowed = byte.is_ascii_digit() || b" \t\r\n".contains(&byte);
        if !is_allowed || (previous == b'\r' && byte != b'\n') || indent.len() > MAX_INDENT {
            return Ok(false);
        }
        if byte != b'\r' {
            indent.push(byte);
        }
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
            (Some(Format::Jugs), "\n 3  5\t4 \r\n \r\n\n2 7 5", " 3  5\t4 \n2 7 5"),
            (Some(Format::Jugs), "3 5 4\r2 7 5", "3 5 4\n2 7 5\n"),
            (Some(Format::Pour1), "\u{feff}1\n3,5,4 # sample", "1\n3\n5\n4\n"),
            (None, "a\r\n\r\nb\rc\n\r", "a\n\nb\nc\n\n"),
            (None, "\u{feff}a, b\n\n# c", "a, b\n\n# c"),
        ] {
            let mut written = Vec::new();
            super::write_input(format, || Ok(saved.as_bytes()), &mut written).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), given);
        }
    }

    #[test]
    fn any_text_gets_plain_line_ends_and_no_other_change() {
        let (mut random, long) = (fastrand::Rng::with_seed(1), "x".repeat(64 * 1024 - 1));
        for _ in 0..500 {
            let pieces = ["é", "\r", "\n", "\r\n", &long];
            let text: String = (0..6).map(|_| random.choice(pieces).unwrap()).collect();
            let mut written = Vec::new();
            super::write_text(text.as_bytes(), &mut written).unwrap();
            assert!(written == text.replace("\r\n", "\n").replace('\r', "\n").as_bytes());
        }
    }
}
