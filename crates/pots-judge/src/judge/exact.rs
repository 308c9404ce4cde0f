//! Compares two texts in constant memory, however long their lines are.

use std::io::{self, BufRead, BufReader, Read};

use pots_core::text::decode;

/// A place in a text. Lines count from 1, and columns are bytes from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    /// Moves past some text. Only LF counts as a line end here, which is quick to count.
    pub fn advance(&mut self, text: &[u8]) {
        match text.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => {
                self.line += bytecount::count(text, b'\n') as u64;
                self.column = (text.len() - last - 1) as u64;
            }
            None => self.column += text.len() as u64,
        }
    }
}

/// How many bytes two texts begin with alike.
pub(super) fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0);
    let start = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}

/// Line ends, a BOM and whitespace at the end of a line or of the text do not count.
pub(super) fn first_difference(expected: impl Read, found: impl Read) -> io::Result<Option<Place>> {
    let (mut expected, mut found) =
        (BufReader::new(decode(expected)), BufReader::new(decode(found)));
    let mut place = Place { line: 1, column: 0 };
    loop {
        let (ours, theirs) = (expected.fill_buf()?, found.fill_buf()?);
        // What is left of the longer text may be a flood of blank lines.
        if ours.is_empty() {
            return difference_in_rest(found, place);
        } else if theirs.is_empty() {
            return difference_in_rest(expected, place);
        }
        let shared = ours
            .iter()
            .zip(theirs)
            .take_while(|&(a, b)| a == b && !matches!(a, b'\r' | b'\n'))
            .count();
        if shared > 0 {
            expected.consume(shared);
            found.consume(shared);
            place.column += shared as u64;
        } else if finish_line(&mut expected)? && finish_line(&mut found)? {
            place = Place { line: place.line + 1, column: 0 };
        } else {
            return Ok(Some(place));
        }
    }
}

/// Where the rest of a text, which begins at `place`, has more than whitespace.
fn difference_in_rest(mut text: impl BufRead, mut place: Place) -> io::Result<Option<Place>> {
    loop {
        let buffer = text.fill_buf()?;
        let blank = buffer.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        if buffer.is_empty() {
            return Ok(None);
        } else if blank == 0 {
            return Ok(Some(place));
        }
        place.advance(&buffer[..blank]);
        text.consume(blank);
    }
}

/// Consumes the rest of a line if it is only whitespace. The end of the text counts as a line end.
fn finish_line(text: &mut impl BufRead) -> io::Result<bool> {
    while take_if(text, |byte| matches!(byte, b' ' | b'\t' | b'\x0c'))? {}
    let has_return = take_if(text, |byte| byte == b'\r')?;
    Ok(take_if(text, |byte| byte == b'\n')? || has_return || text.fill_buf()?.is_empty())
}

fn take_if(text: &mut impl BufRead, is_wanted: impl Fn(u8) -> bool) -> io::Result<bool> {
    let is_taken = text.fill_buf()?.first().copied().is_some_and(is_wanted);
    text.consume(is_taken.into());
    Ok(is_taken)
}

#[cfg(test)]
mod tests {
    /// The rule again, for texts that fit in memory.
    fn trimmed_lines(text: &str) -> Vec<String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect()
    }

    #[test]
    fn it_agrees_with_comparing_trimmed_lines() {
        let (mut random, long) = (fastrand::Rng::with_seed(1), "x".repeat(8191));
        let pieces = ["a", "a", " ", "\t", "\n", "\r\n", "\r", &long];
        let mut equal = 0;
        for _ in 0..3000 {
            let ours: Vec<_> = (0..random.usize(..6)).map(|_| pieces[random.usize(..8)]).collect();
            let mut theirs = ours.clone();
            theirs.insert(random.usize(..=ours.len()), pieces[random.usize(..7)]);
            let (ours, theirs) = (ours.concat(), theirs.concat());
            let found = super::first_difference(ours.as_bytes(), theirs.as_bytes()).unwrap();
            assert_eq!(
                found.is_none(),
                trimmed_lines(&ours) == trimmed_lines(&theirs),
                "{ours:?} {theirs:?}"
            );
            equal += usize::from(found.is_none());
        }
        assert!((500..2500).contains(&equal), "{equal}");
    }
}
