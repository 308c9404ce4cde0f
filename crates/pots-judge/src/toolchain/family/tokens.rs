//! Splits C, C++, Java and Rust into tokens, in one pass, to find a `main` and Java's names.

use std::iter;

/// The token that stands for any string or character literal.
const LITERAL: &str = "\"";

/// Words, single punctuation marks and literals. Comments are dropped.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let (token, len) = match rest.chars().next()? {
                '/' if rest.starts_with("//") => {
                    ("", rest.find(['\r', '\n']).unwrap_or(rest.len()))
                }
                '/' if rest.starts_with("/*") => ("", len_through(rest, 2, "*/")),
                '"' if rest.starts_with("\"\"\"") => (LITERAL, len_through(rest, 3, "\"\"\"")),
                '"' => (LITERAL, string_len(rest)),
                '\'' => character_len(rest).map_or(("'", 1), |len| (LITERAL, len)),
                first => {
                    let word_len = rest.find(|next| !is_in_word(next)).unwrap_or(rest.len());
                    let len = word_len.max(first.len_utf8());
                    (&rest[..len], len)
                }
            };
            rest = &rest[len..];
            if !token.is_empty() {
                return Some(token);
            }
        }
    })
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The length up to and including the first `end` after `start` bytes.
fn len_through(text: &str, start: usize, end: &str) -> usize {
    text[start..].find(end).map_or(text.len(), |index| start + index + end.len())
}

fn string_len(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |index| index + 1)
}

/// `None` for an apostrophe that opens no literal, as in `&'a str` or `1'000`.
fn character_len(text: &str) -> Option<usize> {
    let (skipped, most) = if text.starts_with("'\\") { (3, 10) } else { (2, 1) };
    let mut ahead = text.char_indices().skip(skipped).take(most);
    ahead.find(|&(_, character)| character == '\'').map(|(index, _)| index + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_literals_hide_what_they_hold() {
        let code = r#"a/* { */ "\"{" '{' '\'' &'b 倒水 // it's }
            """ " """;"#;
        assert_eq!(super::tokens(code).collect::<Vec<_>>().join(" "), r#"a " " " & ' b 倒水 " ;"#);
    }
}
