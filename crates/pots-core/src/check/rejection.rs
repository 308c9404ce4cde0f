//! What is wrong with an answer, and the message that says so.

use std::fmt;
use std::io::{Read, Write};

use crate::answer::{BatchError, answer_preferring};
use crate::format::{Case, Format};
use crate::model::Pot;
use crate::text::counted;

/// The first fault in an answer. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// Which case of the input, from 1.
    pub case_number: u64,
    /// That case.
    pub case: Case,
    /// Whether the input has no other case, so that the message need not name this one.
    pub is_only_case: bool,
    /// Where in the answer the fault was found.
    pub position: Position,
    /// The fault.
    pub fault: Fault,
    /// The first wasted move, if the plan had to be a shortest one.
    pub detour: Option<Detour>,
    /// The pot that the answer to this case began by filling, if it did.
    pub(crate) first_filled: Option<Pot>,
}

/// A point in the replay of one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The line of the answer, from 1.
    pub line: u64,
    /// How many moves have been played.
    pub moves: u64,
    /// The levels of A and B.
    pub levels: [u64; 2],
}

/// The first move that no shortest plan makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    /// The move's line, and the state just before it.
    pub position: Position,
    /// The move, as the format spells it.
    pub played: String,
    /// A move that a shortest plan makes instead; `None` if that plan is already over.
    pub better: Option<String>,
}

const WRONG_POT: &str = "the target is in the wrong pot: it is in A, and must be in B";

/// The ways an answer can be wrong. Text from the answer is escaped and quoted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("wrong count: the answer says {stated}, but {}", describe_shortest(*.shortest))]
    WrongCount { stated: String, shortest: Option<u64> },
    #[error("the target is not reached{}", explain_not_reached(*.last_held, *.solvable))]
    NotReached { last_held: Option<u64>, solvable: bool },
    #[error("{WRONG_POT}; the `pour-water` format accepts this plan, as POJ 1606 and ZOJ 1005 do")]
    WrongPot,
    /// The plan had to be a shortest one, and is too long even if either pot would do.
    #[error("{WRONG_POT}")]
    WrongPotAndNotShortest,
    #[error("the plan is longer than the shortest: {} against {shortest}", counted(*.len, "move"))]
    NotShortest { len: u64, shortest: u64 },
    #[error("the answer says `{said}`, but {}", describe_shortest(Some(*.shortest)))]
    Solvable { said: &'static str, shortest: u64 },
    #[error("unknown move {found}{}", suggest(.meant))]
    UnknownMove { found: String, meant: Option<String> },
    #[error("expected {expected}, found {found}{}", suggest(.meant))]
    Unexpected { expected: String, found: String, meant: Option<String> },
    #[error("the answer ends early: expected {expected}")]
    EndsEarly { expected: String },
    #[error("text after the end of the answer: {found}")]
    TextAfterEnd { found: String },
}

impl Fault {
    /// Whether the answer could not be read (`PE`), as opposed to read and found wrong (`WA`).
    pub fn is_unreadable(&self) -> bool {
        matches!(
            self,
            Self::UnknownMove { .. }
                | Self::Unexpected { .. }
                | Self::EndsEarly { .. }
                | Self::TextAfterEnd { .. }
        )
    }
}

pub(super) fn describe_shortest(shortest: Option<u64>) -> String {
    match shortest {
        Some(len) => format!("the shortest plan has {}", counted(len, "move")),
        None => "no plan exists".to_owned(),
    }
}

fn explain_not_reached(last_held: Option<u64>, solvable: bool) -> String {
    match last_held {
        Some(moves) => format!("; it was there after move {moves}, but only the end counts"),
        None if solvable => String::new(),
        None => format!("; {}", describe_shortest(None)),
    }
}

fn suggest(meant: &Option<String>) -> String {
    meant.as_ref().map_or_else(String::new, |meant| format!("; write `{meant}`"))
}

impl Rejection {
    /// Where the fault is, in words: the case if there are several, the line, and the last move.
    pub fn place(&self) -> String {
        let Position { line, moves, levels: [a, b] } = self.position;
        let mut place = format!("line {line}");
        if !self.is_only_case {
            place = format!("case {} ({}), {place}", self.case_number, self.case);
        }
        if moves > 0 {
            place += &format!(", after move {moves}, A={a} B={b}");
        }
        place
    }

    /// Writes a right answer to the whole `input`. Where there is a choice of shortest plans for
    /// the rejected case, it takes the one that begins as the rejected answer did.
    ///
    /// # Errors
    /// Those of [`answer_cases`](crate::answer_cases).
    pub fn write_right_answer(
        &self,
        format: Format,
        input: impl Read,
        output: impl Write,
    ) -> Result<(), BatchError> {
        let preference = self.first_filled.map(|pot| (self.case_number, pot));
        answer_preferring(format.into(), preference, input, output)
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.fault)?;
        match &self.detour {
            Some(detour) => write!(f, ". {detour}"),
            None => Ok(()),
        }
    }
}

/// Writes a sentence that names the move.
impl fmt::Display for Detour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, moves, levels: [a, b] } = self.position;
        write!(f, "It goes wrong at move {} (line {line}", moves + 1)?;
        if moves > 0 {
            write!(f, ", A={a} B={b}")?;
        }
        write!(f, "): `{}`", self.played)?;
        match &self.better {
            Some(better) => write!(f, ", where a shortest plan has `{better}`"),
            None => write!(f, ", where a shortest plan is already over"),
        }
    }
}
