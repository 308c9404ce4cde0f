//! Writes plans as text, with no formatting, allocation or division per move.
//!
//! A plan for two pots is a sequence of *rounds* of two moves each, and there are only two kinds
//! of round. So the text of every short *run* of rounds is prepared once, and then only copied.

use std::io::{self, Write};

use crate::format::{Format, Layout, SUCCESS};
use crate::model::{Move, Pot, Transfer};
use crate::solve::{Cycle, Route, kinds_of_round};

/// Output leaves in blocks of about this size.
const BLOCK: usize = 128 * 1024;

/// How many rounds are copied at once.
const RUN: u64 = 4;

/// The bytes kept for the text of one run; `poj` needs them all. All are copied, however many are
/// in use, because a copy of fixed width is only a few machine instructions.
const WIDTH: usize = 72;

/// Up to [`WIDTH`] bytes of finished lines.
#[derive(Clone, Copy)]
struct Snippet {
    bytes: [u8; WIDTH],
    len: usize,
}

impl Snippet {
    const EMPTY: Self = Self { bytes: [0; WIDTH], len: 0 };

    fn with_line(mut self, text: &str) -> Self {
        self.len += copy_line(text, &mut self.bytes[self.len..]);
        self
    }

    /// Copies piece by piece, from first to last. Given the whole, the compiler orders the pieces
    /// otherwise, and that is slower.
    fn copy_to(&self, place: &mut [u8]) {
        for (to, from) in place[..WIDTH].chunks_mut(16).zip(self.bytes.chunks(16)) {
            to.copy_from_slice(from);
        }
    }
}

/// The text of every run of up to [`RUN`] rounds of one cycle. In binary, the index of a run is a
/// 1 followed by a bit for each round's kind.
type Runs = [Snippet; 2 << RUN];

pub(super) struct AnswerWriter<W> {
    output: W,
    layout: Layout,
    unsolvable: &'static str,
    /// The line for each move, at its [`line_index`].
    lines: [Snippet; 9],
    /// The runs of the cycle that fills A, and of the one that fills B.
    runs: [Runs; 2],
    buffer: Vec<u8>,
    /// The bytes of `buffer` in use. It is below [`BLOCK`] between calls, so a snippet always fits.
    len: usize,
}

impl<W: Write> AnswerWriter<W> {
    pub fn new(format: Format, layout: Layout, output: W) -> Self {
        let runs_from = |pots| {
            let kinds = kinds_of_round(pots).map(|round| round.map(|action| format.spell(action)));
            let mut runs: Runs = [Snippet::EMPTY; _];
            for index in 2..runs.len() {
                let [first, pour] = &kinds[index % 2];
                runs[index] = runs[index / 2].with_line(first).with_line(pour);
            }
            runs
        };
        let mut lines = [Snippet::EMPTY; _];
        for action in Move::all(2) {
            lines[line_index(action)] = Snippet::EMPTY.with_line(&format.spell(action));
        }
        Self {
            output,
            layout,
            unsolvable: format.statement().unsolvable,
            lines,
            runs: [[Pot::A, Pot::B], [Pot::B, Pot::A]].map(runs_from),
            buffer: vec![0; BLOCK + WIDTH],
            len: 0,
        }
    }

    /// Writes the answer to one case; `None` is an unsolvable one.
    #[inline]
    pub fn write(&mut self, plan: Option<&Route>) -> io::Result<()> {
        let Some(plan) = plan else { return self.write_line(self.unsolvable) };
        if self.layout != Layout::MovesThenSuccess {
            self.write_line(itoa::Buffer::new().format(plan.len()))?;
        }
        if self.layout == Layout::CountOnly {
            return Ok(());
        }
        match plan {
            Route { opening, cycle: Some(cycle) } if opening.is_empty() && cycle.len % 2 == 0 => {
                self.write_rounds(*cycle)?
            }
            _ => plan.moves().try_for_each(|action| self.write_move(action))?,
        }
        if self.layout == Layout::MovesThenSuccess {
            self.write_line(SUCCESS)?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let len = std::mem::take(&mut self.len);
        self.output.write_all(&self.buffer[..len])?;
        self.output.flush()
    }

    fn write_move(&mut self, action: Move) -> io::Result<()> {
        let line = &self.lines[line_index(action)];
        line.copy_to(&mut self.buffer[self.len..]);
        self.advance(line.len)
    }

    fn write_line(&mut self, text: &str) -> io::Result<()> {
        let len = copy_line(text, &mut self.buffer[self.len..]);
        self.advance(len)
    }

    fn advance(&mut self, len: usize) -> io::Result<()> {
        self.len += len;
        if self.len >= BLOCK { self.flush() } else { Ok(()) }
    }

    /// Writes a cycle run by run. The total water in the pots decides the kind of each round.
    fn write_rounds(&mut self, cycle: Cycle) -> io::Result<()> {
        let (mut left, mut total) = (cycle.len / 2, cycle.start);
        while left > 0 {
            // These are copied out of `self` so that the compiler keeps them in registers.
            let runs = &self.runs[cycle.source.index()];
            let (buffer, mut end) = (&mut self.buffer[..BLOCK + WIDTH], self.len);
            while left > 0 && end < BLOCK {
                let index = (0..RUN).fold(1, |index, _| 2 * index + cycle.play_round(&mut total));
                let wanted = left.min(RUN);
                let run = &runs[index >> (RUN - wanted)];
                run.copy_to(&mut buffer[end..]);
                (end, left) = (end + run.len, left - wanted);
            }
            self.advance(end - self.len)?;
        }
        Ok(())
    }
}

/// A different number below 9 for each move among two pots.
fn line_index(action: Move) -> usize {
    let Transfer { from, to } = action.into();
    3 * from.min(2) + to.min(2)
}

fn copy_line(text: &str, place: &mut [u8]) -> usize {
    place[..text.len()].copy_from_slice(text.as_bytes());
    place[text.len()] = b'\n';
    text.len() + 1
}
