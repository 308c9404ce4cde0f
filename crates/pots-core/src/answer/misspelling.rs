//! Guesses what a misspelled word of an answer was meant to be.

use crate::format::{Format, Layout, SUCCESS};
use crate::model::Move;

/// The format's spelling of whatever `found` starts with, ignoring case and punctuation, and
/// understanding the words of the other formats.
pub(super) fn likely_meaning(format: Format, found: &[u8]) -> Option<String> {
    let normalise = |text: &[u8]| -> Vec<u8> {
        let kept = text.iter().filter(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-');
        kept.map(u8::to_ascii_lowercase).collect()
    };
    let found = normalise(found);
    let resembles = |text: &str| {
        // A number such as `-15` is not `-1` misspelled.
        let text = normalise(text.as_bytes());
        let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
        found.starts_with(&text) && !(is_digit(text.last()) && is_digit(found.get(text.len())))
    };
    let statement = format.statement();
    if Format::ALL.iter().any(|other| resembles(other.statement().unsolvable)) {
        return Some(statement.unsolvable.to_owned());
    }
    if statement.layout == Layout::MovesThenSuccess && resembles(SUCCESS) {
        return Some(SUCCESS.to_owned());
    }
    let is_meant = |&action: &Move| Format::ALL.iter().any(|other| resembles(&other.spell(action)));
    let action = Move::all(2).find(is_meant).filter(|_| statement.layout != Layout::CountOnly)?;
    Some(format.spell(action))
}
