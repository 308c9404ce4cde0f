//! Checks a whole answer, case by case.

use std::io::{self, Read};

use super::rejection::Rejection;
use super::replay::{Replay, Stop};
use super::rules::Rules;
use crate::answer::AnswerReader;
use crate::format::Case;
use crate::input::{Cases, InputError};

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
}

/// Replays an answer, and accepts any plan that the rules allow.
///
/// It takes constant memory and time proportional to the text, and reads each reader once.
///
/// # Errors
/// If the input is bad anywhere, even past the answer's first fault, or a reader fails.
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
    let mut answer = Answer::new(rules, answer);
    let mut reference = reference.map(|reader| Answer::new(rules, reader));
    let mut cases = Cases::new(rules.format, input);
    let mut next = cases.next().transpose()?;
    let mut number = 0;
    while let Some(case) = next {
        next = cases.next().transpose()?;
        number += 1;
        answer.replay(number, case, next.is_none()).map_err(CheckError::AnswerIo)?;
        if let Some(reference) = &mut reference {
            reference.replay(number, case, next.is_none()).map_err(CheckError::ReferenceIo)?;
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
    rejection: Option<Box<Rejection>>,
}

impl<R: Read> Answer<R> {
    fn new(rules: Rules, reader: R) -> Self {
        Self { rules, reader: AnswerReader::new(rules.format, reader), rejection: None }
    }

    fn replay(&mut self, number: u64, case: Case, is_last: bool) -> io::Result<()> {
        if self.rejection.is_none() {
            let mut replay = Replay::new(self.rules, case, &mut self.reader);
            match replay.run(is_last) {
                Ok(()) => {}
                Err(Stop::Fault(fault)) => {
                    self.rejection = Some(replay.reject(number, is_last, fault).into())
                }
                Err(Stop::Io(error)) => return Err(error),
            }
        }
        Ok(())
    }
}
