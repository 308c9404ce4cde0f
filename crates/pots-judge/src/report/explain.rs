//! A failure in words, for the reports that people read.

use crate::files::labelled;
use crate::judge::Outcome;

/// A failure's cause, and its evidence.
pub fn explanation(outcome: &Outcome) -> String {
    let mut text = labelled("cause", &outcome.message);
    if let Some(evidence) = &outcome.evidence {
        text += &labelled("input", &evidence.input);
        text += &match &*evidence.diff {
            "" => labelled("output", &evidence.output),
            diff => labelled("diff", diff),
        };
    }
    text
}
