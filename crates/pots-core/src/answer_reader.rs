//! Text to moves, from the vocabulary that the writer uses.

use std::io::{self, Read};

use crate::format::{Format, Layout, SUCCESS};
use crate::puzzle::Move;
use crate::scanner::{Scanner, is_line_end, is_space};
use crate::text::quote;

/// The next thing in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Move(Move),
    /// Anything else; [`AnswerReader::phrase`] has the words.
    Phrase,
    End,
}

/// A move's spelling, also as one integer to compare with sixteen bytes of the answer.
struct Spelling {
    action: Move,
    text: String,
    packed: u128,
    mask: u128,
}

pub(crate) struct AnswerReader<R> {
    scanner: Scanner<R>,
    format: Format,
    vocabulary: Vec<Spelling>,
    /// The words of the latest [`Token::Phrase`], joined by spaces.
    pub phrase: Vec<u8>,
    /// The line on which the latest token started. The end of the answer does not move it.
    pub line: u64,
}

impl<R: Read> AnswerReader<R> {
    pub fn new(format: Format, reader: R) -> Self {
        let spell = |action| {
            let text = format.spell(action);
            let packed = text.bytes().rfold(0, |packed, byte| packed << 8 | u128::from(byte));
            Spelling { action, packed, mask: (1 << (8 * text.len())) - 1, text }
        };
        let vocabulary = Move::all(2).map(spell).collect();
        Self { scanner: Scanner::new(reader), format, vocabulary, phrase: Vec::new(), line: 1 }
    }

    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Token> {
        if self.scanner.skip(is_space)?.is_none() {
            return Ok(Token::End);
        }
        self.line = self.scanner.line;
        // Nearly every move is spelled with single spaces and lies whole in the buffer.
        if let Some(ahead) = self.scanner.buffered().first_chunk() {
            let packed = u128::from_le_bytes(*ahead);
            if let Some(found) = self.vocabulary.iter().find(|one| packed & one.mask == one.packed)
                && ahead[found.text.len()].is_ascii_whitespace()
            {
                self.scanner.consume(found.text.len());
                return Ok(Token::Move(found.action));
            }
        }
        self.next_word_by_word()
    }

    /// Reads words for as long as they are the start of some move.
    fn next_word_by_word(&mut self) -> io::Result<Token> {
        self.phrase.clear();
        loop {
            let word = self.scanner.word(is_space)?;
            let len = word.len();
            self.phrase.extend_from_slice(word);
            self.scanner.consume(len);
            let mut may_go_on = false;
            for spelling in &self.vocabulary {
                match spelling.text.as_bytes().strip_prefix(&self.phrase[..]) {
                    Some([]) => return Ok(Token::Move(spelling.action)),
                    Some([b' ', ..]) => may_go_on = true,
                    _ => {}
                }
            }
            if !may_go_on || self.scanner.skip(is_space)?.is_none() {
                return Ok(Token::Phrase);
            }
            self.phrase.push(b' ');
        }
    }

    /// An unwelcome token and the rest of its line, quoted, with the spelling it may have meant.
    pub fn describe(&mut self, token: Token) -> io::Result<(String, Option<String>)> {
        if let Token::Move(action) = token {
            return Ok((quote(self.format.spell(action).as_bytes()), None));
        }
        let found = [&self.phrase, self.scanner.word(is_line_end)?.trim_ascii_end()].concat();
        let meant =
            likely_meaning(self.format, &found).filter(|meant| meant.as_bytes() != self.phrase);
        Ok((quote(&found), meant))
    }
}

/// The format's spelling of whatever `found` starts with, ignoring case and punctuation, and
/// understanding the words of the other formats.
fn likely_meaning(format: Format, found: &[u8]) -> Option<String> {
    let essence = |text: &[u8]| -> Vec<u8> {
        let kept = text.iter().filter(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-');
        kept.map(u8::to_ascii_lowercase).collect()
    };
    let found = essence(found);
    let resembles = |text: &str| found.starts_with(&essence(text.as_bytes()));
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
