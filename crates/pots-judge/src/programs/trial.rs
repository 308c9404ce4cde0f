//! Tries each file that may be a program on one small test, to tell programs from their helpers.

use std::time::Duration;

use pots_exec::{Executor, MIB};

use super::work::CodeFile;
use crate::download::Ungraded;
use crate::judge::{Checker, Input, Judge, Outcome, Verdict};
use crate::suite::ResolvedSettings;
use crate::toolchain::{Builder, Program, Submission};

const MAX_PROGRAMS: usize = 50;

/// How much disk the programs may take while they wait to be judged. The rest are built again.
const MAX_KEPT_BYTES: u64 = 256 * MIB;

/// The test that each file is tried on.
#[derive(Clone, Copy)]
pub struct SmallTest<'a> {
    pub executor: &'a Executor,
    pub checker: Option<&'a Checker>,
    pub settings: ResolvedSettings,
    pub input: Input<'a>,
}

/// A file, and what became of it on the small test.
pub(crate) struct Trial<'a> {
    pub file: &'a CodeFile,
    pub outcome: Outcome,
    kept: Option<Submission>,
}

/// A script that failed before it read or printed. It may be the real program, stopped by a missing
/// import. The text is escaped.
pub struct FailedHelper {
    pub file: String,
    pub cause: String,
}

/// What an author's files turned out to be.
#[derive(Default)]
pub(crate) struct Findings<'a> {
    pub programs: Vec<Trial<'a>>,
    pub failed_helpers: Vec<FailedHelper>,
    /// The first file that a limit left out.
    pub past_the_limit: Option<Ungraded>,
    /// How long the trials ran or slept.
    pub time_taken: Duration,
}

/// Every candidate is a program, except a script that neither reads nor prints. If there are only
/// such helpers, those that fail are the programs, or else all of them are.
pub(crate) fn find_programs<'a>(
    builder: &Builder,
    candidates: &[&'a CodeFile],
    test: SmallTest,
    most_time: Duration,
) -> Findings<'a> {
    let SmallTest { executor, checker, settings, input } = test;
    let (mut found, mut kept_bytes) = (Findings::default(), 0);
    let (mut helpers, mut failed_helpers) = (Vec::new(), Vec::new());
    for &file in candidates {
        if found.programs.len() == MAX_PROGRAMS {
            found.past_the_limit = Some(past_program_limit(file));
            break;
        } else if found.time_taken > most_time {
            found.past_the_limit = Some(past_time_limit(file, most_time));
            break;
        }
        let submission = builder.build(&file.source);
        let judge = Judge { executor, checker, submission: &submission, builder: Some(builder) };
        let mut trial = Trial { file, outcome: judge.outcome(settings, input), kept: None };
        found.time_taken += trial.outcome.cpu + trial.outcome.asleep;

        if !trial.outcome.is_silent || !file.source.family().is_script() {
            let bytes = submission.program.as_ref().map_or(0, Program::bytes_on_disk);
            if kept_bytes + bytes <= MAX_KEPT_BYTES {
                kept_bytes += bytes;
                trial.kept = Some(submission);
            }
            found.programs.push(trial);
        } else if trial.has_failed() {
            failed_helpers.push(trial);
        } else {
            helpers.push(trial);
        }
    }

    if found.programs.is_empty() {
        found.programs.append(&mut failed_helpers);
    }
    if found.programs.is_empty() {
        found.programs = helpers;
    }
    if let Some(first_left_out) = found.programs.get(MAX_PROGRAMS) {
        found.past_the_limit = Some(past_program_limit(first_left_out.file));
        found.programs.truncate(MAX_PROGRAMS);
    }
    for Trial { file, outcome, .. } in failed_helpers {
        found
            .failed_helpers
            .push(FailedHelper { file: file.label.clone(), cause: outcome.summary() });
    }
    found
}

impl FailedHelper {
    /// Why it has no verdict.
    pub const WHY: &str =
        "it failed before it read or printed anything, so it was taken for a helper";
}

impl Trial<'_> {
    /// The file as it was built for its trial, or else built again.
    pub fn take_submission(&mut self, builder: &Builder) -> Submission {
        self.kept.take().unwrap_or_else(|| builder.build(&self.file.source))
    }

    /// Whether it crashed or was stopped, as opposed to giving an answer, right or wrong.
    pub fn has_failed(&self) -> bool {
        !matches!(
            self.outcome.verdict,
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::Unreadable
        )
    }
}

fn past_program_limit(file: &CodeFile) -> Ungraded {
    file.ungraded(format!("it is past the limit of {MAX_PROGRAMS} programs a student"))
}

pub(crate) fn past_time_limit(file: &CodeFile, most_time: Duration) -> Ungraded {
    file.ungraded(format!(
        "it is past the limit of {most_time:?} of running and sleeping for a student"
    ))
}
