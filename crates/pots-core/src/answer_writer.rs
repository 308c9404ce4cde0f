//! Plans to text, with no formatting, allocation or division per move.

use std::io::{self, Write};

use crate::format::{Format, Layout, SUCCESS};
use crate::plan::{Plan, Route};
use crate::puzzle::Move;
use crate::two_pots::Cycle;

/// Output leaves in blocks of about this size.
const BLOCK: usize = 128 * 1024;

/// Room for the longest round or count. Copying a fixed width is two machine instructions.
const WIDTH: usize = 32;

/// Up to [`WIDTH`] bytes of finished lines.
#[derive(Clone, Copy, Default)]
struct Snippet {
    bytes: [u8; WIDTH],
    len: usize,
}

impl Snippet {
    fn line(text: &str) -> Self {
        let mut bytes = [b'\n'; WIDTH];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, len: text.len() + 1 }
    }

    fn then(mut self, next: Self) -> Self {
        self.bytes[self.len..][..next.len].copy_from_slice(&next.bytes[..next.len]);
        self.len += next.len;
        self
    }
}

pub(crate) struct AnswerWriter<W> {
    output: W,
    layout: Layout,
    unsolvable: Snippet,
    vocabulary: Vec<(Move, Snippet)>,
    buffer: Vec<u8>,
    /// Below [`BLOCK`] between calls, so a snippet always fits.
    len: usize,
}

impl<W: Write> AnswerWriter<W> {
    pub fn new(format: Format, layout: Layout, output: W) -> Self {
        let spell = |action| (action, Snippet::line(&format.spell(action)));
        Self {
            output,
            layout,
            unsolvable: Snippet::line(format.statement().unsolvable),
            vocabulary: Move::all(2).map(spell).collect(),
            buffer: vec![0; BLOCK + WIDTH],
            len: 0,
        }
    }

    /// Writes the answer to one case; `None` is an unsolvable one.
    pub fn write(&mut self, plan: Option<&Plan>) -> io::Result<()> {
        let Some(plan) = plan else { return self.put(self.unsolvable) };
        if self.layout != Layout::MovesThenSuccess {
            self.put(Snippet::line(itoa::Buffer::new().format(plan.len())))?;
        }
        if self.layout == Layout::CountOnly {
            return Ok(());
        }
        match &plan.route {
            Route::Cycle(cycle) if cycle.len % 2 == 0 => self.put_rounds(*cycle)?,
            _ => plan.moves().try_for_each(|action| self.put(self.spell(action)))?,
        }
        if self.layout == Layout::MovesThenSuccess {
            self.put(Snippet::line(SUCCESS))?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let len = std::mem::take(&mut self.len);
        self.output.write_all(&self.buffer[..len])?;
        self.output.flush()
    }

    fn spell(&self, action: Move) -> Snippet {
        let entry = self.vocabulary.iter().find(|(known, _)| *known == action);
        entry.expect("a case has two pots").1
    }

    #[inline]
    fn put(&mut self, snippet: Snippet) -> io::Result<()> {
        self.buffer[self.len..][..WIDTH].copy_from_slice(&snippet.bytes);
        self.len += snippet.len;
        if self.len >= BLOCK { self.flush() } else { Ok(()) }
    }

    /// The hot loop: a running total picks between two ready-made rounds.
    fn put_rounds(&mut self, cycle: Cycle) -> io::Result<()> {
        let kinds = cycle.kinds_of_round();
        let rounds = kinds.map(|[first, pour]| self.spell(first).then(self.spell(pour)));
        let (mut left, mut total) = (cycle.len / 2, 0);
        while left > 0 {
            // Locals, so that the compiler keeps them in registers.
            let (buffer, mut len) = (&mut self.buffer[..BLOCK + WIDTH], self.len);
            while left > 0 && len < BLOCK {
                let round = &rounds[cycle.play_round(&mut total)];
                buffer[len..len + WIDTH].copy_from_slice(&round.bytes);
                len += round.len;
                left -= 1;
            }
            self.len = len;
            if len >= BLOCK {
                self.flush()?;
            }
        }
        Ok(())
    }
}
