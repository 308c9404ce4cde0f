//! Replays the answer to one case.

use std::io::{self, Read};

use crate::answer_reader::{AnswerReader, Token};
use crate::check::Rules;
use crate::format::{Case, Format, Layout, SUCCESS};
use crate::number::{has_leading_zero, parse_digits};
use crate::puzzle::{Move, Puzzle};
use crate::rejection::{Detour, Fault, Position, Rejection};
use crate::text::quote;
use crate::two_pots::{self, Cycle};

/// Why a replay ended early.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum Stop {
    Fault(#[from] Fault),
    Io(#[from] io::Error),
}

pub(crate) struct Replay<'a, R> {
    reader: &'a mut AnswerReader<R>,
    format: Format,
    case: Case,
    puzzle: Puzzle,
    shortest: Option<u64>,
    /// The shortest plans that the answer has followed so far, if it has to follow one.
    guides: [Option<Cycle>; 2],
    must_be_shortest: bool,
    moves: u64,
    levels: [u64; 2],
    /// The latest move that left the goal met.
    last_held: Option<u64>,
    detour: Option<Detour>,
}

impl<'a, R: Read> Replay<'a, R> {
    pub fn new(rules: Rules, case: Case, reader: &'a mut AnswerReader<R>) -> Self {
        let format = rules.format;
        let puzzle = format.puzzle(case);
        let cycles = two_pots::cycles(&puzzle).expect("a case is two empty pots and one target");
        let shortest = two_pots::shorter(cycles).map(|cycle| cycle.len);
        let must_be_shortest =
            rules.shortest || format.statement().layout != Layout::MovesThenSuccess;
        let is_guide = |cycle: &Cycle| must_be_shortest && Some(cycle.len) == shortest;
        Self {
            reader,
            format,
            case,
            puzzle,
            shortest,
            guides: cycles.map(|cycle| cycle.filter(is_guide)),
            must_be_shortest,
            moves: 0,
            levels: [0, 0],
            last_held: None,
            detour: None,
        }
    }

    /// Reads and judges this case's answer; after the last case, nothing may follow.
    pub fn run(&mut self, is_last: bool) -> Result<(), Stop> {
        let statement = self.format.statement();
        let first = self.reader.next()?;
        if self.is_phrase(first, statement.unsolvable) {
            if let Some(shortest) = self.shortest {
                return Err(Fault::Solvable { said: statement.unsolvable, shortest }.into());
            }
        } else if statement.layout == Layout::MovesThenSuccess {
            self.moves_then_success(first)?;
        } else {
            let count = self.count(first)?;
            if statement.layout == Layout::CountThenMoves {
                self.counted_moves(count)?;
            } else if Some(count) != self.shortest {
                return Err(self.wrong_count(count.to_string()));
            }
        }
        if is_last && let extra @ (Token::Move(_) | Token::Phrase) = self.reader.next()? {
            return Err(Fault::TextAfterEnd { found: self.reader.describe(extra)?.0 }.into());
        }
        Ok(())
    }

    pub fn reject(self, case_number: u64, fault: Fault) -> Rejection {
        let position = self.position();
        let detour = self.detour.filter(|_| !fault.is_unreadable());
        Rejection { case_number, case: self.case, position, fault, detour }
    }

    fn moves_then_success(&mut self, first: Token) -> Result<(), Stop> {
        let after = match first {
            Token::Move(action) => self.play_from(action, u64::MAX)?,
            _ => Some(first),
        };
        match after {
            Some(token) if !self.is_phrase(token, SUCCESS) => {
                Err(self.not_a_move(token, format!("a move or `{SUCCESS}`")))
            }
            _ => Ok(self.judge_end()?),
        }
    }

    fn count(&mut self, token: Token) -> Result<u64, Stop> {
        let phrase = &self.reader.phrase[..];
        let digits = phrase.strip_prefix(b"-").unwrap_or(phrase);
        match parse_digits(digits).filter(|_| token == Token::Phrase && !has_leading_zero(digits)) {
            Some(count) if digits == phrase && count < u64::MAX => Ok(count),
            Some(_) if self.format.statement().layout == Layout::CountOnly => {
                Err(self.wrong_count(quote(phrase)))
            }
            _ => {
                let unsolvable = self.format.statement().unsolvable;
                Err(self.unexpected(token, format!("the number of moves or `{unsolvable}`")))
            }
        }
    }

    fn counted_moves(&mut self, count: u64) -> Result<(), Stop> {
        if count > 0 {
            let too_soon = match self.reader.next()? {
                Token::Move(action) => self.play_from(action, count)?,
                other => Some(other),
            };
            if let Some(token) = too_soon {
                return Err(self.not_a_move(token, format!("move {} of {count}", self.moves + 1)));
            }
        }
        let Err(fault) = self.judge_end() else { return Ok(()) };
        // If the moves go on, it was the count that stopped the replay too soon.
        let line = self.reader.line;
        let goes_on = matches!(self.reader.next()?, Token::Move(_));
        self.reader.line = line;
        if goes_on && self.shortest.is_some_and(|shortest| count < shortest) {
            return Err(self.wrong_count(count.to_string()));
        }
        Err(fault.into())
    }

    /// Plays `action` and the moves after it, `limit` at most. Returns the token that cut it short.
    fn play_from(&mut self, mut action: Move, limit: u64) -> io::Result<Option<Token>> {
        // The first move decides which shortest plan there is to follow.
        let guides = self.guides.into_iter().flatten();
        let opens_otherwise = |cycle: &Cycle| cycle.moves_after(0).next() != Some(action);
        let mut guide = guides.min_by_key(opens_otherwise).map(|cycle| cycle.moves_after(0));
        let capacities = [self.case.a, self.case.b];
        loop {
            if let Some(better) = guide.as_mut().map(Iterator::next)
                && better != Some(action)
            {
                self.note_detour(action, better);
                guide = None;
            }
            action.apply(&capacities, &mut self.levels);
            self.moves += 1;
            if self.puzzle.goal().is_met_by(&self.levels) {
                self.last_held = Some(self.moves);
            }
            if self.moves == limit {
                return Ok(None);
            }
            match self.reader.next()? {
                Token::Move(next) => action = next,
                other => return Ok(Some(other)),
            }
        }
    }

    #[cold]
    fn note_detour(&mut self, played: Move, better: Option<Move>) {
        let spell = |action| self.format.spell(action);
        let (played, better) = (spell(played), better.map(spell));
        self.detour = Some(Detour { position: self.position(), played, better });
    }

    /// The final state decides.
    fn judge_end(&self) -> Result<(), Fault> {
        match self.shortest {
            _ if self.puzzle.goal().is_met_by(&self.levels) => {}
            Some(_) if self.levels[0] == self.case.target => return Err(Fault::WrongPot),
            shortest => {
                let (last_held, solvable) = (self.last_held, shortest.is_some());
                return Err(Fault::NotReached { last_held, solvable });
            }
        }
        match self.shortest {
            Some(shortest) if self.must_be_shortest && self.moves > shortest => {
                Err(Fault::NotShortest { len: self.moves, shortest })
            }
            _ => Ok(()),
        }
    }

    fn position(&self) -> Position {
        Position { line: self.reader.line, moves: self.moves, levels: self.levels }
    }

    fn is_phrase(&self, token: Token, text: &str) -> bool {
        token == Token::Phrase && self.reader.phrase == text.as_bytes()
    }

    fn wrong_count(&self, stated: String) -> Stop {
        Fault::WrongCount { stated, shortest: self.shortest }.into()
    }

    /// A count or a keyword in place of a move is the next case come too soon, not a misspelling.
    fn not_a_move(&mut self, token: Token, expected: String) -> Stop {
        let is_out_of_place = self.is_phrase(token, self.format.statement().unsolvable)
            || parse_digits(&self.reader.phrase).is_some();
        match self.unexpected(token, expected) {
            Stop::Fault(Fault::Unexpected { found, meant, .. }) if !is_out_of_place => {
                Fault::UnknownMove { found, meant }.into()
            }
            other => other,
        }
    }

    fn unexpected(&mut self, token: Token, expected: String) -> Stop {
        if token == Token::End {
            return Fault::EndsEarly { expected }.into();
        }
        match self.reader.describe(token) {
            Ok((found, meant)) => Fault::Unexpected { expected, found, meant }.into(),
            Err(error) => error.into(),
        }
    }
}
