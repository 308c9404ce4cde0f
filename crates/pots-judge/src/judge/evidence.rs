//! What a person needs to see in order to understand a failure.

use std::fs::File;

use anyhow::Result;
use pots_core::{Case, Cases, Format, Rejection, answer_cases};
use similar::TextDiff;

use super::answer::Answer;
use super::exact::Place;
use super::excerpt::Excerpt;
use super::input::Input;
use super::line_counter::LineCounter;
use crate::files::{open, rewound};
use crate::suite::builtin::input_text;
use crate::suite::normalise::write_text;

/// The input and both answers, around the place where they part.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub input: Excerpt,
    /// `None` if it would say nothing of the failure.
    pub output: Option<Excerpt>,
    /// A right answer, if there is one to show.
    pub right: Option<Excerpt>,
    /// If the output had to match the answer file: their lines, marked `-` for expected and `+`
    /// for found.
    pub diff: Option<String>,
    /// What our own checker found, if that is the cause of the failure.
    pub rejection: Option<Rejection>,
}

impl Evidence {
    pub(super) fn gather(
        format: Option<Format>,
        input: Input,
        output: &File,
        answer: &Answer,
    ) -> Result<Self> {
        let (mut input_place, mut output_place, mut right_place) = (None, None, None);
        match (answer, format) {
            (Answer::Rejected(rejection), Some(format)) => {
                let lines = places_of(rejection, format, input)?;
                [input_place, output_place, right_place] =
                    lines.map(|line| Some(Place { line, column: 0 }));
                // There is no need to point at the first case.
                if rejection.case_number == 1 {
                    input_place = None;
                }
            }
            (&Answer::Differs { place, .. }, _) => {
                (output_place, right_place) = (Some(place), Some(place))
            }
            (Answer::Mismatched(mismatch), _) => {
                (output_place, right_place) =
                    (Some(mismatch.found.place), Some(mismatch.expected.place));
            }
            _ => {}
        }
        let right = match (answer, format, input.answer_file()) {
            (Answer::Right, ..) | (_, None, None) => None,
            (Answer::Differs { .. } | Answer::Mismatched(_), _, Some(file))
            | (_, None, Some(file)) => Some(Excerpt::of(open(file)?, right_place)),
            (_, Some(format), _) => {
                let text = input.open()?;
                Some(Excerpt::of_written(right_place, |output| {
                    let _ = match answer {
                        Answer::Rejected(why) => why.write_right_answer(format, text, output),
                        _ => answer_cases(format.into(), text, output),
                    };
                }))
            }
        };
        let output = Excerpt::of(rewound(output)?, output_place);
        let diff = match (answer, &right) {
            (Answer::Differs { .. }, Some(right)) => Some(diff(right, &output)),
            _ => None,
        };
        let rejection = match answer {
            Answer::Rejected(rejection) => Some(Rejection::clone(rejection)),
            _ => None,
        };
        let mut shown_input = Excerpt::of(input.open()?, input_place);
        if !shown_input.is_whole() {
            let mut counter = LineCounter::default();
            write_text(input.open()?, &mut counter)?;
            shown_input = shown_input.out_of(counter.lines());
        }
        Ok(Self { input: shown_input, output: Some(output), right, diff, rejection })
    }
}

/// The line at fault in the output, and the lines that match it in the input and in our own answer.
fn places_of(rejection: &Rejection, format: Format, input: Input) -> Result<[u64; 3]> {
    let mut cases = Cases::new(format, input.open()?);
    let mut lines_before = 0;
    // The solution has printed answers to all of these, so this costs no more than that did.
    let mut earlier = cases.by_ref().take(rejection.case_number as usize - 1).flatten();
    while let chunk = earlier.by_ref().take(4096).collect::<Vec<_>>()
        && !chunk.is_empty()
    {
        lines_before += count_answer_lines(format, &chunk)?;
    }
    cases.next();

    let (position, move_number) = match &rejection.detour {
        Some(detour) => (detour.position, detour.position.moves + 1),
        None => (
            rejection.position,
            rejection.position.moves + u64::from(rejection.fault.is_unreadable()),
        ),
    };
    let is_at_a_move = rejection.detour.is_some() || position.moves > 0;
    let line_in_case = move_number + u64::from(is_at_a_move && format.states_count());
    let line_in_case = line_in_case.clamp(1, count_answer_lines(format, &[rejection.case])?.max(1));
    Ok([cases.line(), position.line, lines_before + line_in_case])
}

fn count_answer_lines(format: Format, cases: &[Case]) -> Result<u64> {
    let mut counter = LineCounter::default();
    // A plan too long to print has no lines to show.
    let _ = answer_cases(format.into(), input_text(format, cases)?.as_bytes(), &mut counter);
    Ok(counter.lines())
}

fn diff(expected: &Excerpt, found: &Excerpt) -> String {
    let [old, new] = [expected, found]
        .map(|excerpt| excerpt.lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    diff.iter_all_changes().map(|change| format!("{}{}\n", change.tag(), change.value())).collect()
}
