//! Text to cases, as people really save and type it.

use std::io::Read;

use super::error::{InputError, InputFault};
use super::number::{NumberError, may_hold_numeral, parse_amount};
use super::separators::{Separators, is_comma, is_separator};
use crate::format::{Case, Format};
use crate::text::{MAX_WORD, Scanner, is_line_end, quote};

/// What a spreadsheet saves in place of a number, which would pass for a comment.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];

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
    count: Option<(u64, u64)>,
    found: u64,
    /// The line of the latest number; 0 before the first.
    last_number_line: u64,
    line: Line,
    is_finished: bool,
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
            count: None,
            found: 0,
            last_number_line: 0,
            line: Line::default(),
            is_finished: false,
        }
    }

    /// The line on which the latest case ended.
    pub fn line(&self) -> u64 {
        self.last_number_line
    }

    fn next_case(&mut self) -> Result<Option<Case>, InputError> {
        if self.counts_cases && self.count.is_none() {
            let Some(count) = self.next_number(0)? else { return Ok(None) };
            self.count = Some((count, self.last_number_line));
        }
        let mut numbers = [0; 3];
        for (place, slot) in numbers.iter_mut().enumerate() {
            let Some(number) = self.next_number(place)? else {
                return self.finish(place).map(|()| None);
            };
            if let Some((promised, _)) = self.count.filter(|&(count, _)| count == self.found) {
                return Err(self.error(InputFault::TooManyCases { promised }));
            }
            if number == 0 && place < 2 {
                return Err(self.error(InputFault::ZeroCapacity));
            }
            *slot = number;
        }
        // `3 5 1,000` must not be answered as `3 5 1`, so when in doubt look one word ahead.
        if self.line.separators.are_in_doubt() || self.scanner.peek()?.is_some_and(is_comma) {
            self.skip_separators()?;
            let word = self.scanner.peek_word(ends_word)?;
            self.line
                .separators
                .end_gap(word, self.line.numbers)
                .map_err(|fault| self.error(fault))?;
        }
        if self.line.numbers == 2
            && self.skip_separators()?.is_some_and(|next| next.is_ascii_digit())
        {
            return Err(self.error(InputFault::CaseEndsMidLine));
        }
        self.found += 1;
        Ok(Some(numbers.into()))
    }

    fn finish(&self, place: usize) -> Result<(), InputError> {
        let (line, fault) = match self.count {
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
            match self.skip_separators()? {
                None => return Ok(None),
                Some(next) if is_line_end(next) => {
                    if self.line.numbers > 1 && place > 0 {
                        return Err(self.error(match self.count {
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
        let word = self.scanner.peek_word(ends_word)?;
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
        let number = number.map_err(|fault| self.error(fault))?;
        self.scanner.consume(len);
        self.line.numbers += 1;
        self.last_number_line = self.scanner.line;
        Ok(Some(number))
    }

    /// Skips to the next word or line end, and peeks at it.
    #[inline(always)]
    fn skip_separators(&mut self) -> Result<Option<char>, InputError> {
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
        let word = self.scanner.peek_word(is_separator)?;
        if SPREADSHEET_ERRORS.iter().any(|error| error.as_bytes() == word) {
            let fault = NumberError::Word(quote(word)).into();
            return Err(self.error(fault));
        }
        Ok(self.scanner.skip(|character| !is_line_end(character))?)
    }

    fn error(&self, fault: InputFault) -> InputError {
        InputError::Text { line: self.scanner.line, fault }
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Case, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let item = self.next_case().transpose();
        self.is_finished = !matches!(item, Some(Ok(_)));
        item
    }
}

#[inline]
fn ends_word(character: char) -> bool {
    !character.is_ascii_digit() && (is_separator(character) || character == '#')
}
