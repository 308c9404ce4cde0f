//! Holds an input to a format's official limits and exact layout.

use std::io::{self, BufRead, Read};

use super::limits::{BrokenRule, Range};
use super::statement::Format;
use crate::text::{has_leading_zero, parse_digits, quote};

/// No more of a line than this is read. Every legal line is shorter.
const MAX_LINE: u64 = 100;

/// Why an input is not known to be legal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ValidateError {
    /// The input breaks a rule.
    #[error("line {line}: {rule}")]
    Invalid {
        /// The line, from 1.
        line: u64,
        /// The rule.
        rule: BrokenRule,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Checks that `input` is exactly what the format's statement promises, and counts its cases.
///
/// # Errors
/// At the first broken rule, or if the reader fails.
///
/// ```
/// use pots_core::{Format, validate};
///
/// assert_eq!(validate(Format::Poj, "3 5 4\n".as_bytes()).unwrap(), 1);
/// let error = validate(Format::Jugs, "5 3 4\n".as_bytes()).unwrap_err();
/// assert_eq!(error.to_string(), "line 1: A must not be greater than B");
/// ```
pub fn validate(format: Format, input: impl BufRead) -> Result<u64, ValidateError> {
    let statement = format.statement();
    let mut lines = Lines { input, text: Vec::new(), number: 0 };
    let mut max_cases = statement.max_cases;
    if statement.counts_cases {
        let range = Range { name: "the number of cases", min: 1, max: statement.max_cases };
        [max_cases] = lines.read(range.name)?;
        range.check(max_cases).map_err(|rule| lines.error(rule))?;
    }
    let (ranges, mut cases) = (format.ranges(), 0);
    loop {
        let mut numbers = [0; 3];
        if !statement.counts_cases {
            numbers = lines.read("three numbers with one space between")?;
        }
        for (number, range) in numbers.iter_mut().zip(ranges) {
            if statement.counts_cases {
                [*number] = lines.read("one number")?;
            }
            range.check(*number).map_err(|rule| lines.error(rule))?;
        }
        format.check_constraints(numbers.into()).map_err(|rule| lines.error(rule))?;
        cases += 1;
        let at_end = lines.input.fill_buf()?.is_empty();
        if at_end && (cases == max_cases || !statement.counts_cases) {
            return Ok(cases);
        }
        if cases == max_cases {
            lines.number += 1;
            return Err(lines.error(BrokenRule::TextAfterEnd(cases)));
        }
    }
}

struct Lines<R> {
    input: R,
    /// The latest line, and its number.
    text: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Reads a line of exactly `N` numbers.
    fn read<const N: usize>(&mut self, expected: &'static str) -> Result<[u64; N], ValidateError> {
        self.text.clear();
        self.number += 1;
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.text)? == 0 {
            return Err(self.error(BrokenRule::EndsEarly(expected)));
        }
        let content = self.text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let mut words = content.split(|&byte| byte == b' ');
        let numbers = [(); N]
            .map(|()| words.next().filter(|word| !has_leading_zero(word)).and_then(parse_digits));
        if numbers.contains(&None) || words.next().is_some() {
            Err(self.error(BrokenRule::Layout { expected, found: quote(content) }))
        } else if self.text[content.len()..] != *b"\n" {
            Err(self.error(BrokenRule::LineEnd))
        } else {
            Ok(numbers.map(Option::unwrap_or_default))
        }
    }

    fn error(&self, rule: BrokenRule) -> ValidateError {
        ValidateError::Invalid { line: self.number, rule }
    }
}
