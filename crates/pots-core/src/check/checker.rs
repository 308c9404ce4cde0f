//! Checks a whole answer, case by case.

use std::io::{self, Read};

use super::rejection::{Rejection, describe_shortest};
use super::replay::{Replay, Stop};
use super::rules::Rules;
use crate::answer::AnswerReader;
use crate::format::Case;
use crate::input::{Cases, InputError};
use crate::solve::Cycles;
use crate::text::counted;

/// Whether an answer is right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Every case is answered correctly.
    Accepted {
        /// How many there are.
        cases: u64,
    },
    /// The answer is wrong, and this is its first fault.
    Rejected(Box<Rejection>),
}

/// Why an answer could not be judged. None of these is the answer's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the input has no cases, so nothing would be checked")]
    NoCases,
    #[error("the expected answer is itself wrong: {0}")]
    WrongReference(Box<Rejection>),
    #[error("cannot read the expected answer: {0}")]
    ReferenceIo(io::Error),
    #[error("cannot read the answer: {0}")]
    AnswerIo(io::Error),
    #[error(
        "pots itself is at fault: a plan solves `{case}` in {}, but our arithmetic says that {}",
        counted(*.moves, "move"),
        describe_shortest(*.shortest)
    )]
    WrongArithmetic { case: Case, moves: u64, shortest: Option<u64> },
}

/// Replays an answer, and accepts any plan that the rules allow.
///
/// It takes constant memory and time proportional to the text, and reads each reader once.
///
/// # Errors
/// If the input is bad anywhere, even past the answer's first fault, or a reader fails. Also if a
/// plan is shorter than this crate holds possible, which would be a bug in it.
///
/// ```
/// use pots_core::{Fault, Format, Judgement, check};
///
/// let judgement = check(Format::Jugs.into(), "1 1 1".as_bytes(), "fill A success".as_bytes())?;
/// let Judgement::Rejected(rejection) = judgement else { unreachable!() };
/// assert_eq!(rejection.fault, Fault::WrongPot);
/// assert_eq!(rejection.position.levels, [1, 0]);
/// # Ok::<(), pots_core::CheckError>(())
/// ```
pub fn check(rules: Rules, input: impl Read, answer: impl Read) -> Result<Judgement, CheckError> {
    check_with_reference(rules, input, answer, None::<io::Empty>)
}

/// Like [`check`], but also checks the jury's `reference` answer by the same rules.
///
/// # Errors
/// Those of [`check`], and a reference that is itself wrong.
pub fn check_with_reference(
    rules: Rules,
    mut input: impl Read,
    mut answer: impl Read,
    mut reference: Option<impl Read>,
) -> Result<Judgement, CheckError> {
    check_all(rules, &mut input, &mut answer, reference.as_mut().map(|reader| reader as _))
}

/// This takes trait objects so that it is compiled only once.
fn check_all(
    rules: Rules,
    input: &mut dyn Read,
    answer: &mut dyn Read,
    reference: Option<&mut dyn Read>,
) -> Result<Judgement, CheckError> {
    let mut answer = Answer::new(rules, answer, CheckError::AnswerIo);
    let mut reference = reference.map(|reader| Answer::new(rules, reader, CheckError::ReferenceIo));
    let mut cases = Cases::new(rules.format, input);
    let mut next = cases.next().transpose()?;
    let mut number = 0;
    while let Some(case) = next {
        next = cases.next().transpose()?;
        number += 1;
        let cycles = Cycles::new([case.a, case.b], case.target, rules.format.target_pots());
        answer.replay(number, case, cycles, next.is_none())?;
        if let Some(reference) = &mut reference {
            reference.replay(number, case, cycles, next.is_none())?;
        }
    }
    match (reference.and_then(|reference| reference.rejection), answer.rejection) {
        _ if number == 0 => Err(CheckError::NoCases),
        (Some(rejection), _) => Err(CheckError::WrongReference(rejection)),
        (None, Some(rejection)) => Ok(Judgement::Rejected(rejection)),
        (None, None) => Ok(Judgement::Accepted { cases: number }),
    }
}

/// An answer being read, and its first fault.
struct Answer<R> {
    rules: Rules,
    reader: AnswerReader<R>,
    /// Says which of the two answers could not be read.
    on_io_error: fn(io::Error) -> CheckError,
    rejection: Option<Box<Rejection>>,
}

impl<R: Read> Answer<R> {
    fn new(rules: Rules, reader: R, on_io_error: fn(io::Error) -> CheckError) -> Self {
        let reader = AnswerReader::new(rules.format, reader);
        Self { rules, reader, on_io_error, rejection: None }
    }

    fn replay(
        &mut self,
        number: u64,
        case: Case,
        cycles: Cycles,
        is_last: bool,
    ) -> Result<(), CheckError> {
        if self.rejection.is_some() {
            return Ok(());
        }
        let mut replay = Replay::new(self.rules, case, cycles, &mut self.reader);
        let outcome = replay.run(is_last);
        // Replaying moves needs no arithmetic, so where the two disagree, the moves are right.
        if let Some(moves) = replay.impossibly_short_plan() {
            let shortest = cycles.shortest().map(|cycle| cycle.len);
            return Err(CheckError::WrongArithmetic { case, moves, shortest });
        }
        match outcome {
            Ok(()) => {}
            Err(Stop::Fault(fault)) => {
                self.rejection = Some(replay.reject(number, is_last, fault).into());
            }
            Err(Stop::Io(error)) => return Err((self.on_io_error)(error)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Format;

    /// Checks an answer to `3 5 2`, which takes two moves, against the arithmetic of another target.
    fn error_with_arithmetic_of(target: u64, format: Format, text: &str) -> Option<String> {
        let cycles = Cycles::new([3, 5], target, format.target_pots());
        let mut answer = Answer::new(format.into(), text.as_bytes(), CheckError::AnswerIo);
        answer.replay(1, [3, 5, 2].into(), cycles, true).err().map(|error| error.to_string())
    }

    #[test]
    fn a_plan_that_beats_the_arithmetic_is_our_fault_whatever_else_the_answer_says() {
        for (format, text) in [
            (Format::Poj, "2 FILL(2) POUR(2,1)"),
            (Format::Poj, "3 FILL(2) POUR(2,1) DROP(2)"),
            (Format::Jugs, "fill B pour B A success"),
            (Format::PourWater, "fill B pour B A empty B oops"),
        ] {
            for (target, claim) in [(6, "no plan exists"), (4, "the shortest plan has 6 moves")] {
                let expected = format!(
                    "pots itself is at fault: a plan solves `3 5 2` in 2 moves, but our arithmetic \
                     says that {claim}"
                );
                assert_eq!(error_with_arithmetic_of(target, format, text), Some(expected));
            }
            assert_eq!(error_with_arithmetic_of(2, format, text), None);
        }
    }
}
