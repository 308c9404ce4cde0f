//! Reports for people. The text has colour codes, for a stream that knows when to drop them.

use std::collections::BTreeMap;
use std::time::Duration;

use anstyle::Style;
use pots_core::text::counted;
use pots_files::display_path;

use super::colours::{GREEN, RED, YELLOW};
use super::explain::{Reader, explanation, paragraph, wrap};
use crate::cross_check::Disagreement;
use crate::files::shorten;
use crate::judge::{FixtureResult, Verdict};
use crate::programs::{FailedHelper, OwnProgram};
use crate::stress::{Failure, Shrinking, StressResult};
use crate::suite::Unused;
use crate::toolchain::Submission;

pub(super) const WIDTH: usize = 80;

/// A file that was probably meant to be part of a suite.
pub fn unused(Unused { path, advice }: &Unused) -> String {
    format!("{YELLOW}not used{YELLOW:#}: {}: {advice}\n", display_path(path))
}

/// Which file of a folder is judged, and any that might have been meant instead.
pub fn choice(program: &OwnProgram) -> String {
    let Some(name) = &program.chosen else { return String::new() };
    let mut text = format!("Judging {name}.\n");
    for FailedHelper { file, cause } in &program.failed_helpers {
        let note =
            format!("{file}: {} ({cause}). To judge it, pass --main {file}", FailedHelper::WHY);
        text += &paragraph("note", &note);
    }
    text
}

/// The dialect that a source needed, unless it was the compiler's default.
pub fn build(solution: &Submission) -> String {
    match &solution.program {
        Ok(program) if program.needed_leniency() => {
            let remark = format!("built as {}; another judge may be stricter", program.built_as());
            wrap(&remark, WIDTH) + "\n"
        }
        _ => String::new(),
    }
}

/// A failed fixture. A cause that `previous` already gave, such as a compile error, is left out.
pub fn failure(result: &FixtureResult, previous: Option<&FixtureResult>) -> String {
    let FixtureResult { suite, name, outcome } = result;
    let heading =
        format!("{} {suite}/{name}: {}", badge(outcome.verdict), outcome.verdict.description());
    if outcome.evidence.is_none()
        && previous.is_some_and(|previous| previous.outcome.cause == outcome.cause)
    {
        format!("{heading}, as above\n")
    } else {
        format!("{heading}\n{}\n", explanation(outcome, &[], Reader::Other))
    }
}

/// A case on which our own methods of solving differ.
pub fn disagreement(Disagreement { fixture, case, answers }: &Disagreement) -> String {
    let mut text = format!("{RED}the solver is wrong{RED:#} on `{case}`, in {fixture}\n");
    let words: Vec<Vec<_>> = answers.iter().map(|(_, text)| text.split(" / ").collect()).collect();
    let is_shared = |index: &usize| words.iter().all(|all| all.get(*index) == words[0].get(*index));
    let shared = (0..words[0].len()).take_while(is_shared).count();
    for ((method, _), words) in answers.iter().zip(&words) {
        let mut shown = words.clone();
        // Of long plans that begin alike, only the length and the place where they part matter.
        if shared > 8 {
            shown.splice(1..shared - 2, ["..."]);
        }
        text +=
            &format!("  {method}:\n{}", paragraph("", &shorten(shown.join(" / ").as_bytes(), 1)));
    }
    text + "These must agree, so mend the solver. Nothing was judged or accepted.\n"
}

/// Follows a `JE` in a run of our own solver. The cross-check cannot see a mistake in what all the
/// methods share, or in a plan that is too long to search for.
pub const JUDGE_MAY_BE_WRONG: &str = "\
The judge is built from the same code as the solver. If it blames a fixture
that you have not changed, the mistake is in pots-core.
";

/// The last line of a run that was to judge `planned` fixtures.
pub fn summary(results: &[FixtureResult], planned: usize, elapsed: Duration) -> String {
    let mut line = tally("case", results.iter().map(|result| result.outcome.verdict), elapsed);
    if results.len() < planned {
        line += &format!("; {} not run", planned - results.len());
    }
    line + "\n"
}

/// The result of a stress test.
pub fn stress(result: &StressResult, elapsed: Duration) -> String {
    let verdict = result.verdict();
    let mut tried = counted(result.tried, "input");
    if result.cases != result.tried {
        tried += &format!(" ({})", counted(result.cases, "case"));
    }
    tried += &format!(" in {:.1}s", elapsed.as_secs_f64());
    let Some(Failure { outcome, example, diagnosis }) = &result.failure else {
        return format!(
            "{} {}: {tried}\n{}",
            badge(verdict),
            verdict.description(),
            paragraph("tried", &result.coverage)
        );
    };
    let place = match example.as_ref().map(|example| example.shrinking) {
        None => String::new(),
        Some(Shrinking::Finished) => format!(" on this minimal input, found after {tried}"),
        Some(Shrinking::Skipped) => format!(" on this large input, after {tried}"),
        Some(Shrinking::OutOfTime) => {
            format!(" on this partly shrunk (time ran out) input, found after {tried}")
        }
        Some(Shrinking::Interrupted) => {
            format!(" on this partly shrunk (interrupted) input, found after {tried}")
        }
    };
    let heading =
        wrap(&format!("{}{place}", verdict.description()), WIDTH - 4).replace('\n', "\n    ");
    format!("{} {heading}\n{}", badge(verdict), explanation(outcome, diagnosis, Reader::Author))
}

pub(super) fn tally(
    noun: &str,
    verdicts: impl Iterator<Item = Verdict>,
    elapsed: Duration,
) -> String {
    let counts = count_each(verdicts);
    let mut parts = Vec::new();
    for (&verdict, count) in &counts {
        parts.push(format!("{0}{count} {verdict}{0:#}", colour(verdict)));
    }
    let total = counted(counts.values().sum(), noun);
    let gap = if parts.is_empty() { "" } else { ": " };
    format!("{total} in {:.2}s{gap}{}", elapsed.as_secs_f64(), parts.join(", "))
}

pub(super) fn count_each<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, u64> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}

pub(super) fn badge(verdict: Verdict) -> String {
    format!("{0}{verdict:<3}{0:#}", colour(verdict))
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::JudgeError => YELLOW.bold(),
        _ => RED.bold(),
    }
}
