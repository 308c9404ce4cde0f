//! Reads an input word by word, and groups its numbers into cases.
//!
//! The functions that run for every number are always inlined, which saves 7% of the
//! instructions of `solve` on inputs that the fast path does not take.

use std::io::{self, Read};

use super::comment::is_error_cell;
use super::error::{InputError, InputFault};
use super::number::{NumberError, may_hold_numeral, parse_amount, split_amount};
use super::separators::{Separators, is_comma, is_separator};
use super::title::Title;
use crate::format::{Case, Format};
use crate::text::{MAX_WORD, Scanner, is_line_end, quote};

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
    /// The number of cases that the input opens with, and its line.
    count: Option<(u64, u64)>,
    /// How many cases have been read.
    found: u64,
    /// The line of the latest number, or 0 before the first.
    last_number_line: u64,
    line: Line,
    is_finished: bool,
}

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    numbers: u64,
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
        if self.last_number_line == 0 {
            self.skip_titles()?;
        } else if let Some(case) = self.read_plain_case() {
            return Ok(Some(case));
        }
        self.read_case_by_words()
    }

    // Keeping this apart lets the compiler make the fast path shorter.
    #[inline(never)]
    fn read_case_by_words(&mut self) -> Result<Option<Case>, InputError> {
        if self.counts_cases && self.count.is_none() {
            let Some(count) = self.next_number(0)? else { return Ok(None) };
            self.count = Some((count, self.last_number_line));
        }
        let mut numbers = [0; 3];
        for (place, slot) in numbers.iter_mut().enumerate() {
            let Some(number) = self.next_number(place)? else {
                return self.check_end(place).map(|()| None);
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
        // A case that began on an earlier line must end this one.
        if self.line.numbers == 2
            && self.skip_separators()?.is_some_and(|next| next.is_ascii_digit())
        {
            return Err(self.error(InputFault::CaseEndsMidLine));
        }
        self.found += 1;
        Ok(Some(numbers.into()))
    }

    /// A fast path for a legal case that has one plain separator, stands between two line ends and
    /// lies wholly in the buffer. It consumes nothing in any other situation.
    fn read_plain_case(&mut self) -> Option<Case> {
        let buffered = self.scanner.buffered();
        let ([b'\n', text @ ..] | [b'\r', b'\n', text @ ..]) = buffered else { return None };
        let (a, [gap @ (b' ' | b'\n' | b',' | b';' | b'\t'), text @ ..]) = split_amount(text)?
        else {
            return None;
        };
        let (b, text) = split_amount(text)?;
        let (target, text) = split_amount(text.strip_prefix(&[*gap])?)?;
        let is_extra = self.count.is_some_and(|(count, _)| count == self.found);
        if a == 0 || b == 0 || is_extra || !matches!(text, [b'\n' | b'\r', ..]) {
            return None;
        }
        let lines = if *gap == b'\n' { 3 } else { 1 };
        self.scanner.consume_lines(buffered.len() - text.len(), lines);
        self.last_number_line = self.scanner.line;
        self.found += 1;
        // `self.line` is out of date, but the line end that comes next resets it.
        Some(Case { a, b, target })
    }

    /// Checks that the input may end after `place` numbers of a case.
    fn check_end(&self, place: usize) -> Result<(), InputError> {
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
                    self.start_next_line()?;
                }
                Some(_) => return self.read_number().map(Some),
            }
        }
    }

    #[inline(always)]
    fn read_number(&mut self) -> Result<u64, InputError> {
        let word = self.scanner.peek_word(ends_word)?;
        let len = word.len();
        let number = if len > MAX_WORD {
            Err(InputFault::WordTooLong)
        } else {
            // Some spreadsheets quote every cell.
            let unquoted = if let [b'"', inside @ .., b'"'] = word { inside } else { word };
            let gap = self.line.separators.end_gap(word, self.line.numbers);
            gap.and_then(|()| Ok(parse_amount(unquoted)?))
        };
        let number = number.map_err(|fault| match fault {
            // A first line such as `jug1,jug2,target` was probably meant as a title.
            InputFault::Number(NumberError::Word(word)) if self.last_number_line == 0 => {
                self.error(InputFault::NumeralInTitle(word))
            }
            fault => self.error(fault),
        })?;
        self.scanner.consume(len);
        self.line.numbers += 1;
        self.last_number_line = self.scanner.line;
        Ok(number)
    }

    /// Skips the lines above the first number, unless one is a header for other columns.
    fn skip_titles(&mut self) -> Result<(), InputError> {
        let mut wide_title: Option<Title> = None;
        while let Some(next) = self.skip_gap()? {
            if !is_line_end(next) {
                if may_hold_numeral(self.scanner.peek_word(ends_word)?) {
                    let Some(title) = wide_title else { break };
                    let checked = title.check_width(self.scanner.peek_word(is_line_end)?);
                    return checked.map_err(|fault| InputError::Text { line: title.line, fault });
                }
                let (line, empty_cells) = (self.scanner.line, self.line.separators.delimiters);
                let title = Title::new(line, empty_cells, self.scanner.peek_word(is_line_end)?);
                if next != '#' || title.numbers_its_rows() {
                    title.check_order().map_err(|fault| self.error(fault))?;
                    wide_title = title.or_wider(wide_title);
                }
                self.skip_title_words()?;
            }
            self.start_next_line()?;
        }
        Ok(())
    }

    /// Skips the rest of a line that must hold no numeral, since it could then be a case.
    fn skip_title_words(&mut self) -> Result<(), InputError> {
        let first = quote(self.scanner.peek_word(ends_word)?);
        while self.skip_separators()?.is_some_and(|next| !is_line_end(next)) {
            let word = self.scanner.peek_word(ends_word)?;
            let len = word.len();
            let fault = if len > MAX_WORD {
                InputFault::WordTooLong
            } else if !may_hold_numeral(word) {
                self.scanner.consume(len);
                continue;
            } else if word.contains(&0) {
                NumberError::NotText(quote(word)).into()
            } else {
                InputFault::NumeralInTitle(first)
            };
            return Err(self.error(fault));
        }
        Ok(())
    }

    /// Skips any gap and comment, and peeks at the word or line end that follows.
    #[inline(always)]
    fn skip_separators(&mut self) -> Result<Option<char>, InputError> {
        let next = self.skip_gap()?;
        if next == Some('#') { self.skip_comment() } else { Ok(next) }
    }

    #[inline(always)]
    fn skip_gap(&mut self) -> io::Result<Option<char>> {
        self.scanner.skip(|character| {
            let is_gap = is_separator(character) && !is_line_end(character);
            if is_gap {
                self.line.separators.extend_gap(character);
            }
            is_gap
        })
    }

    fn skip_comment(&mut self) -> Result<Option<char>, InputError> {
        if is_error_cell(self.scanner.peek_word(is_line_end)?, self.line.numbers) {
            let cell = quote(self.scanner.peek_word(is_separator)?);
            return Err(self.error(InputFault::ErrorCell(cell)));
        }
        Ok(self.scanner.skip(|character| !is_line_end(character))?)
    }

    fn start_next_line(&mut self) -> io::Result<()> {
        self.line = Line::default();
        self.scanner.skip(is_line_end).map(drop)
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
