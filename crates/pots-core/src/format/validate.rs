//! A format's official limits and exact layout, with nothing forgiven.

use std::io::{self, BufRead, Read};

use num_integer::gcd;

use crate::format::statement::{Case, Format};
use crate::input::number::{has_leading_zero, parse_digits};
use crate::text::{counted, quote};

/// Longer than any legal line, and so as much of one as is worth reading.
const MAX_LINE: u64 = 100;

/// Why an input is not known to be legal.
#[derive(Debug, thiserror::Error)]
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

/// A rule of a problem's statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum BrokenRule {
    #[error("expected {expected}, in plain digits with no leading zero, found {found}")]
    Layout { expected: &'static str, found: String },
    #[error("a line must end with one line feed, and no carriage return")]
    LineEnd,
    #[error("the input ends early: expected {0}")]
    EndsEarly(&'static str),
    #[error("the input must end after {}", counted(*.0, "case"))]
    TextAfterEnd(u64),
    #[error("{name} must be from {min} to {max}")]
    Range { name: &'static str, min: u64, max: u64 },
    #[error("A must not be greater than B")]
    Order,
    #[error("A and B must be coprime, but share the factor {0}")]
    SharedFactor(u64),
    #[error("C must not be greater than the larger capacity, {0}")]
    TargetTooLarge(u64),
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
    let mut most = statement.max_cases;
    if statement.counts_cases {
        [most] = lines.read("the number of cases")?;
        let legal = in_range("the number of cases", most, 1, statement.max_cases);
        legal.map_err(|rule| lines.blame(rule))?;
    }
    let mut cases = 0;
    loop {
        let mut numbers = [0; 3];
        if !statement.counts_cases {
            numbers = lines.read("three numbers with one space between")?;
        }
        let limits = [("A", 1), ("B", 1), ("C", statement.min_target)];
        for (number, (name, min)) in numbers.iter_mut().zip(limits) {
            if statement.counts_cases {
                [*number] = lines.read("one number")?;
            }
            in_range(name, *number, min, statement.max_amount).map_err(|rule| lines.blame(rule))?;
        }
        relate(format, numbers.into()).map_err(|rule| lines.blame(rule))?;
        cases += 1;
        match (lines.input.fill_buf()?.is_empty(), cases == most) {
            (true, is_full) if is_full || !statement.counts_cases => return Ok(cases),
            (false, true) => {
                lines.number += 1;
                return Err(lines.blame(BrokenRule::TextAfterEnd(cases)));
            }
            _ => {}
        }
    }
}

/// The rules that tie a case's numbers to each other.
pub(crate) fn relate(format: Format, Case { a, b, target }: Case) -> Result<(), BrokenRule> {
    let statement = format.statement();
    if statement.ordered_coprime && a > b {
        Err(BrokenRule::Order)
    } else if statement.target_fits && target > a.max(b) {
        Err(BrokenRule::TargetTooLarge(a.max(b)))
    } else if statement.ordered_coprime && gcd(a, b) > 1 {
        Err(BrokenRule::SharedFactor(gcd(a, b)))
    } else {
        Ok(())
    }
}

fn in_range(name: &'static str, number: u64, min: u64, max: u64) -> Result<(), BrokenRule> {
    if (min..=max).contains(&number) { Ok(()) } else { Err(BrokenRule::Range { name, min, max }) }
}

struct Lines<R> {
    input: R,
    text: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    /// Reads a line of exactly `N` numbers.
    fn read<const N: usize>(&mut self, expected: &'static str) -> Result<[u64; N], ValidateError> {
        self.text.clear();
        self.number += 1;
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.text)? == 0 {
            return Err(self.blame(BrokenRule::EndsEarly(expected)));
        }
        let content = self.text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let mut words = content.split(|&byte| byte == b' ');
        let numbers = [(); N]
            .map(|()| words.next().filter(|word| !has_leading_zero(word)).and_then(parse_digits));
        if numbers.contains(&None) || words.next().is_some() {
            Err(self.blame(BrokenRule::Layout { expected, found: quote(content) }))
        } else if self.text[content.len()..] != *b"\n" {
            Err(self.blame(BrokenRule::LineEnd))
        } else {
            Ok(numbers.map(Option::unwrap_or_default))
        }
    }

    fn blame(&self, rule: BrokenRule) -> ValidateError {
        ValidateError::Invalid { line: self.number, rule }
    }
}
