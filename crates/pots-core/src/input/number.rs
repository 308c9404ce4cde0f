//! Reads a word as an amount, or says why it is not one.

use crate::model::MAX_AMOUNT;
use crate::text::{has_leading_zero, parse_digits, quote};

/// Why a word is not an amount. Each variant holds the word, quoted for display.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum NumberError {
    #[error("{0} is not a number")]
    Word(String),
    #[error("{0} is negative")]
    Negative(String),
    #[error("{0} is written as a fraction; use whole numbers, in digits alone")]
    Fraction(String),
    #[error("{0} is written with an exponent; write out all of its digits")]
    Exponent(String),
    #[error("{0} is cut off inside its quotes, perhaps by a thousands separator; use digits alone")]
    CutInQuotes(String),
    #[error("{0} is too large: the limit is 10^18")]
    TooLarge(String),
    #[error("{0} has full-width or other non-ASCII digits; use 0 to 9")]
    OtherDigits(String),
    #[error("{0} is not text in UTF-8, or in UTF-16 with a BOM; save the file as UTF-8")]
    NotText(String),
}

/// Reads a capacity, level or target: ASCII digits, up to [`MAX_AMOUNT`].
///
/// # Errors
/// For anything else, saying what it looks like.
///
/// ```
/// assert_eq!(pots_core::parse_amount(b"42"), Ok(42));
/// assert_eq!(pots_core::parse_amount(b"-4").unwrap_err().to_string(), "`-4` is negative");
/// ```
#[inline]
pub fn parse_amount(word: &[u8]) -> Result<u64, NumberError> {
    parse_digits(word).filter(|&amount| amount <= MAX_AMOUNT).ok_or_else(|| diagnose(word))
}

/// Splits `text` after the amount that it starts with, if that has no leading zero. It takes too
/// few digits to pass [`MAX_AMOUNT`].
pub(super) fn split_amount(text: &[u8]) -> Option<(u64, &[u8])> {
    const MAX_DIGITS: usize = MAX_AMOUNT.ilog10() as usize;
    let len = text.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = text.split_at(len);
    Some((parse_digits(digits).filter(|_| !has_leading_zero(digits))?, rest))
}

/// Whether a word might be somebody's way of writing a number, so must not be skipped as a title.
pub(super) fn may_hold_numeral(word: &[u8]) -> bool {
    let text = String::from_utf8_lossy(word);
    let is_unreadable = str::from_utf8(word).is_err() && !word.iter().any(u8::is_ascii_alphabetic);
    is_unreadable || text.chars().any(is_numeral)
}

/// Chinese numerals are listed because Unicode classes them as letters.
fn is_numeral(character: char) -> bool {
    character.is_numeric() || "零一二三四五六七八九十百千万".contains(character)
}

#[cold]
fn diagnose(word: &[u8]) -> NumberError {
    let Some(text) = str::from_utf8(word).ok().filter(|text| !text.contains('\0')) else {
        return NumberError::NotText(quote(word));
    };
    let is_digits_and = |text: &str, marks: &str| {
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || marks.contains(c))
    };
    let error = if is_digits_and(text, "") {
        NumberError::TooLarge
    } else if text.strip_prefix(['-', '−']).is_some_and(|rest| is_digits_and(rest, "./")) {
        NumberError::Negative
    } else if is_digits_and(text, "./") {
        NumberError::Fraction
    } else if text.split_once(['e', 'E']).is_some_and(|(digits, exponent)| {
        is_digits_and(digits, ".") && is_digits_and(exponent, "+-")
    }) {
        NumberError::Exponent
    } else if text.strip_prefix('"').is_some_and(|rest| is_digits_and(rest, "")) {
        NumberError::CutInQuotes
    } else if text.chars().any(|c| !c.is_ascii() && is_numeral(c)) {
        NumberError::OtherDigits
    } else {
        NumberError::Word
    };
    error(quote(word))
}
