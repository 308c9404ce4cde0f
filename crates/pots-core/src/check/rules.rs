//! What an answer must do to be accepted.

use crate::format::{Format, Layout};

/// The rules by which an answer is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The format of the input and the answer.
    pub format: Format,
    /// Ask for a shortest plan even where the format does not.
    pub shortest: bool,
}

/// The format's own rules.
impl From<Format> for Rules {
    fn from(format: Format) -> Self {
        Self { format, shortest: false }
    }
}

impl Rules {
    /// A format whose answer states the number of moves always asks for the fewest.
    pub(super) fn require_shortest(self) -> bool {
        self.shortest || self.format.statement().layout != Layout::MovesThenSuccess
    }
}
