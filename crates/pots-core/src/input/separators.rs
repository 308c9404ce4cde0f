//! Checks that the gaps between a line's numbers really do separate them.
//!
//! A *gap* is a run of spaces, commas and semicolons. It can mislead in two ways. It may hide an
//! empty cell, as in `3,,4,6`. Or it may be inside a number, as in `1,500 2,500 1,200`, which is
//! suspected only if the line has more than one kind of gap.

use super::error::InputFault;
use crate::text::{has_leading_zero, is_space};

#[inline]
pub(super) fn is_comma(character: char) -> bool {
    matches!(character, ',' | '，')
}

/// Whether the character ends a cell, so that two in a row leave a cell empty.
#[inline]
pub(super) fn is_delimiter(character: char) -> bool {
    is_comma(character) || matches!(character, ';' | '；')
}

#[inline]
pub(super) fn is_separator(character: char) -> bool {
    is_space(character) || is_delimiter(character)
}

/// The kinds of gap. The first three are single characters that people also write inside numbers.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Comma,
    Space,
    NoBreakSpace,
    PaddedComma,
    Other,
}

/// A set of kinds of gap, with a bit for each.
type Gaps = u8;

const fn only(gap: Gap) -> Gaps {
    1 << gap as u8
}

const COMMAS: Gaps = only(Gap::Comma) | only(Gap::PaddedComma);

/// What one line's gaps have shown so far.
#[derive(Default)]
pub(super) struct Separators {
    /// The gap being read, and how many commas and semicolons it has.
    gap: Option<Gap>,
    pub delimiters: usize,
    used: Gaps,
    /// The kinds that have stood where no thousands separator could.
    proven: Gaps,
}

impl Separators {
    pub fn extend_gap(&mut self, character: char) {
        self.delimiters += usize::from(is_delimiter(character));
        self.gap = Some(match (self.gap, character) {
            (None, ' ') => Gap::Space,
            (None, '\u{a0}' | '\u{2009}' | '\u{202f}') => Gap::NoBreakSpace,
            (None, _) if is_comma(character) => Gap::Comma,
            (Some(Gap::Comma | Gap::PaddedComma), _) => Gap::PaddedComma,
            _ if is_comma(character) => Gap::PaddedComma,
            _ => Gap::Other,
        });
    }

    /// Ends the gap at `word`, which follows `earlier` numbers on its line.
    pub fn end_gap(&mut self, word: &[u8], earlier: u64) -> Result<(), InputFault> {
        let Some(gap) = self.gap.take() else { return Ok(()) };
        if std::mem::take(&mut self.delimiters) > usize::from(earlier > 0) && !word.is_empty() {
            return Err(InputFault::EmptyCell);
        }
        if earlier == 0 || !word.first().is_some_and(u8::is_ascii_digit) {
            return Ok(());
        }
        if only(gap) & COMMAS != 0 && has_leading_zero(word) {
            return Err(InputFault::ZeroAfterComma);
        }
        self.used |= only(gap);
        if word.len() != 3 || matches!(gap, Gap::PaddedComma | Gap::Other) {
            self.proven |= only(gap);
        }
        // Three numbers are a case whatever their length, as in `99,100, 50`.
        if self.may_have_decimal_comma() || (earlier >= 3 && self.may_group_digits()) {
            return Err(InputFault::MixedSeparators);
        }
        Ok(())
    }

    /// Whether one more gap could show that the line has been misread.
    pub fn are_in_doubt(&self) -> bool {
        self.used & COMMAS != 0 || self.may_group_digits()
    }

    /// As in `3,5;4,5;2`: a comma touches two digits, but other gaps have no comma.
    fn may_have_decimal_comma(&self) -> bool {
        self.used & only(Gap::Comma) != 0 && self.used & !COMMAS != 0
    }

    /// As in `1 500;2 500`: one kind of gap always comes before three digits, and there is another.
    fn may_group_digits(&self) -> bool {
        self.used != self.proven && self.used.count_ones() > 1
    }
}
