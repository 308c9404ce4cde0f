//! What the commands of every language share: their variables and their placeholders.

use std::ffi::{OsStr, OsString};

use super::family::python;

/// The variables that every compiler and every built program gets.
pub(super) fn environment() -> Vec<(String, OsString)> {
    // We read the tools' messages, and `LANGUAGE` would translate them in spite of the locale.
    let english = [("LC_ALL", "C.UTF-8"), ("LANGUAGE", "")];
    let others = [("ONLINE_JUDGE", "1"), python::FIXED_HASH_SEED];
    english.into_iter().chain(others).map(variable).collect()
}

pub(super) fn variable((name, value): (&str, &str)) -> (String, OsString) {
    (name.to_owned(), value.into())
}

/// Replaces each placeholder in a word of a command.
pub(super) fn fill(word: &OsStr, values: &[(&str, &OsStr)]) -> OsString {
    let Some(mut rest) = word.to_str() else { return word.to_owned() };
    let mut filled = OsString::new();
    while let Some(brace) = rest.find('{') {
        filled.push(&rest[..brace]);
        rest = &rest[brace..];
        let known = values.iter().find(|(name, _)| rest.starts_with(name));
        let (name, value) = known.copied().unwrap_or(("{", "{".as_ref()));
        filled.push(value);
        rest = &rest[name.len()..];
    }
    filled.push(rest);
    filled
}
