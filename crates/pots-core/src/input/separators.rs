//! What stands between a line's numbers, and whether it might be a thousands separator instead.

use super::error::InputFault;
use crate::text::{has_leading_zero, is_space};

// The kinds of gap, as bits. The first three can stand inside a number.
const COMMA: u8 = 1;
const SPACE: u8 = 2;
const NO_BREAK_SPACE: u8 = 4;
const PADDED_COMMA: u8 = 8;
const OTHER: u8 = 16;
const COMMAS: u8 = COMMA | PADDED_COMMA;

#[inline]
pub(super) fn is_comma(character: char) -> bool {
    matches!(character, ',' | '，')
}

#[inline]
pub(super) fn is_separator(character: char) -> bool {
    is_space(character) || is_comma(character) || matches!(character, ';' | '；')
}

/// The gaps of one line so far.
#[derive(Default)]
pub(super) struct Separators {
    /// The kind of the gap being read; 0 before its first character.
    gap: u8,
    kinds: u8,
    /// The kinds that have stood where no thousands separator could.
    cleared: u8,
}

impl Separators {
    pub fn extend_gap(&mut self, character: char) {
        self.gap = match (self.gap, character) {
            (0, ' ') => SPACE,
            (0, '\u{a0}' | '\u{2009}' | '\u{202f}') => NO_BREAK_SPACE,
            (0, _) if is_comma(character) => COMMA,
            (gap, _) if gap & COMMAS != 0 || is_comma(character) => PADDED_COMMA,
            _ => OTHER,
        };
    }

    /// Ends the gap at `word`, which follows `earlier` numbers on its line.
    pub fn end_gap(&mut self, word: &[u8], earlier: u64) -> Result<(), InputFault> {
        let gap = std::mem::take(&mut self.gap);
        if earlier == 0 || !word.first().is_some_and(u8::is_ascii_digit) {
            return Ok(());
        }
        self.kinds |= gap;
        self.cleared |= if word.len() == 3 { gap & (PADDED_COMMA | OTHER) } else { gap };
        if gap & COMMAS != 0 && has_leading_zero(word) {
            return Err(InputFault::ZeroAfterComma);
        }
        let mixes_commas = self.kinds & COMMAS != 0 && self.kinds & !COMMAS != 0;
        // Three numbers are a case however they are separated, as in `99,100, 50`.
        if mixes_commas || (earlier >= 3 && self.may_group_digits()) {
            return Err(InputFault::MixedSeparators);
        }
        Ok(())
    }

    /// Whether the next gap could still show that the line has been misread.
    pub fn are_in_doubt(&self) -> bool {
        self.kinds & COMMAS != 0 || self.may_group_digits()
    }

    /// As in `1 500;2 500`: one kind of gap always comes before three digits, and there is another.
    fn may_group_digits(&self) -> bool {
        self.kinds != self.cleared && !self.kinds.is_power_of_two()
    }
}
