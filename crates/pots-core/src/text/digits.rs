//! The one place where digits become a number.

/// Reads ASCII digits. Anything too large for a `u64` reads as `u64::MAX`.
#[inline]
pub(crate) fn parse_digits(word: &[u8]) -> Option<u64> {
    let push = |number: u64, byte: &u8| {
        let digit = char::from(*byte).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit.into()))
    };
    word.iter().try_fold(0, push).filter(|_| !word.is_empty())
}

pub(crate) fn has_leading_zero(word: &[u8]) -> bool {
    matches!(word, [b'0', b'0'..=b'9', ..])
}
