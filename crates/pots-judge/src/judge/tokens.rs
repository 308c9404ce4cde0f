//! Compares two texts word by word, as the ICPC default validator does, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use pots_core::text::decode;

use super::exact::{Place, shared_prefix};

/// A longer token is compared in pieces, and is never a number.
const MAX_PIECE_BYTES: usize = 4096;
const BUFFER_BYTES: usize = 64 * 1024;

/// The first two tokens that do not match.
#[derive(Debug)]
pub(super) struct Mismatch {
    pub expected: Token,
    pub found: Token,
}

#[derive(Debug)]
pub(super) struct Token {
    /// It is empty at the end of the text.
    pub text: Vec<u8>,
    pub place: Place,
}

struct Reader<R> {
    text: BufReader<R>,
    /// Where the next byte is.
    place: Place,
    /// The piece that was read last.
    piece: Vec<u8>,
    /// Whether the token of that piece goes on.
    is_mid_token: bool,
}

/// Whitespace and letter case do not count. With a `tolerance`, a number in `expected` matches any
/// number within that absolute or relative error.
pub(super) fn first_mismatch(
    expected: impl Read,
    found: impl Read,
    tolerance: Option<f64>,
) -> io::Result<Option<Mismatch>> {
    let (mut expected, mut found) = (Reader::new(decode(expected)), Reader::new(decode(found)));
    loop {
        // Most outputs are the very bytes of the answer, so equal whole tokens are skipped in bulk.
        let ours = expected.text.fill_buf()?;
        let shared = &ours[..shared_prefix(ours, found.text.fill_buf()?)];
        if let Some(last_space) = shared.iter().rposition(|&byte| is_space(byte)) {
            expected.skip(last_space + 1);
            found.skip(last_space + 1);
        }

        let starts_token = !expected.is_mid_token;
        expected.read_piece()?;
        found.read_piece()?;
        let is_match = expected.is_mid_token == found.is_mid_token
            && (expected.piece.eq_ignore_ascii_case(&found.piece)
                || (starts_token
                    && !found.is_mid_token
                    && are_close(&expected.piece, &found.piece, tolerance)));
        if !is_match {
            return Ok(Some(Mismatch {
                expected: expected.into_token(),
                found: found.into_token(),
            }));
        } else if expected.piece.is_empty() {
            return Ok(None);
        }
    }
}

impl<R: Read> Reader<R> {
    fn new(text: R) -> Self {
        Self {
            text: BufReader::with_capacity(BUFFER_BYTES, text),
            place: Place { line: 1, column: 0 },
            piece: Vec::new(),
            is_mid_token: false,
        }
    }

    /// Passes over some bytes that are in the buffer, and that end in whitespace.
    fn skip(&mut self, len: usize) {
        self.place.advance(&self.text.buffer()[..len]);
        self.text.consume(len);
        self.is_mid_token = false;
    }

    fn read_piece(&mut self) -> io::Result<()> {
        self.piece.clear();
        while let len @ 1.. =
            self.text.fill_buf()?.iter().take_while(|&&byte| is_space(byte)).count()
        {
            self.skip(len);
        }
        loop {
            let buffer = self.text.fill_buf()?;
            self.is_mid_token = buffer.first().is_some_and(|&byte| !is_space(byte));
            let room = MAX_PIECE_BYTES - self.piece.len();
            let len = buffer.iter().take(room).take_while(|&&byte| !is_space(byte)).count();
            if len == 0 {
                return Ok(());
            }
            self.piece.extend_from_slice(&buffer[..len]);
            self.place.column += len as u64;
            self.text.consume(len);
        }
    }

    fn into_token(self) -> Token {
        let column = self.place.column - self.piece.len() as u64;
        Token { text: self.piece, place: Place { column, ..self.place } }
    }
}

/// As C's `isspace`.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn are_close(expected: &[u8], found: &[u8], tolerance: Option<f64>) -> bool {
    let Some(tolerance) = tolerance else { return false };
    match (number(expected), number(found)) {
        (Some(expected), Some(found)) => {
            (expected - found).abs() <= tolerance * expected.abs().max(1.0)
        }
        _ => false,
    }
}

/// `nan` and `inf` are only words.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    /// The rule again, for texts that fit in memory. Returns the line of `found` that is at fault.
    fn plain(expected: &str, found: &str, tolerance: Option<f64>) -> Option<usize> {
        let mut expected = expected.split_whitespace();
        for (index, line) in found.split('\n').enumerate() {
            for word in line.split_whitespace() {
                let Some(wanted) = expected.next() else { return Some(index + 1) };
                let is_close = match (wanted.parse::<f64>(), word.parse::<f64>(), tolerance) {
                    (Ok(a), Ok(b), Some(most)) if a.is_finite() => {
                        (a - b).abs() <= most || (a - b).abs() <= most * a.abs()
                    }
                    _ => false,
                };
                if !is_close && wanted.to_lowercase() != word.to_lowercase() {
                    return Some(index + 1);
                }
            }
        }
        expected.next().map(|_| found.split('\n').count())
    }

    #[test]
    fn it_agrees_with_comparing_words_in_memory() {
        let mut random = fastrand::Rng::with_seed(1);
        let [piece, large] = ["x".repeat(super::MAX_PIECE_BYTES), "x".repeat(70_000)];
        let alike: [&[&str]; _] = [
            &[" ", "\n", "\r\n", "\t\x0b", "  "],
            &[" ", "\n", ""],
            &["yes", "YES"],
            &["0.5", ".5001", "5e-1", "0.6"],
            &["1000", "1000.9", "-1000"],
            &["nan", "NaN", "inf", "1"],
            &[&piece, &piece.to_uppercase(), &large],
        ];
        let mut matches = 0;
        for _ in 0..2000 {
            let (mut ours, mut theirs) = (String::new(), String::new());
            for _ in 0..random.usize(..8) {
                let choices = random.choice(alike).unwrap();
                let own = random.choice(choices).unwrap();
                ours += own;
                theirs += if random.bool() { own } else { random.choice(choices).unwrap() };
            }
            let tolerance = random.choice([None, Some(0.0), Some(1e-3)]).unwrap();
            let found =
                super::first_mismatch(ours.as_bytes(), theirs.as_bytes(), tolerance).unwrap();
            let line = found.map(|mismatch| mismatch.found.place.line as usize);
            assert_eq!(line, plain(&ours, &theirs, tolerance), "{ours:.99?} {theirs:.99?}");
            matches += usize::from(line.is_none());
        }
        assert!((500..1500).contains(&matches), "{matches}");
    }
}
