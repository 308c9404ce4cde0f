//! Runs a solution on one input, and gathers the facts that decide its verdict.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use pots_core::Format;

use super::answer::{self, Answer};
use super::checker::Checker;
use super::decide::{Facts, decide, denial_note};
use super::evidence::Evidence;
use super::input::Input;
use super::verdict::{FixtureResult, Outcome, Verdict};
use crate::files::{check_for_shortage, rewound};
use crate::suite::{Compare, Fixture, ResolvedSettings, Suite};
use crate::toolchain::{BuildError, Submission};
use pots_exec::{Ending, Executor, Finished};

/// A solution, and the means to judge it.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    /// What runs it.
    pub executor: &'a Executor,
    /// The program that [`Compare::Checker`] asks.
    pub checker: Option<&'a Checker>,
    /// What is judged.
    pub submission: &'a Submission<'a>,
}

/// What went into an accepted run, and what came out.
pub struct Transcript<'a> {
    /// The problem, if it is a built-in one.
    pub format: Option<Format>,
    /// The fixture's input file.
    pub input: &'a Path,
    /// All that the program printed, positioned at its start.
    pub output: &'a File,
}

impl Judge<'_> {
    /// Judges every fixture in parallel, and hands each result to `take` in order until it breaks.
    /// An accepted result comes with what `record` made of its transcript.
    pub fn suites<'s, T: Send>(
        self,
        suites: &'s [Suite],
        record: impl Fn(Transcript) -> Result<T> + Sync,
        mut take: impl FnMut(FixtureResult<'s>, Option<T>) -> ControlFlow<()>,
    ) {
        let work = |(suite, fixture): (&'s Suite, &'s Fixture)| {
            let judge_and_record = || {
                let (outcome, output) = self.judge(suite.settings, Input::Fixture(fixture))?;
                let Some(output) = output.filter(|_| outcome.is_accepted()) else {
                    return Ok((outcome, None));
                };
                let transcript = Transcript {
                    format: suite.settings.format(),
                    input: &fixture.input,
                    output: rewound(&output)?,
                };
                anyhow::Ok((outcome, Some(record(transcript)?)))
            };
            let (outcome, recorded) =
                judge_and_record().unwrap_or_else(|error| (error.into(), None));
            (FixtureResult { suite: &suite.name, name: &fixture.name, outcome }, recorded)
        };
        let fixtures = suites
            .iter()
            .flat_map(|suite| suite.fixtures.iter().map(move |fixture| (suite, fixture)));
        self.executor.map_in_order(fixtures, work, |(result, recorded)| take(result, recorded));
    }

    /// Judges one input. Trouble with the fixture or the machine is a `JE`.
    pub(crate) fn outcome(self, settings: ResolvedSettings, input: Input) -> Outcome {
        self.judge(settings, input).map_or_else(Outcome::from, |(outcome, _)| outcome)
    }

    /// The outcome of a solution that could not be built, on any input.
    pub(crate) fn build_failure(self) -> Option<Outcome> {
        Some(match self.submission.program.as_ref().err()? {
            BuildError::Toolchain(message) => Outcome::new(Verdict::JudgeError, message.clone()),
            BuildError::Source(message) | BuildError::OverLimit(message) => {
                let notes = denial_note(message).filter(|_| self.executor.is_sandboxed());
                Outcome {
                    notes: notes.into_iter().collect(),
                    ..Outcome::new(Verdict::CompileError, message.clone())
                }
            }
        })
    }

    /// Also returns the output, if the solution ran.
    fn judge(self, settings: ResolvedSettings, input: Input) -> Result<(Outcome, Option<File>)> {
        // A fault in the fixture outranks any in the solution, so it is looked for on every path.
        input.open()?;
        let Ok(program) = &self.submission.program else {
            check_fixture(settings, input)?;
            return Ok((self.build_failure().expect("the build failed"), None));
        };
        let format = settings.format();
        let (job, finished) = program
            .run(self.executor, format, settings.limits, |copy| input.write(format, copy))?;
        let Finished { run, output, read_its_input } = finished;
        if let Some(recipe) = self.submission.recipe
            && run.ending != Ending::Exited(0)
        {
            // Before the solution is blamed, the machine and the toolchain must be in order.
            check_for_shortage(&String::from_utf8_lossy(&run.stderr))?;
            recipe.check_toolchain(settings.limits)?;
        }

        let answer = self.examine(settings, input, run.ending, &output)?;
        let printed_anything = output.metadata()?.len() > 0;
        let mut outcome = decide(&Facts {
            job: &job,
            run: &run,
            answer: &answer,
            read_its_input,
            printed_anything,
        });

        if !outcome.is_accepted() {
            if let Some(rule) =
                format.map(|format| input.broken_rule(format)).transpose()?.flatten()
            {
                outcome.notes.push(format!("the input is outside the official limits: {rule}"));
            }
            // After a crash, where the output stops says nothing of the cause.
            let shown = if run.ending == Ending::Exited(0) { &answer } else { &Answer::Unchecked };
            outcome.evidence = Some(Box::new(Evidence::gather(format, input, &output, shown)?));
        }
        Ok((outcome, Some(output)))
    }

    /// The output of a program that crashed is still examined, to say if only its ending was wrong.
    /// The user's checker is spared that, since it may not expect half an answer.
    fn examine(
        self,
        settings: ResolvedSettings,
        input: Input,
        ending: Ending,
        output: &File,
    ) -> Result<Answer> {
        match (settings.compare, settings.rules, self.checker) {
            (Compare::Checker, _, Some(checker)) if ending == Ending::Exited(0) => {
                checker.check(self.executor, settings.format(), input, output)
            }
            (Compare::Replay, Some(rules), _) if !ending.broke_a_limit() => {
                answer::replay(rules, input, output)
            }
            (Compare::Exact, rules, _) if !ending.broke_a_limit() => {
                answer::compare(rules, input, output)
            }
            _ => check_fixture(settings, input).map(|()| Answer::Unchecked),
        }
    }
}

/// Fails if the fixture is unfit to judge any output.
fn check_fixture(settings: ResolvedSettings, input: Input) -> Result<()> {
    if settings.compare == Compare::Exact {
        answer::expected(input)?;
    }
    if let Some(rules) = settings.rules.filter(|_| settings.compare != Compare::Checker) {
        answer::replay(rules, input, io::empty())?;
    }
    Ok(())
}
