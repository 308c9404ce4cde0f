//! Runs a program on a fixture, and gathers the facts that decide its verdict.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use pots_core::{CheckError, Format, check_with_reference};

use super::decide::decide;
use super::exact;
use super::excerpt::Excerpt;
use super::verdict::{CaseResult, Evidence, Outcome, Verdict};
use crate::exec::{Ending, Executor, Job};
use crate::files::{display_path, open, rewound};
use crate::suite::{Compare, Fixture, ResolvedSettings, Suite, normalise};
use crate::toolchain::{BuildError, Program};

/// What went into an accepted run, and what came out.
pub struct Transcript<'a> {
    /// The problem, if it is a built-in one.
    pub format: Option<Format>,
    /// The fixture's input file.
    pub input: &'a Path,
    /// All that the program printed, positioned at its start.
    pub output: &'a File,
}

/// Judges every fixture, and hands each result to `take` in order until it breaks. An accepted
/// result comes with what `record` made of its transcript.
pub fn judge_suites<'a, T: Send>(
    executor: &Executor,
    program: &Result<Program, BuildError>,
    suites: &'a [Suite],
    record: impl Fn(Transcript) -> Result<T> + Sync,
    mut take: impl FnMut(CaseResult<'a>, Option<T>) -> ControlFlow<()>,
) {
    let work = |(suite, fixture)| {
        let mut recorded = None;
        let result = judge_fixture(executor, program, suite, fixture, &mut |transcript| {
            record(transcript).map(|made| recorded = Some(made))
        });
        (result, recorded)
    };
    executor.map_in_order(fixtures_of(suites), work, |(result, recorded)| take(result, recorded));
}

pub(crate) fn judge_fixture<'a>(
    executor: &Executor,
    program: &Result<Program, BuildError>,
    suite: &'a Suite,
    fixture: &'a Fixture,
    record: &mut dyn FnMut(Transcript) -> Result<()>,
) -> CaseResult<'a> {
    // How a fixture was saved is never the solution's fault, so it gets a second try on a clean copy.
    let mut judge_fairly = || {
        let outcome = judge(executor, program, suite.settings, fixture, record)?;
        if outcome.is_accepted() || program.is_err() {
            return Ok(outcome);
        }
        let Some(copy) =
            normalise::copy(&fixture.input, suite.settings.rules.format, &executor.scratch)?
        else {
            return Ok(outcome);
        };
        let clean = Fixture {
            name: String::new(),
            input: copy.path().into(),
            answer: fixture.answer.clone(),
        };
        let mut outcome = judge(executor, program, suite.settings, &clean, record)?;
        if outcome.is_accepted() {
            outcome.message = "accepted on a clean copy of the input".to_owned();
        }
        anyhow::Ok(outcome)
    };
    CaseResult {
        suite: &suite.name,
        name: &fixture.name,
        outcome: judge_fairly().unwrap_or_else(Outcome::from),
    }
}

/// An error is the fixture's fault or ours.
pub(crate) fn judge(
    executor: &Executor,
    program: &Result<Program, BuildError>,
    settings: ResolvedSettings,
    fixture: &Fixture,
    record: &mut dyn FnMut(Transcript) -> Result<()>,
) -> Result<Outcome> {
    let input = open(&fixture.input).map_err(|error| match &fixture.answer {
        Some(answer) if !fixture.input.exists() => anyhow!("{} has no input", display_path(answer)),
        _ => error,
    })?;
    let expected = fixture.answer.as_deref().map(open).transpose()?;
    let is_exact = settings.compare == Compare::Exact;
    ensure!(
        expected.is_some() || !is_exact,
        "`exact` needs an answer file for {}",
        display_path(&fixture.input)
    );

    // The fixture is checked even if the solution failed, since its faults outrank those.
    let check = |answer: &mut dyn Read| {
        check_with_reference(settings.rules, &input, answer, expected.as_ref())
            .map_err(|error| blame(&error, fixture))
    };
    let program = match program {
        Ok(program) => program,
        Err(error) => return check(&mut io::empty()).map(|_| error.into()),
    };
    let format = settings.rules.format;
    let job = Job {
        folder: program.folder.clone().map(Into::into),
        stdin: fixture.input.clone().into(),
        ..executor.job(program.command(&format.to_string(), settings.limits), settings.limits)
    };
    executor.run(&job, |mut run, output| {
        if program.ran_out_of_heap(&run) {
            run.ending = Ending::OverMemory;
        }
        let ended_well = run.ending == Ending::Exited(0);
        let judgement = check(&mut output.take(if ended_well { u64::MAX } else { 0 }))?;
        let difference = match &expected {
            Some(expected) if is_exact && ended_well => {
                exact::compare(rewound(expected)?, rewound(output)?)?
            }
            _ => None,
        };
        let (verdict, message) = decide(&job, &run, judgement, difference.as_ref());
        let mut evidence = None;
        if verdict == Verdict::Accepted {
            record(Transcript {
                format: Some(format),
                input: &fixture.input,
                output: rewound(output)?,
            })?;
        } else {
            evidence = Some(Box::new(Evidence {
                input: Excerpt::of(rewound(&input)?)?,
                output: Excerpt::of(rewound(output)?)?,
                diff: difference.map(|difference| difference.diff).unwrap_or_default(),
            }));
        }
        Ok(Outcome { verdict, message, cpu: run.cpu, memory_kib: run.memory_kib, evidence })
    })
}

pub(crate) fn fixtures_of(suites: &[Suite]) -> impl Iterator<Item = (&Suite, &Fixture)> + Send {
    suites.iter().flat_map(|suite| suite.fixtures.iter().map(move |fixture| (suite, fixture)))
}

fn blame(error: &CheckError, fixture: &Fixture) -> anyhow::Error {
    match (error, &fixture.answer) {
        (CheckError::WrongReference(_) | CheckError::ReferenceIo(_), Some(answer)) => {
            anyhow!("{}: {error}", display_path(answer))
        }
        _ => anyhow!("{}: {error}", display_path(&fixture.input)),
    }
}
