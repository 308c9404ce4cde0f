//! Runs a campaign until an input fails, shrinks that input, and diagnoses the failure.

use std::collections::HashSet;
use std::iter;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use pots_core::{Case, Fault};

use super::campaign::Campaign;
use super::result::{Example, Failure, Shrinking, StressResult};
use super::shrink;
use crate::diagnose::diagnose;
use crate::judge::{Input, Judge, Outcome, Verdict};
use crate::suite::ResolvedSettings;
use crate::suite::builtin::input_text;

/// Every step costs a whole time limit when the fault is a `TLE`.
const SHRINK_FOR: Duration = Duration::from_secs(30);

const ONLY_TOO_MUCH: &str = "every answer was right, and each of these cases passes alone. Together \
    they are too much for the limit, but a real judge's tests may be easier";

/// What [`stress`] is doing.
pub enum Progress {
    /// Another input has been judged.
    Tried {
        /// How many cases have been tried so far.
        cases: u64,
    },
    /// One failed, and smaller ones are being tried.
    Shrinking,
    /// The line at fault is being looked for.
    Diagnosing,
}

/// The cases of an input, and what became of the solution on it.
struct Judged {
    cases: Vec<Case>,
    outcome: Outcome,
}

#[derive(Clone, Copy)]
struct Tester<'a> {
    judge: Judge<'a>,
    settings: ResolvedSettings,
    campaign: &'a Campaign,
}

struct Search<'a> {
    tester: Tester<'a>,
    tell: &'a mut (dyn FnMut(Progress) + Send),
    inputs: u64,
    cases: u64,
    /// The smallest input that broke a limit, although each of its cases passes alone.
    too_much: Option<Judged>,
}

/// Finds the first input that fails, which does not depend on the number of threads.
pub fn stress(
    judge: Judge,
    settings: ResolvedSettings,
    campaign: &Campaign,
    mut tell: impl FnMut(Progress) + Send,
) -> Result<StressResult> {
    let tester = Tester { judge, settings, campaign };
    let mut search = Search { tester, tell: &mut tell, inputs: 0, cases: 0, too_much: None };
    let failure = if let Err(error) = &judge.submission.program {
        Some(Failure { outcome: judge.build_failure(error), example: None, diagnosis: Vec::new() })
    } else if let ControlFlow::Break(failed) = search.run() {
        Some(search.explain(failed)?)
    } else if let Some(Judged { cases, mut outcome }) = search.too_much {
        outcome.notes = vec![ONLY_TOO_MUCH.to_owned()];
        if let Some(evidence) = &mut outcome.evidence {
            (evidence.output, evidence.right) = (None, None);
        }
        let example =
            Example { input: input_text(campaign.format, &cases)?, shrinking: Shrinking::Skipped };
        Some(Failure { outcome, example: Some(example), diagnosis: Vec::new() })
    } else {
        None
    };
    let Search { inputs, cases, .. } = search;
    Ok(StressResult { tried: inputs, cases, coverage: campaign.coverage(cases), failure })
}

impl Search<'_> {
    /// Breaks with the first failure that is worth shrinking.
    fn run(&mut self) -> ControlFlow<Judged> {
        let (campaign, started) = (self.tester.campaign, Instant::now());
        self.try_singly(&campaign.singles())?;
        if let Some(failed) = self.first_failure(campaign.pairs().into_iter()) {
            return ControlFlow::Break(failed);
        }

        // After a pack that is too much work, the rest of the cases go in smaller ones.
        let (mut size, mut done) = (campaign.pack_size(), 0);
        loop {
            let mut cases = campaign.packed().skip(done);
            let packs = iter::repeat_with(|| cases.by_ref().take(size).collect::<Vec<_>>());
            let packs = packs.zip((done..).step_by(size)).take_while(|(pack, cases_before)| {
                !pack.is_empty() && campaign.goes_on(*cases_before, started.elapsed())
            });
            let counted_before = self.cases;
            let Some(failed) = self.first_failure(packs.map(|(pack, _)| pack)) else { break };
            self.set_aside_if_too_much(failed)?;
            (size, done) = (size / 2, done + (self.cases - counted_before) as usize);
        }
        if let Some(failed) = self.first_failure(campaign.slowest().into_iter()) {
            self.set_aside_if_too_much(failed)?;
        }
        // If even a few cases break a limit, the cause is more likely a loop than slowness.
        if size == 1
            && let Some(failed) = self.too_much.take()
        {
            return ControlFlow::Break(failed);
        }
        ControlFlow::Continue(())
    }

    /// Slowness must not hide a wrong answer, so the cases of such a pack are tried singly.
    fn set_aside_if_too_much(&mut self, failed: Judged) -> ControlFlow<Judged> {
        let broke_a_limit =
            matches!(failed.outcome.verdict, Verdict::TimeLimit | Verdict::OutputLimit);
        if !broke_a_limit || failed.cases.len() == 1 {
            return ControlFlow::Break(failed);
        }
        self.cases -= failed.cases.len() as u64;
        self.try_singly(&failed.cases)?;
        if self.too_much.as_ref().is_none_or(|known| failed.cases.len() < known.cases.len()) {
            self.too_much = Some(failed);
        }
        ControlFlow::Continue(())
    }

    fn try_singly(&mut self, cases: &[Case]) -> ControlFlow<Judged> {
        match self.first_failure(cases.iter().map(|&case| vec![case])) {
            Some(failed) => ControlFlow::Break(failed),
            None => ControlFlow::Continue(()),
        }
    }

    fn first_failure(&mut self, inputs: impl Iterator<Item = Vec<Case>> + Send) -> Option<Judged> {
        let tester = self.tester;
        tester.first(inputs, |judged| {
            self.inputs += 1;
            self.cases += judged.cases.len() as u64;
            (self.tell)(Progress::Tried { cases: self.cases });
            !judged.outcome.is_accepted()
        })
    }

    /// Shrinks a failure and looks for its line. Ctrl-C cuts both short, and keeps what was found.
    fn explain(&mut self, failed: Judged) -> Result<Failure> {
        if failed.outcome.evidence.is_none() {
            return Ok(Failure { outcome: failed.outcome, example: None, diagnosis: Vec::new() });
        }
        let Tester { judge, settings, campaign } = self.tester;
        judge.executor.catch_interrupt(|is_interrupted| {
            (self.tell)(Progress::Shrinking);
            let (Judged { cases, mut outcome }, shrinking) =
                self.tester.shrink(failed, is_interrupted);
            if cases.len() > 1 && !is_interrupted() && self.tester.each_passes_alone(&cases) {
                outcome.notes.push(note_on_several_cases(&outcome).to_owned());
            }
            let input = input_text(campaign.format, &cases)?;
            let mut diagnosis = Vec::new();
            if !is_interrupted()
                && let Some((builder, recipe)) = judge.builder.zip(judge.submission.recipe.as_ref())
            {
                (self.tell)(Progress::Diagnosing);
                diagnosis = diagnose(
                    judge.executor,
                    builder,
                    recipe,
                    settings,
                    Input::Text(&input),
                    &outcome,
                );
            }
            Ok(Failure { outcome, example: Some(Example { input, shrinking }), diagnosis })
        })
    }
}

impl Tester<'_> {
    /// Moves to the first smaller input that gets the same verdict, for as long as there is one.
    fn shrink(
        self,
        mut failed: Judged,
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> (Judged, Shrinking) {
        let (deadline, mut ruled_out) = (Instant::now() + SHRINK_FOR, HashSet::new());
        loop {
            let mut just_tried = Vec::new();
            let candidates = shrink::candidates(self.campaign.generator, &failed.cases)
                .filter(|candidate| !ruled_out.contains(candidate))
                .take_while(|_| !is_interrupted() && Instant::now() < deadline);
            let smaller = self.first(candidates, |judged| {
                just_tried.push(judged.cases.clone());
                judged.outcome.verdict == failed.outcome.verdict
            });
            failed = match smaller {
                Some(smaller) => smaller,
                None if is_interrupted() => return (failed, Shrinking::Interrupted),
                None if Instant::now() >= deadline => return (failed, Shrinking::OutOfTime),
                None => return (failed, Shrinking::Finished),
            };
            ruled_out.extend(just_tried);
        }
    }

    fn each_passes_alone(self, cases: &[Case]) -> bool {
        let singles = cases.iter().map(|&case| vec![case]);
        self.first(singles, |judged| !judged.outcome.is_accepted()).is_none()
    }

    /// The first of `inputs` that `is_wanted`, which sees them in order.
    fn first(
        self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        mut is_wanted: impl FnMut(&Judged) -> bool + Send,
    ) -> Option<Judged> {
        self.judge.executor.map_in_order(
            inputs,
            |cases| self.judge_cases(cases),
            |judged| {
                if is_wanted(&judged) {
                    ControlFlow::Break(judged)
                } else {
                    ControlFlow::Continue(())
                }
            },
        )
    }

    fn judge_cases(self, cases: Vec<Case>) -> Judged {
        let outcome = match input_text(self.campaign.format, &cases) {
            Ok(text) => self.judge.outcome(self.settings, Input::Text(&text)),
            Err(error) => error.into(),
        };
        Judged { cases, outcome }
    }
}

/// For a failure on several cases, each of which passes alone.
fn note_on_several_cases(outcome: &Outcome) -> &'static str {
    let rejection = outcome.evidence.as_ref().and_then(|evidence| evidence.rejection.as_ref());
    let stops_after_one = rejection.is_some_and(|why| {
        why.case_number == 2
            && why.position.moves == 0
            && matches!(why.fault, Fault::EndsEarly { .. })
    });
    if stops_after_one {
        "it answers only the first case. An input may have many, so read them in a loop"
    } else {
        "each of these cases passes alone, so one may leave something behind for the next. Empty \
         every queue and table at the start of each case"
    }
}
