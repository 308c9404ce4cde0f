//! Replays the answer to one case.

use std::io::{self, Read};

use super::rejection::{Detour, Fault, Position, Rejection};
use super::rules::Rules;
use crate::answer::{AnswerReader, Token};
use crate::format::{Case, Format, Layout, SUCCESS, Statement};
use crate::model::{Move, Pot, Water};
use crate::solve::{Cycle, Cycles};
use crate::text::{has_leading_zero, parse_digits, quote};

/// Why a replay ended early.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) enum Stop {
    Fault(#[from] Fault),
    Io(#[from] io::Error),
}

pub(super) struct Replay<'a, R> {
    reader: &'a mut AnswerReader<R>,
    format: Format,
    case: Case,
    /// The level that would meet the goal in each pot.
    wanted: [Option<u64>; 2],
    /// The length of a shortest plan, if there is a plan.
    shortest: Option<u64>,
    cycles: Cycles,
    must_be_shortest: bool,
    moves: u64,
    levels: [u64; 2],
    /// The fewest moves after which the goal was met, and the most.
    first_held: Option<u64>,
    last_held: Option<u64>,
    detour: Option<Detour>,
    first_filled: Option<Pot>,
}

impl<'a, R: Read> Replay<'a, R> {
    pub fn new(rules: Rules, case: Case, cycles: Cycles, reader: &'a mut AnswerReader<R>) -> Self {
        let format = rules.format;
        let shortest = cycles.shortest().map(|cycle| cycle.len);
        Self {
            reader,
            format,
            case,
            wanted: format.target_pots().map(|may_hold| may_hold.then_some(case.target)),
            shortest,
            cycles,
            must_be_shortest: rules.require_shortest(),
            moves: 0,
            levels: [0, 0],
            first_held: (case.target == 0).then_some(0),
            last_held: None,
            detour: None,
            first_filled: None,
        }
    }

    /// Reads and judges this case's answer; after the last case, nothing may follow.
    pub fn run(&mut self, is_last: bool) -> Result<(), Stop> {
        let &Statement { layout, unsolvable, .. } = self.format.statement();
        let after_moves =
            if layout == Layout::MovesThenSuccess { self.play(u64::MAX)? } else { None };
        let token = after_moves.map_or_else(|| self.reader.next(), Ok)?;
        if self.moves == 0 && self.is_phrase(token, unsolvable) {
            if let Some(shortest) = self.shortest {
                return Err(Fault::Solvable { said: unsolvable, shortest }.into());
            }
        } else if layout == Layout::MovesThenSuccess {
            if !self.is_phrase(token, SUCCESS) {
                return Err(self.not_a_move(token, format!("a move or `{SUCCESS}`")));
            }
            self.check_final_state()?;
        } else {
            let count = self.read_count(token)?;
            if layout == Layout::CountThenMoves {
                self.check_counted_moves(count)?;
            } else if Some(count) != self.shortest {
                return Err(self.wrong_count(count.to_string()));
            }
        }
        if is_last && let extra @ (Token::Move(_) | Token::Phrase) = self.reader.next()? {
            return Err(Fault::TextAfterEnd { found: self.reader.describe(extra)?.0 }.into());
        }
        Ok(())
    }

    /// How many of the moves reached the goal, if the arithmetic says that so few cannot.
    pub fn impossibly_short_plan(&self) -> Option<u64> {
        self.first_held.filter(|&moves| self.shortest.is_none_or(|shortest| moves < shortest))
    }

    pub fn reject(self, case_number: u64, is_last: bool, fault: Fault) -> Rejection {
        let position = self.position();
        let detour = self.detour.filter(|_| !fault.is_unreadable());
        let is_only_case = case_number == 1 && is_last;
        Rejection {
            case_number,
            case: self.case,
            is_only_case,
            position,
            fault,
            detour,
            first_filled: self.first_filled,
        }
    }

    fn read_count(&mut self, token: Token) -> Result<u64, Stop> {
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

    fn check_counted_moves(&mut self, count: u64) -> Result<(), Stop> {
        if count > 0
            && let Some(token) = self.play(count)?
        {
            return Err(self.not_a_move(token, format!("move {} of {count}", self.moves + 1)));
        }
        let Err(fault) = self.check_final_state() else { return Ok(()) };
        // If more moves follow, the plan may be right and only its count too small.
        let line = self.reader.line;
        let goes_on = matches!(self.reader.next()?, Token::Move(_));
        self.reader.line = line;
        if goes_on && self.shortest.is_some_and(|shortest| count < shortest) {
            return Err(self.wrong_count(count.to_string()));
        }
        Err(fault.into())
    }

    /// Plays `limit` moves, or returns the token that came in place of one.
    fn play(&mut self, limit: u64) -> io::Result<Option<Token>> {
        let (cycles, wanted) = (self.cycles, self.wanted);
        let follow = |cycle: Cycle| cycle.moves_after(0);
        let mut expected_moves = cycles.shortest().filter(|_| self.must_be_shortest).map(follow);
        let mut water = Water::new(&[self.case.a, self.case.b], &[0, 0]);
        let (mut moves, mut last_held, mut first_detour) = (0, None, None);
        let stopped_at = self.reader.for_each_move(
            // This runs for every move, and inlining it saves 7% of the instructions of `check`.
            #[inline(always)]
            |action, transfer, line| {
                if let (0, Move::Fill(pot)) = (moves, action) {
                    self.first_filled = Some(pot);
                }
                if let Some(shortest) = &mut expected_moves {
                    // If both cycles are shortest, the first move says which one to compare with.
                    if (moves, action) == (0, Move::Fill(Pot::B))
                        && let Some(other) = cycles.shortest_from(Pot::B)
                    {
                        *shortest = follow(other);
                    }
                    let better = shortest.next();
                    if better != Some(action) {
                        first_detour = Some((
                            Position { line, moves, levels: water.levels() },
                            action,
                            better,
                        ));
                        expected_moves = None;
                    }
                }
                water.play(transfer);
                moves += 1;
                if meets_goal(wanted, water.levels()) {
                    self.first_held.get_or_insert(moves);
                    last_held = Some(moves);
                }
                moves < limit
            },
        );
        (self.moves, self.levels, self.last_held) = (moves, water.levels(), last_held);
        let spell = |action| self.format.spell(action);
        self.detour = first_detour.map(|(position, played, better)| Detour {
            position,
            played: spell(played),
            better: better.map(spell),
        });
        stopped_at
    }

    /// Only the levels after the last move count, not those on the way.
    fn check_final_state(&self) -> Result<(), Fault> {
        match self.shortest {
            _ if meets_goal(self.wanted, self.levels) => {}
            Some(_) if self.levels[0] == self.case.target => return Err(self.wrong_pot()),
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

    fn wrong_pot(&self) -> Fault {
        let either_pot = Cycles::new(
            [self.case.a, self.case.b],
            self.case.target,
            Format::PourWater.target_pots(),
        )
        .shortest();
        if self.must_be_shortest && either_pot.is_some_and(|cycle| cycle.len < self.moves) {
            Fault::WrongPotAndNotShortest
        } else {
            Fault::WrongPot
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

    /// The fault for a token that stands where a move should. A count or the word for "unsolvable"
    /// is not called an unknown move, because it more likely starts the next case's answer.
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

fn meets_goal(wanted: [Option<u64>; 2], [a, b]: [u64; 2]) -> bool {
    wanted[0] == Some(a) || wanted[1] == Some(b)
}
