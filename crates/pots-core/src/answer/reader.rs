//! Text to moves, from the vocabulary that the writer uses.

use std::io::{self, Read};

use crate::format::statement::{Format, Layout, SUCCESS};
use crate::model::puzzle::Move;
use crate::model::transfer::Transfer;
use crate::text::quote;
use crate::text::scanner::{Scanner, is_line_end, is_space};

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
    transfer: Transfer,
    text: String,
    packed: u128,
    mask: u128,
}

pub(crate) struct AnswerReader<R> {
    scanner: Scanner<R>,
    format: Format,
    vocabulary: [Spelling; 6],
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
            Spelling {
                action,
                transfer: action.into(),
                packed,
                mask: (1 << (8 * text.len())) - 1,
                text,
            }
        };
        let mut moves = Move::all(2);
        let vocabulary = [(); 6].map(|()| spell(moves.next().expect("two pots have six moves")));
        Self { scanner: Scanner::new(reader), format, vocabulary, phrase: Vec::new(), line: 1 }
    }

    /// Hands `play` each move, with its line, until it returns false or something else comes.
    /// Returns that something.
    #[inline(always)]
    pub fn moves(
        &mut self,
        mut play: impl FnMut(Move, Transfer, u64) -> bool,
    ) -> io::Result<Option<Token>> {
        let mut wants_more = true;
        while wants_more {
            self.scanner.skip(is_space)?;
            // Nearly every move is spelled as we spell it, and lies whole in the buffer.
            let (buffered, first_line) = (self.scanner.buffered(), self.scanner.line);
            let (mut rest, mut line) = (buffered, first_line);
            while wants_more
                && let Some(ahead) = rest.first_chunk().copied().map(u128::from_le_bytes)
                && let Some(found) =
                    self.vocabulary.iter().find(|one| ahead & one.mask == one.packed)
            {
                self.line = line;
                (rest, line) = match &rest[found.text.len()..] {
                    [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => (after, line + 1),
                    [b' ', after @ ..] => (after, line),
                    _ => break,
                };
                wants_more = play(found.action, found.transfer, self.line);
            }
            let len = buffered.len() - rest.len();
            self.scanner.consume_lines(len, line - first_line);
            if len == 0 {
                match self.next()? {
                    Token::Move(action) => wants_more = play(action, action.into(), self.line),
                    other => return Ok(Some(other)),
                }
            }
        }
        Ok(None)
    }

    /// Reads words for as long as they are the start of some move.
    pub fn next(&mut self) -> io::Result<Token> {
        if self.scanner.skip(is_space)?.is_none() {
            return Ok(Token::End);
        }
        self.line = self.scanner.line;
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
