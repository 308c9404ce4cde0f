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
use super::hints;
use super::input::Input;
use super::verdict::{FixtureResult, Outcome, Verdict};
use crate::files::{check_for_shortage, rewound};
use crate::suite::{Compare, Fixture, ResolvedSettings, Suite};
use crate::toolchain::{BuildError, Builder, Source, Submission};
use pots_exec::{Ending, Executor, Finished};

/// A solution, and the means to judge it.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub executor: &'a Executor,
    /// The program that [`Compare::Checker`] asks.
    pub checker: Option<&'a Checker>,
    pub submission: &'a Submission,
    /// What built it, unless it is a command.
    pub builder: Option<&'a Builder<'a>>,
}

/// What went into an accepted run, and what came out.
pub struct Transcript<'a> {
    /// The problem, if it is a built-in one.
    pub format: Option<Format>,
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
        record: impl Fn(Transcript) -> Result<Option<T>> + Sync,
        mut take: impl FnMut(FixtureResult<'s>, Option<T>) -> ControlFlow<()> + Send,
    ) {
        let fixtures = suites
            .iter()
            .flat_map(|suite| suite.fixtures.iter().map(move |fixture| (suite, fixture)));
        self.executor.map_in_order(
            fixtures,
            |(suite, fixture)| {
                let judged = self.judge_and_record(suite.settings, fixture, &record);
                let (outcome, recorded) = judged.unwrap_or_else(|error| (error.into(), None));
                (FixtureResult { suite: &suite.name, name: &fixture.name, outcome }, recorded)
            },
            |(result, recorded)| take(result, recorded),
        );
    }

    fn judge_and_record<T>(
        self,
        settings: ResolvedSettings,
        fixture: &Fixture,
        record: impl Fn(Transcript) -> Result<Option<T>>,
    ) -> Result<(Outcome, Option<T>)> {
        match self.judge(settings, Input::Fixture(fixture))? {
            (outcome, Some(output)) if outcome.is_accepted() => {
                let (format, output) = (settings.format(), rewound(&output)?);
                Ok((outcome, record(Transcript { format, input: &fixture.input, output })?))
            }
            (outcome, _) => Ok((outcome, None)),
        }
    }

    /// Judges one input. Trouble with the fixture or the machine is a `JE`.
    pub(crate) fn outcome(self, settings: ResolvedSettings, input: Input) -> Outcome {
        self.judge(settings, input).map_or_else(Outcome::from, |(outcome, _)| outcome)
    }

    /// The outcome of a solution that could not be built, on any input.
    pub(crate) fn build_failure(self, error: &BuildError) -> Outcome {
        match error {
            BuildError::Toolchain(trouble) => trouble.clone().into(),
            BuildError::Source(message) | BuildError::OverLimit(message) => {
                let mut outcome = Outcome::new(Verdict::CompileError, message.clone());
                if self.executor.is_sandboxed() {
                    outcome.notes.extend(denial_note(message));
                }
                outcome
            }
        }
    }

    /// Also returns the output, if the solution ran.
    fn judge(self, settings: ResolvedSettings, input: Input) -> Result<(Outcome, Option<File>)> {
        // A fault in the fixture outranks any in the solution, so it is looked for on every path.
        input.open()?;
        let program = match &self.submission.program {
            Ok(program) => program,
            Err(error) => {
                check_fixture(settings, input)?;
                return Ok((self.build_failure(error), None));
            }
        };
        let format = settings.format();
        let (job, finished) = program
            .run(self.executor, format, settings.limits, |copy| input.write(format, copy))?;
        let Finished { run, output, read_its_input } = finished;
        if let Some((builder, recipe)) = self.builder.zip(self.submission.recipe.as_ref())
            && run.ending != Ending::Exited(0)
        {
            // Before the solution is blamed, the machine and the toolchain must be in order.
            check_for_shortage(&String::from_utf8_lossy(&run.stderr), program.shortage_signs())?;
            builder.check_toolchain(recipe, settings.limits)?;
        }

        let answer = self.examine(settings, input, run.ending, &output)?;
        let printed_anything = output.metadata()?.len() > 0;
        let mut outcome = decide(&Facts {
            job: &job,
            run: &run,
            answer: &answer,
            read_its_input,
            printed_anything,
            family: program.sources().next().map(Source::family),
        });
        if outcome.is_accepted() {
            return Ok((outcome, Some(output)));
        }

        if let Some(rules) = settings.rules {
            if outcome.verdict == Verdict::Unreadable && settings.compare == Compare::Replay {
                outcome.notes.extend(hints::for_unreadable(rules, input, &output)?);
            }
            if let Some(rule) = input.broken_rule(rules.format)? {
                outcome.notes.push(format!("the input is outside the official limits: {rule}"));
            }
        }
        // After a crash, where the output stops says nothing of the cause.
        let is_shown = run.ending == Ending::Exited(0) || matches!(answer, Answer::Right);
        let shown = if is_shown { &answer } else { &Answer::Unchecked };
        outcome.evidence = Some(Box::new(Evidence::gather(format, input, &output, shown)?));
        Ok((outcome, Some(output)))
    }

    /// The output of a program that crashed or was stopped is still examined, to say if only its
    /// ending was wrong. The user's checker is spared that, since it may not expect half an answer.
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
            (Compare::Replay, Some(rules), _) => answer::replay(rules, input, output),
            (Compare::Exact, rules, _) => answer::compare(rules, input, output),
            (Compare::Tokens, ..) => answer::compare_tokens(input, output, settings.tolerance),
            _ => Ok(Answer::Unchecked),
        }
    }
}

/// Fails if the fixture is unfit to judge any output.
fn check_fixture(settings: ResolvedSettings, input: Input) -> Result<()> {
    if matches!(settings.compare, Compare::Exact | Compare::Tokens) {
        answer::expected(input)?;
    }
    if let (Compare::Replay | Compare::Exact, Some(rules)) = (settings.compare, settings.rules) {
        answer::replay(rules, input, io::empty())?;
    }
    Ok(())
}
