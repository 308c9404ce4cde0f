//! Answers every case of an input.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use super::writer::AnswerWriter;
use crate::format::{Case, Format, Layout};
use crate::input::{Cases, InputError};
use crate::model::Pot;
use crate::solve::{Cycles, DEFAULT_MAX_STATES, Route, SearchError, TooManySteps, search};

/// The default limit on the moves of a printed plan. That many are about a gigabyte of text.
pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

/// How plans are found. Both give the same ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Engine {
    /// The closed form, in logarithmic time
    #[default]
    Auto,
    /// Breadth-first search, in time proportional to A + B
    Bfs,
}

/// What [`answer_cases`] reads and writes.
#[derive(Clone, Copy, Debug)]
pub struct BatchOptions {
    /// The format of the input and the answer.
    pub format: Format,
    /// Write only the number of moves.
    pub count_only: bool,
    /// How to find plans.
    pub engine: Engine,
    /// Refuse to write out a longer plan. Counts have no limit.
    pub max_steps: u64,
}

/// The format's own answer, from the fastest engine.
impl From<Format> for BatchOptions {
    fn from(format: Format) -> Self {
        Self { format, count_only: false, engine: Engine::Auto, max_steps: DEFAULT_MAX_STEPS }
    }
}

/// Why [`answer_cases`] stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum BatchError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("line {line}: case `{case}`: {cause}")]
    Search { line: u64, case: Case, cause: SearchError },
    #[error("line {line}: case `{case}`: {cause}")]
    TooManySteps { line: u64, case: Case, cause: TooManySteps },
    #[error("cannot write the answer")]
    Output(#[source] io::Error),
}

/// Answers every case of `input`, in time proportional to the output. Unless the engine is a
/// search, it takes constant memory.
///
/// It does its own buffering, and flushes before each read, so whoever is sending cases gets each
/// answer without having to send more.
///
/// # Errors
/// At the first case that cannot be read, solved or written. Earlier answers are still written.
///
/// ```
/// use pots_core::{Format, answer_cases};
///
/// let mut answer = Vec::new();
/// answer_cases(Format::PourWater.into(), "2 7 5".as_bytes(), &mut answer)?;
/// assert_eq!(answer, b"fill B\npour B A\nsuccess\n");
/// # Ok::<(), pots_core::BatchError>(())
/// ```
pub fn answer_cases(
    options: BatchOptions,
    input: impl Read,
    output: impl Write,
) -> Result<(), BatchError> {
    answer_preferring(options, None, input, output)
}

/// Like [`answer_cases`]. But if filling either pot first is as short, the case with this number,
/// from 1, begins by filling this pot.
pub(crate) fn answer_preferring(
    options: BatchOptions,
    preference: Option<(u64, Pot)>,
    input: impl Read,
    output: impl Write,
) -> Result<(), BatchError> {
    let BatchOptions { format, count_only, engine, max_steps } = options;
    let layout = if count_only { Layout::CountOnly } else { format.statement().layout };
    let max_steps = if layout == Layout::CountOnly { u64::MAX } else { max_steps };
    let writer = RefCell::new(AnswerWriter::new(format, layout, output));
    let mut failed_flush = None;
    let mut cases =
        Cases::new(format, FlushFirst { input, writer: &writer, failure: &mut failed_flush });

    let mut answer_all = || {
        for number in 1.. {
            let Some(case) = cases.next().transpose()? else { break };
            let line = cases.line();
            let route = match engine {
                Engine::Auto => {
                    let cycles = Cycles::new([case.a, case.b], case.target, format.target_pots());
                    let preferred = match preference {
                        Some((wanted, pot)) if wanted == number => cycles.shortest_from(pot),
                        _ => None,
                    };
                    preferred.or_else(|| cycles.shortest()).map(Route::from)
                }
                Engine::Bfs => search(&format.puzzle(case), DEFAULT_MAX_STATES)
                    .map_err(|cause| BatchError::Search { line, case, cause })?
                    .into_route(),
            };
            TooManySteps::check(route.as_ref().map_or(0, Route::len), max_steps)
                .map_err(|cause| BatchError::TooManySteps { line, case, cause })?;
            writer.borrow_mut().write(route.as_ref()).map_err(BatchError::Output)?;
        }
        Ok(())
    };
    let outcome = answer_all();
    failed_flush.map_or_else(|| writer.borrow_mut().flush(), Err).map_err(BatchError::Output)?;
    outcome
}

/// A reader that sends the answers so far before it waits for more input.
struct FlushFirst<'a, R, W> {
    input: R,
    writer: &'a RefCell<AnswerWriter<W>>,
    /// A failure to write is kept here, so that it is not reported as a failure to read.
    failure: &'a mut Option<io::Error>,
}

impl<R: Read, W: Write> Read for FlushFirst<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.writer.borrow_mut().flush() {
            Ok(()) => self.input.read(buffer),
            Err(error) => {
                *self.failure = Some(error);
                Err(io::ErrorKind::Other.into())
            }
        }
    }
}
