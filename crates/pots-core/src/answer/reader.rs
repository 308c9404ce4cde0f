//! Reads an answer as moves and other words.

use std::io::{self, Read};

use super::misspelling::likely_meaning;
use crate::format::Format;
use crate::model::{Move, Transfer};
use crate::text::{Scanner, is_line_end, is_space, quote};

/// The next thing in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Move(Move),
    /// Anything else; [`AnswerReader::phrase`] has the words.
    Phrase,
    End,
}

/// The moves of two pots: a fill, an empty and a pour for each.
const MOVES: usize = 6;

/// The most bytes in a move's spelling, which must fit in [`Spelling::packed`].
const MAX_SPELLING: usize = size_of::<u128>() - 1;

/// How the format writes one move.
struct Spelling {
    action: Move,
    transfer: Transfer,
    text: String,
    /// `text` as a little-endian integer, so that one comparison finds it in the answer.
    packed: u128,
    /// The bits of `packed` that `text` covers.
    mask: u128,
}

pub(crate) struct AnswerReader<R> {
    scanner: Scanner<R>,
    format: Format,
    vocabulary: [Spelling; MOVES],
    /// The words of the latest [`Token::Phrase`], joined by spaces.
    pub phrase: Vec<u8>,
    /// The line on which the latest token started. The end of the answer does not move it.
    pub line: u64,
}

impl<R: Read> AnswerReader<R> {
    pub fn new(format: Format, reader: R) -> Self {
        let spell = |action| {
            let text = format.spell(action);
            debug_assert!(text.len() <= MAX_SPELLING);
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
        let vocabulary =
            [(); MOVES].map(|()| spell(moves.next().expect("two pots have six moves")));
        Self { scanner: Scanner::new(reader), format, vocabulary, phrase: Vec::new(), line: 1 }
    }

    /// Calls `play` with each move and its line. Returns `None` once `play` returns false, or else
    /// the first token that is not a move.
    pub fn for_each_move(
        &mut self,
        mut play: impl FnMut(Move, Transfer, u64) -> bool,
    ) -> io::Result<Option<Token>> {
        let mut wants_more = true;
        while wants_more {
            self.scanner.skip(is_space)?;
            // The fast path takes moves that are spaced as usual and lie wholly in the buffer.
            // `next` takes all others.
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

    /// Reads one token. A move may be several words, so it reads on while the words begin a move.
    pub fn next(&mut self) -> io::Result<Token> {
        if self.scanner.skip(is_space)?.is_none() {
            return Ok(Token::End);
        }
        self.line = self.scanner.line;
        self.phrase.clear();
        loop {
            let word = self.scanner.peek_word(is_space)?;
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

    /// Quotes an unexpected token and the rest of its line, and guesses what it was meant to be.
    pub fn describe(&mut self, token: Token) -> io::Result<(String, Option<String>)> {
        if let Token::Move(action) = token {
            return Ok((quote(self.format.spell(action).as_bytes()), None));
        }
        let found = [&self.phrase, self.scanner.peek_word(is_line_end)?.trim_ascii_end()].concat();
        let meant =
            likely_meaning(self.format, &found).filter(|meant| meant.as_bytes() != self.phrase);
        Ok((quote(&found), meant))
    }
}
