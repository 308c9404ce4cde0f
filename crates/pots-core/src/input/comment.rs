//! Tells a comment from what a spreadsheet saves in place of a number. Both start with `#`.

use super::separators::is_separator;

/// Whether `rest`, which runs from a `#` to the end of a line, starts with an error cell such as
/// `#N/A`, `#WERT!` or `########`. The line has had `earlier` numbers.
///
/// Every language has its own names for errors, so only their shape is used. An error has no space
/// or digit after its `#` and no lower-case letter, and it stands among numbers and other errors.
pub(super) fn is_error_cell(rest: &[u8], earlier: u64) -> bool {
    let rest = String::from_utf8_lossy(rest);
    if rest.chars().nth(1).is_none_or(|next| next.is_whitespace() || next.is_numeric()) {
        return false;
    }
    let words: Vec<&str> = rest.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_cell = |word: &&str| {
        word.trim_start_matches('"').starts_with(|first: char| first == '#' || first.is_numeric())
    };
    let fills_whole_cases = (earlier + words.len() as u64).is_multiple_of(3);
    // With one number a line there are no cases to fill, but `#N/A` still differs from `#TODO`.
    let has_error_mark =
        words[0].contains(['/', '!', '?']) && words[0].contains(char::is_uppercase);
    !words[0].contains(char::is_lowercase)
        && words.iter().all(is_cell)
        && (fills_whole_cases || has_error_mark)
}
