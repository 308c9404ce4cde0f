//! Text to cases, as people really save and type it.

use std::io::{self, Read};

use crate::format::statement::{Case, Format};
use crate::input::number::{NumberError, may_hold_numeral, parse_amount};
use crate::input::separators::{Separators, is_comma, is_separator};
use crate::text::scanner::{MAX_WORD, Scanner, is_line_end};
use crate::text::{counted, quote};

/// What a spreadsheet saves in place of a number, which would pass for a comment.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];

/// Why the next case cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// The text is at fault.
    #[error("line {line}: {fault}")]
    Text {
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        fault: InputFault,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What is wrong with a line of input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum InputFault {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{0} is not a number; a title line is skipped only if it holds no numeral")]
    NumeralInTitle(String),
    #[error("a word or number is too long: the limit is 4 KiB")]
    WordTooLong,
    #[error("a capacity is 0; a pot holds at least 1")]
    ZeroCapacity,
    #[error("the last case is cut short: it has {0} of its three numbers, A B C")]
    CutShort(usize),
    #[error("the line ends mid-case, after {0} of its three numbers, A B C")]
    LineEndsMidCase(usize),
    #[error("the line ends mid-case, since its first number, {0}, is read as the number of cases")]
    CountInCase(u64),
    #[error(
        "a case begun on an earlier line ends mid-line, which shifts the rest; if the input opens \
         with the number of cases, only the pour1 format has that"
    )]
    CaseEndsMidLine,
    #[error(
        "the separators are mixed, so some may be thousands separators; write 1500, not 1,500 or \
         1 500, and put the same separator between all numbers"
    )]
    MixedSeparators,
    #[error("a leading zero after a comma may mean a thousands separator; write 1000, not 1,000")]
    ZeroAfterComma,
    #[error("the count says {}, but the input has {found}", counted(*.promised, "case"))]
    TooFewCases { promised: u64, found: u64 },
    #[error("the count says {}, but more follow", counted(*.promised, "case"))]
    TooManyCases { promised: u64 },
}

/// The cases of an input, read in constant memory. It ends after the first error.
///
/// It forgives what cannot change the meaning (line ends, a BOM, commas, comments, a title) and
/// refuses what might. It does not enforce a format's official limits; [`validate`] does.
///
/// [`validate`]: crate::validate()
///
/// ```
/// use pots_core::{Case, Cases, Format};
///
/// let text = "A,B,C\r\n3,5,4 # the sample\r\n";
/// let cases: Result<Vec<_>, _> = Cases::new(Format::Poj, text.as_bytes()).collect();
/// assert_eq!(cases.unwrap(), [Case { a: 3, b: 5, target: 4 }]);
/// ```
pub struct Cases<R> {
    scanner: Scanner<R>,
    counts_cases: bool,
    /// The leading number of cases, and its line.
    promise: Option<(u64, u64)>,
    found: u64,
    /// The line of the latest number; 0 before the first.
    last_number_line: u64,
    line: Line,
    is_done: bool,
}

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    numbers: u64,
    title: Option<String>,
    separators: Separators,
}

impl<R: Read> Cases<R> {
    /// Reads nothing yet.
    pub fn new(format: Format, reader: R) -> Self {
        Self {
            scanner: Scanner::new(reader),
            counts_cases: format.statement().counts_cases,
            promise: None,
            found: 0,
            last_number_line: 0,
            line: Line::default(),
            is_done: false,
        }
    }

    /// The line on which the latest case ended.
    pub fn line(&self) -> u64 {
        self.last_number_line
    }

    fn next_case(&mut self) -> Result<Option<Case>, InputError> {
        if self.counts_cases && self.promise.is_none() {
            let Some(count) = self.next_number(0)? else { return Ok(None) };
            self.promise = Some((count, self.last_number_line));
        }
        let mut numbers = [0; 3];
        for (place, slot) in numbers.iter_mut().enumerate() {
            let Some(number) = self.next_number(place)? else {
                return self.finish(place).map(|()| None);
            };
            if let Some((promised, _)) = self.promise.filter(|&(count, _)| count == self.found) {
                return Err(self.blame(InputFault::TooManyCases { promised }));
            }
            if number == 0 && place < 2 {
                return Err(self.blame(InputFault::ZeroCapacity));
            }
            *slot = number;
        }
        // `3 5 1,000` must not be answered as `3 5 1`, so when in doubt look one word ahead.
        if self.line.separators.are_in_doubt() || self.scanner.peek()?.is_some_and(is_comma) {
            self.reach_word()?;
            let word = self.scanner.word(ends_word)?;
            self.line
                .separators
                .end_gap(word, self.line.numbers)
                .map_err(|fault| self.blame(fault))?;
        }
        if self.line.numbers == 2 && self.reach_word()?.is_some_and(|next| next.is_ascii_digit()) {
            return Err(self.blame(InputFault::CaseEndsMidLine));
        }
        self.found += 1;
        Ok(Some(numbers.into()))
    }

    fn finish(&self, place: usize) -> Result<(), InputError> {
        let (line, fault) = match self.promise {
            _ if place > 0 => (self.last_number_line, InputFault::CutShort(place)),
            Some((promised, line)) if promised > self.found => {
                (line, InputFault::TooFewCases { promised, found: self.found })
            }
            _ => return Ok(()),
        };
        Err(InputError::Text { line, fault })
    }

    /// The number that belongs at `place` in a case, or `None` at the end of the input.
    #[inline(always)]
    fn next_number(&mut self, place: usize) -> Result<Option<u64>, InputError> {
        loop {
            match self.reach_word()? {
                None => return Ok(None),
                Some(next) if is_line_end(next) => {
                    if self.line.numbers > 1 && place > 0 {
                        return Err(self.blame(match self.promise {
                            Some((count, line)) if line == self.scanner.line => {
                                InputFault::CountInCase(count)
                            }
                            _ => InputFault::LineEndsMidCase(place),
                        }));
                    }
                    self.scanner.skip(is_line_end)?;
                    self.line = Line::default();
                }
                Some(_) => {
                    if let Some(number) = self.read_word()? {
                        return Ok(Some(number));
                    }
                }
            }
        }
    }

    /// Consumes a number, or a word of a title.
    #[inline(always)]
    fn read_word(&mut self) -> Result<Option<u64>, InputError> {
        let word = self.scanner.word(ends_word)?;
        let len = word.len();
        let number = if len > MAX_WORD {
            Err(InputFault::WordTooLong)
        } else if self.last_number_line == 0 && !may_hold_numeral(word) {
            self.line.title.get_or_insert_with(|| quote(word));
            self.scanner.consume(len);
            return Ok(None);
        } else if let Some(title) = self.line.title.take().filter(|_| !word.contains(&0)) {
            Err(InputFault::NumeralInTitle(title))
        } else {
            // Some spreadsheets quote every cell.
            let unquoted = if let [b'"', inside @ .., b'"'] = word { inside } else { word };
            let gap = self.line.separators.end_gap(word, self.line.numbers);
            gap.and_then(|()| Ok(parse_amount(unquoted)?))
        };
        let number = number.map_err(|fault| self.blame(fault))?;
        self.scanner.consume(len);
        self.line.numbers += 1;
        self.last_number_line = self.scanner.line;
        Ok(Some(number))
    }

    /// Skips to the next word or line end, and peeks at it.
    #[inline(always)]
    fn reach_word(&mut self) -> Result<Option<char>, InputError> {
        let next = self.scanner.skip(|character| {
            let is_gap = is_separator(character) && !is_line_end(character);
            if is_gap {
                self.line.separators.extend_gap(character);
            }
            is_gap
        })?;
        if next == Some('#') { self.skip_comment() } else { Ok(next) }
    }

    fn skip_comment(&mut self) -> Result<Option<char>, InputError> {
        let word = self.scanner.word(is_separator)?;
        if SPREADSHEET_ERRORS.iter().any(|error| error.as_bytes() == word) {
            let fault = NumberError::Word(quote(word)).into();
            return Err(self.blame(fault));
        }
        Ok(self.scanner.skip(|character| !is_line_end(character))?)
    }

    fn blame(&self, fault: InputFault) -> InputError {
        InputError::Text { line: self.scanner.line, fault }
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Case, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let item = self.next_case().transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

#[inline]
fn ends_word(character: char) -> bool {
    !character.is_ascii_digit() && (is_separator(character) || character == '#')
}
