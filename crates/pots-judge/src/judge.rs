//! Judges one run, and many in parallel.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use pots_core::{CheckError, Judgement, check_with_reference};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::low_level::signal_name;

use crate::excerpt::{Excerpt, escape_lines};
use crate::parallel::map_in_order;
use crate::process::{Ending, Job, Run, Runner};
use crate::settings::{Compare, Limits, Terms, show_size};
use crate::solution::Program;
use crate::suite::{Fixture, Suite};
use crate::verdict::{CaseResult, Evidence, Outcome, Verdict};
use crate::{clean, exact, shown};

const STDERR_LINES_SHOWN: usize = 8;

/// Which outcomes carry their [`Evidence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Enough to explain what went wrong.
    Failures,
    /// Enough for a snapshot.
    Everything,
}

/// Runs programs in parallel. It takes over the signals that stop a process, so that Ctrl-C
/// leaves no process and no scratch file.
pub struct Judge {
    pub(crate) runner: Runner,
    pub(crate) pool: ThreadPool,
    /// How many runs share a core.
    crowding: u32,
}

impl Judge {
    /// `helper` is the path of the `pots-judge` program. `jobs` defaults to one for each core.
    ///
    /// # Errors
    /// If the threads or the scratch folder cannot be had.
    pub fn new(helper: PathBuf, jobs: Option<NonZero<u16>>) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = jobs.map_or(cores, |jobs| jobs.get().into());
        Ok(Self {
            runner: Runner::new(helper)?,
            pool: ThreadPoolBuilder::new().num_threads(jobs).build()?,
            crowding: jobs.div_ceil(cores) as u32,
        })
    }

    /// Judges every fixture, and hands each result to `take` in order until it breaks.
    pub fn run<'a>(
        &self,
        program: &Program,
        suites: &'a [Suite],
        keep: Keep,
        take: impl FnMut(CaseResult<'a>) -> ControlFlow<()>,
    ) {
        let work = |(suite, fixture)| self.judge_fixture(program, suite, fixture, keep);
        map_in_order(&self.pool, fixtures_of(suites), work, take);
    }

    pub(crate) fn judge_fixture<'a>(
        &self,
        program: &Program,
        suite: &'a Suite,
        fixture: &'a Fixture,
        keep: Keep,
    ) -> CaseResult<'a> {
        let outcome =
            self.judge_fairly(program, suite.terms, fixture, keep).unwrap_or_else(Outcome::from);
        CaseResult { suite: &suite.name, name: &fixture.name, outcome }
    }

    /// How a fixture was saved is never the solution's fault, so it gets a second try on a clean copy.
    fn judge_fairly(
        &self,
        program: &Program,
        terms: Terms,
        fixture: &Fixture,
        keep: Keep,
    ) -> Result<Outcome> {
        let outcome = self.judge(program, terms, fixture, keep)?;
        if outcome.is_accepted() || program.ready().is_err() {
            return Ok(outcome);
        }
        let Some(copy) = clean::copy(&fixture.input, terms.rules.format, &self.runner.scratch)?
        else {
            return Ok(outcome);
        };
        let clean = Fixture {
            name: String::new(),
            input: copy.path().into(),
            answer: fixture.answer.clone(),
        };
        let mut outcome = self.judge(program, terms, &clean, keep)?;
        if outcome.is_accepted() {
            outcome.message = "accepted on a clean copy of the input".to_owned();
        }
        Ok(outcome)
    }

    /// A job with no input, where the user is.
    pub(crate) fn job(&self, command: Vec<OsString>, limits: Limits) -> Job {
        // Only a backstop for a program that sleeps: a busy one meets its CPU limit first.
        let wall_limit = (limits.time * 2 + Duration::from_secs(1)) * self.crowding;
        Job {
            command,
            folder: None,
            stdin: "/dev/null".into(),
            merge_stderr: false,
            limits,
            wall_limit,
        }
    }

    /// An error is the fixture's fault or ours.
    pub(crate) fn judge(
        &self,
        program: &Program,
        terms: Terms,
        fixture: &Fixture,
        keep: Keep,
    ) -> Result<Outcome> {
        let input = open(&fixture.input).map_err(|error| match &fixture.answer {
            Some(answer) if !fixture.input.exists() => anyhow!("{} has no input", shown(answer)),
            _ => error,
        })?;
        let expected = fixture.answer.as_deref().map(open).transpose()?;
        let is_exact = terms.compare == Compare::Exact;
        ensure!(
            expected.is_some() || !is_exact,
            "`exact` needs an answer file for {}",
            shown(&fixture.input)
        );

        // The fixture is checked even if the solution failed, since its faults outrank those.
        let check = |answer: &mut dyn Read| {
            check_with_reference(terms.rules, &input, answer, expected.as_ref())
                .map_err(|error| blame(&error, fixture))
        };
        let ready = match program.ready() {
            Ok(ready) => ready,
            Err(failure) => return check(&mut io::empty()).map(|_| failure.clone()),
        };

        let job = Job {
            folder: ready.folder.clone().map(Into::into),
            stdin: fixture.input.clone().into(),
            ..self.job(ready.command(terms), terms.limits)
        };
        self.runner.run(&job, |mut run, output| {
            if ready.ran_out_of_heap(&run) {
                run.ending = Ending::OverMemory;
            }
            let failure = explain(&run, &job);
            let judgement = check(&mut output.take(if failure.is_some() { 0 } else { u64::MAX }))?;
            let difference = match &expected {
                Some(expected) if is_exact && failure.is_none() => {
                    exact::compare(rewound(expected)?, rewound(output)?)?
                }
                _ => None,
            };
            let (verdict, mut message) =
                failure.unwrap_or_else(|| match (judgement, &difference) {
                    (Judgement::Rejected(why), _) if why.fault.is_unreadable() => {
                        (Verdict::Unreadable, why.to_string())
                    }
                    (Judgement::Rejected(why), _) => (Verdict::WrongAnswer, why.to_string()),
                    (Judgement::Accepted { .. }, Some(exact::Difference { line, .. })) => (
                        Verdict::WrongAnswer,
                        format!(
                            "line {line} differs from the answer file; `replay` would accept this"
                        ),
                    ),
                    (Judgement::Accepted { .. }, None) => (Verdict::Accepted, String::new()),
                });
            if matches!(verdict, Verdict::RuntimeError | Verdict::Unreadable) {
                // An exception in a second thread shows only here, and in an answer that ends early.
                message += &end_of_stderr(&run);
            }
            let mut evidence = None;
            if keep == Keep::Everything || verdict != Verdict::Accepted {
                evidence = Some(Box::new(Evidence {
                    input: Excerpt::of(rewound(&input)?)?,
                    output: Excerpt::of(rewound(output)?)?,
                    diff: difference.map(|difference| difference.diff).unwrap_or_default(),
                }));
            }
            Ok(Outcome { verdict, message, cpu: run.cpu, memory_kib: run.memory_kib, evidence })
        })
    }
}

pub(crate) fn fixtures_of(suites: &[Suite]) -> impl Iterator<Item = (&Suite, &Fixture)> + Send {
    suites.iter().flat_map(|suite| suite.fixtures.iter().map(move |fixture| (suite, fixture)))
}

/// The verdict on a run that did not end well, whatever it printed.
pub(crate) fn explain(run: &Run, job: &Job) -> Option<(Verdict, String)> {
    let crash = |cause| (Verdict::RuntimeError, cause);
    let Limits { time, memory, output, .. } = job.limits;
    Some(match run.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(code) => crash(format!("exit code {code}")),
        Ending::Signalled(signal) => crash(format!(
            "killed by signal {signal} ({})",
            signal_name(signal).unwrap_or("unnamed")
        )),
        Ending::OverTime => (Verdict::TimeLimit, format!("used more than {time:?} of CPU time")),
        Ending::OverWallTime => {
            (Verdict::TimeLimit, format!("still running after {:?}, mostly idle", job.wall_limit))
        }
        Ending::OverMemory => (
            Verdict::MemoryLimit,
            format!("needed more than {} of memory, stack included", show_size(memory)),
        ),
        Ending::OverOutput => {
            (Verdict::OutputLimit, format!("wrote more than {}", show_size(output)))
        }
    })
}

fn end_of_stderr(run: &Run) -> String {
    let lines = escape_lines(run.stderr.trim_ascii_end());
    match &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..] {
        [] => String::new(),
        tail => format!("; stderr ends:\n{}", tail.join("\n")),
    }
}

fn blame(error: &CheckError, fixture: &Fixture) -> anyhow::Error {
    match (error, &fixture.answer) {
        (CheckError::WrongReference(_) | CheckError::ReferenceIo(_), Some(answer)) => {
            anyhow!("{}: {error}", shown(answer))
        }
        _ => anyhow!("{}: {error}", shown(&fixture.input)),
    }
}

/// Refuses a pipe or a device, which could block the judge for ever.
pub(crate) fn open(path: &Path) -> Result<File> {
    let open = || {
        ensure!(fs::metadata(path)?.is_file(), "not a regular file");
        Ok(File::open(path)?)
    };
    open().with_context(|| format!("cannot read {}", shown(path)))
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}
