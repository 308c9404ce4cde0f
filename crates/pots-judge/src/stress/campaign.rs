//! Looks for the smallest input that breaks a solution.

use std::collections::HashSet;
use std::io::Write;
use std::iter;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pots_core::text::counted;
use pots_core::{Case, Generator};
use tempfile::NamedTempFile;

use super::shrink;
use crate::exec::Executor;
use crate::judge::{Excerpt, Outcome, Verdict, judge};
use crate::suite::builtin::{answer_text, input_text};
use crate::suite::{Compare, Fixture, ResolvedSettings};
use crate::toolchain::{BuildError, Program};

/// About this many of the smallest cases are always tried.
const SMALL_CASES: u64 = 100;
const MOST_EXHAUSTIVE: u64 = 1_000_000_000;
/// Every step costs a whole time limit when the fault is a `TLE`.
const SHRINK_FOR: Duration = Duration::from_secs(30);

/// The inputs to try, and the settings to judge them on.
pub struct Campaign {
    settings: ResolvedSettings,
    generator: Generator,
    /// Every case within these limits is tried first.
    swept: Generator,
    swept_count: u64,
    /// The edges and the many-case input.
    chosen: Vec<Vec<Case>>,
    /// The seed of the random inputs, and when to stop them.
    random: Option<(u64, Duration)>,
}

/// What [`Campaign::run`] is doing.
pub enum Progress {
    /// Another input has been judged.
    Tried,
    /// One failed, and smaller ones are being tried.
    Shrinking,
}

/// The result of a campaign.
pub struct Findings {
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
    /// What it happened on; `None` if the solution never ran.
    pub example: Option<Example>,
}

/// An input that breaks a solution.
pub struct Example {
    /// The input file.
    pub input: String,
    /// Our answer to it.
    pub right_answer: Excerpt,
    /// Whether shrinking ended because nothing smaller failed, and not for lack of time.
    pub is_minimal: bool,
}

impl Findings {
    /// `AC`, or the failure's verdict.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.outcome.verdict)
    }
}

impl Campaign {
    /// Small cases, edges and a many-case input; then random inputs until `time` is up.
    ///
    /// # Errors
    /// If `max` is past the official limit, or the settings need answer files.
    pub fn sampled(
        settings: ResolvedSettings,
        max: Option<u64>,
        seed: u64,
        time: Duration,
    ) -> Result<Self> {
        let generator = generator_for(settings, max)?;
        let sizes = (1..=generator.max()).map(|size| generator.up_to(size));
        let small = sizes.map_while(|small| Some((small, small.count_up_to(SMALL_CASES)?)));
        let (swept, swept_count) = small.last().context("there is no legal case")?;
        let edges = generator.edges().into_iter().filter(|&case| !swept.allows(case));
        let chosen = edges.map(|case| vec![case]).chain(generator.batch(seed)).collect();
        Ok(Self { settings, generator, swept, swept_count, chosen, random: Some((seed, time)) })
    }

    /// Every legal case, one an input.
    ///
    /// # Errors
    /// Those of [`Campaign::sampled`], or if there are more than 10^9.
    pub fn exhaustive(settings: ResolvedSettings, max: Option<u64>) -> Result<Self> {
        let generator = generator_for(settings, max)?;
        let swept_count = generator.count_up_to(MOST_EXHAUSTIVE);
        let swept_count = swept_count.context("that is more than 10^9 inputs; lower --max")?;
        Ok(Self {
            settings,
            generator,
            swept: generator,
            swept_count,
            chosen: Vec::new(),
            random: None,
        })
    }

    /// How many inputs there are, if that does not depend on the clock.
    pub fn total(&self) -> Option<u64> {
        self.random.is_none().then_some(self.swept_count)
    }

    /// Finds the first input that fails, which does not depend on the number of threads.
    ///
    /// # Errors
    /// Only if our own solver fails on that input.
    pub fn run(
        &self,
        executor: &Executor,
        program: &Result<Program, BuildError>,
        mut tell: impl FnMut(Progress),
    ) -> Result<Findings> {
        let mut tried = 0;
        let found = match program {
            Err(failure) => Some((Vec::new(), failure.into())),
            Ok(_) => self.first(executor, program, self.inputs(), |_, outcome| {
                tried += 1;
                tell(Progress::Tried);
                !outcome.is_accepted()
            }),
        };
        let failure = match found {
            None => None,
            Some((_, outcome)) if outcome.evidence.is_none() => {
                Some(Failure { outcome, example: None })
            }
            Some((input, outcome)) => {
                tell(Progress::Shrinking);
                Some(self.shrink(executor, program, input, outcome)?)
            }
        };
        Ok(Findings { tried, coverage: self.coverage(tried), failure })
    }

    fn inputs(&self) -> impl Iterator<Item = Vec<Case>> + Send {
        let started = Instant::now();
        let most_cases = self.settings.rules.format.max_cases().min(5) as usize;
        let random = self.random.into_iter().flat_map(move |(seed, time)| {
            // Not the seed of the many-case input, whose cases have just been tried.
            let mut cases = self.generator.mixed(!seed);
            let sizes = (1..=most_cases).cycle().take_while(move |_| started.elapsed() < time);
            sizes.map(move |size| cases.by_ref().take(size).collect())
        });
        self.swept.all().map(|case| vec![case]).chain(self.chosen.iter().cloned()).chain(random)
    }

    fn shrink(
        &self,
        executor: &Executor,
        program: &Result<Program, BuildError>,
        mut input: Vec<Case>,
        mut outcome: Outcome,
    ) -> Result<Failure> {
        let started = Instant::now();
        let has_time = || started.elapsed() < SHRINK_FOR;
        let mut ruled_out = HashSet::new();
        loop {
            let (verdict, mut just_tried) = (outcome.verdict, Vec::new());
            let candidates = shrink::candidates(self.generator, &input)
                .filter(|candidate| !ruled_out.contains(candidate))
                .take_while(|_| has_time());
            let smaller = self.first(executor, program, candidates, |candidate, outcome| {
                just_tried.push(candidate.to_vec());
                outcome.verdict == verdict
            });
            let Some(smaller) = smaller else { break };
            (input, outcome) = smaller;
            ruled_out.extend(just_tried);
        }
        let input = input_text(self.settings.rules.format, &input)?;
        let right_answer = Excerpt::of(&answer_text(self.settings.rules.format, &input)?[..])?;
        Ok(Failure {
            outcome,
            example: Some(Example { input, right_answer, is_minimal: has_time() }),
        })
    }

    /// The first of `inputs` that `is_wanted`, which sees them in order.
    fn first(
        &self,
        executor: &Executor,
        program: &Result<Program, BuildError>,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        mut is_wanted: impl FnMut(&[Case], &Outcome) -> bool,
    ) -> Option<(Vec<Case>, Outcome)> {
        let work = |input: Vec<Case>| {
            let outcome = self.judge(executor, program, &input).unwrap_or_else(Outcome::from);
            (input, outcome)
        };
        executor.map_in_order(inputs, work, |(input, outcome)| match is_wanted(&input, &outcome) {
            true => ControlFlow::Break((input, outcome)),
            false => ControlFlow::Continue(()),
        })
    }

    fn judge(
        &self,
        executor: &Executor,
        program: &Result<Program, BuildError>,
        cases: &[Case],
    ) -> Result<Outcome> {
        let mut file = NamedTempFile::new_in(&executor.scratch)?;
        file.write_all(input_text(self.settings.rules.format, cases)?.as_bytes())?;
        let fixture = Fixture { name: String::new(), input: file.path().into(), answer: None };
        judge(executor, program, self.settings, &fixture, &mut |_| Ok(()))
    }

    fn coverage(&self, tried: u64) -> String {
        let (count, max) = (self.swept_count, self.swept.max());
        let swept = format!("every legal case with numbers up to {max} ({count})");
        let Some((seed, _)) = self.random else { return swept };
        let (edges, many): (Vec<_>, Vec<_>) =
            self.chosen.iter().partition(|input| input.len() == 1);
        let random = tried.saturating_sub(count + self.chosen.len() as u64);
        let parts = iter::once(swept)
            .chain([counted(edges.len() as u64, "edge case")])
            .chain(many.iter().map(|input| format!("one input of {} cases", input.len())))
            .chain([format!("{} (seed {seed})", counted(random, "random input"))]);
        parts.collect::<Vec<_>>().join(", ")
    }
}

fn generator_for(settings: ResolvedSettings, max: Option<u64>) -> Result<Generator> {
    let (format, limit) = (settings.rules.format, settings.rules.format.max_amount());
    ensure!(settings.compare == Compare::Replay, "`exact` needs answer files, and stress has none");
    let max = max.unwrap_or(limit);
    ensure!((1..=limit).contains(&max), "--max {max}: {format} allows numbers from 1 to {limit}");
    Ok(Generator::new(format).up_to(max))
}
