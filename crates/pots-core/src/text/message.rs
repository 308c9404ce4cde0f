//! Puts other people's text, and numbers, into messages.

/// How many characters [`quote`] shows.
const MAX_QUOTED: usize = 40;

/// Makes bytes safe to show on one line of a terminal, an XML file or a spreadsheet. Control
/// characters, invisible ones and bytes that are not UTF-8 become backslash escapes.
///
/// ```
/// assert_eq!(pots_core::text::escape(b"\x1b[2J\xff ok\r"), r"\u{1b}[2J\xff ok\r");
/// ```
pub fn escape(bytes: &[u8]) -> String {
    let is_invisible = |character| {
        matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut escaped = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || is_invisible(character) {
                escaped.extend(character.escape_default());
            } else {
                escaped.push(character);
            }
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

/// A number with its noun: `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of some text, escaped and in backticks.
pub fn quote(bytes: &[u8]) -> String {
    let escaped = escape(bytes);
    match escaped.char_indices().nth(MAX_QUOTED) {
        Some((cut, _)) => format!("`{}...`", &escaped[..cut]),
        None => format!("`{escaped}`"),
    }
}
