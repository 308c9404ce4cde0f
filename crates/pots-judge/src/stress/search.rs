//! Runs a campaign until an input fails, shrinks that input, and diagnoses the failure.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use pots_core::Case;

use super::campaign::Campaign;
use super::shrink;
use crate::diagnose::{Diagnostic, diagnose};
use crate::judge::{Input, Judge, Outcome, Verdict};
use crate::suite::ResolvedSettings;
use crate::suite::builtin::input_text;

/// Every step costs a whole time limit when the fault is a `TLE`.
const SHRINK_FOR: Duration = Duration::from_secs(30);

/// What [`stress`] is doing.
pub enum Progress {
    /// Another input has been judged.
    Tried,
    /// One failed, and smaller ones are being tried.
    Shrinking,
    /// The line at fault is being looked for.
    Diagnosing,
}

/// The result of a stress test.
pub struct StressResult {
    /// How many inputs were judged, up to and including the first that failed.
    pub tried: u64,
    /// If none failed, what they were, in words.
    pub coverage: String,
    /// The first failure, shrunk.
    pub failure: Option<Failure>,
}

/// A solution's failure.
pub struct Failure {
    /// What happened.
    pub outcome: Outcome,
    /// What it happened on. It is `None` if the solution never ran.
    pub example: Option<Example>,
    /// The lines of the source that seem to be at fault.
    pub diagnosis: Vec<Diagnostic>,
}

/// An input that breaks a solution.
pub struct Example {
    /// The text of the input file.
    pub input: String,
    /// Why shrinking ended.
    pub shrinking: Shrinking,
}

/// Why shrinking ended.
#[derive(Clone, Copy)]
pub enum Shrinking {
    /// No smaller input failed in the same way.
    Finished,
    /// Its time ran out.
    OutOfTime,
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl StressResult {
    /// `AC`, or the failure's verdict.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.outcome.verdict)
    }
}

/// Finds the first input that fails, which does not depend on the number of threads.
pub fn stress(
    judge: Judge,
    settings: ResolvedSettings,
    campaign: &Campaign,
    mut tell: impl FnMut(Progress),
) -> Result<StressResult> {
    let test = StressTest { judge, settings, campaign };
    let mut tried = 0;
    let found = judge.build_failure().map(|outcome| (Vec::new(), outcome)).or_else(|| {
        test.first(campaign.inputs(), |_, outcome| {
            tried += 1;
            tell(Progress::Tried);
            !outcome.is_accepted()
        })
    });
    let failure = match found {
        None => None,
        Some((_, outcome)) if outcome.evidence.is_none() => {
            Some(Failure { outcome, example: None, diagnosis: Vec::new() })
        }
        Some(failed) => {
            tell(Progress::Shrinking);
            let ((cases, outcome), shrinking) = judge
                .executor
                .catch_interrupt(|is_interrupted| test.shrink(failed, is_interrupted));
            tell(Progress::Diagnosing);
            let input = input_text(campaign.format, &cases)?;
            let diagnosis = match (shrinking, judge.submission.recipe) {
                (Shrinking::Interrupted, _) | (_, None) => Vec::new(),
                (_, Some(recipe)) => {
                    diagnose(judge.executor, recipe, settings, Input::Text(&input), &outcome)
                }
            };
            Some(Failure { outcome, example: Some(Example { input, shrinking }), diagnosis })
        }
    };
    Ok(StressResult { tried, coverage: campaign.coverage(tried), failure })
}

struct StressTest<'a> {
    judge: Judge<'a>,
    settings: ResolvedSettings,
    campaign: &'a Campaign,
}

/// The cases of an input, and what became of the solution on it.
type Judged = (Vec<Case>, Outcome);

impl StressTest<'_> {
    /// Moves to the first smaller input that gets the same verdict, for as long as there is one.
    fn shrink(
        &self,
        mut failed: Judged,
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> (Judged, Shrinking) {
        let started = Instant::now();
        let reason_to_stop = || {
            is_interrupted()
                .then_some(Shrinking::Interrupted)
                .or((started.elapsed() > SHRINK_FOR).then_some(Shrinking::OutOfTime))
        };
        let mut ruled_out = HashSet::new();
        loop {
            let mut just_tried = Vec::new();
            let candidates = shrink::candidates(self.campaign.generator, &failed.0)
                .filter(|candidate| !ruled_out.contains(candidate))
                .take_while(|_| reason_to_stop().is_none());
            let smaller = self.first(candidates, |candidate, outcome| {
                just_tried.push(candidate.to_vec());
                outcome.verdict == failed.1.verdict
            });
            let Some(smaller) = smaller else {
                return (failed, reason_to_stop().unwrap_or(Shrinking::Finished));
            };
            failed = smaller;
            ruled_out.extend(just_tried);
        }
    }

    /// The first of `inputs` that `is_wanted`, which sees them in order.
    fn first(
        &self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        mut is_wanted: impl FnMut(&[Case], &Outcome) -> bool,
    ) -> Option<Judged> {
        let work = |cases: Vec<Case>| {
            let text = input_text(self.campaign.format, &cases);
            (
                cases,
                text.map_or_else(Outcome::from, |text| {
                    self.judge.outcome(self.settings, Input::Text(&text))
                }),
            )
        };
        self.judge.executor.map_in_order(inputs, work, |judged| {
            if is_wanted(&judged.0, &judged.1) {
                ControlFlow::Break(judged)
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
