//! Reports for people. The text has colour codes, for a stream that knows when to drop them.

use std::collections::BTreeMap;
use std::time::Duration;

use anstyle::Style;
use pots_core::text::counted;

use super::colours::{GREEN, RED, YELLOW};
use super::explain::explanation;
use crate::files::labelled;
use crate::grade::{Grade, Ungraded};
use crate::judge::{CaseResult, Verdict};
use crate::stress::{Failure, Findings};

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::JudgeError => YELLOW.bold(),
        _ => RED.bold(),
    }
}

fn badge(verdict: Verdict) -> String {
    format!("{0}{verdict:<3}{0:#}", colour(verdict))
}

/// A failed fixture. A cause that `previous` already gave, such as a compile error, is left out.
pub fn failure(result: &CaseResult, previous: Option<&CaseResult>) -> String {
    let CaseResult { suite, name, outcome } = result;
    let heading =
        format!("{} {suite}/{name}: {}", badge(outcome.verdict), outcome.verdict.description());
    match previous {
        Some(previous)
            if outcome.evidence.is_none() && previous.outcome.message == outcome.message =>
        {
            format!("{heading}, as above\n")
        }
        _ => format!("{heading}\n{}\n", explanation(outcome)),
    }
}

/// The last line of a run that was to judge `planned` fixtures.
pub fn summary(results: &[CaseResult], planned: usize, elapsed: Duration) -> String {
    let mut line = tally("case", results.iter().map(|result| result.outcome.verdict), elapsed);
    if results.len() < planned {
        line += &format!("; {} not run", planned - results.len());
    }
    line + "\n"
}

fn tally(noun: &str, verdicts: impl Iterator<Item = Verdict>, elapsed: Duration) -> String {
    let mut counts = BTreeMap::new();
    for verdict in verdicts {
        *counts.entry(verdict).or_insert(0) += 1;
    }
    let part = |(&verdict, count)| format!("{0}{count} {verdict}{0:#}", colour(verdict));
    let parts: Vec<_> = counts.iter().map(part).collect();
    let total = counted(counts.values().sum(), noun);
    format!("{total} in {:.2}s: {}", elapsed.as_secs_f64(), parts.join(", "))
}

/// The result of a stress test.
pub fn stress(findings: &Findings, elapsed: Duration) -> String {
    let (verdict, seconds) = (findings.verdict(), elapsed.as_secs_f64());
    let tried = format!("{} in {seconds:.1}s", counted(findings.tried, "input"));
    let heading = format!("{} {}", badge(verdict), verdict.description());
    match &findings.failure {
        None => format!("{heading}: {tried}\n{}", labelled("tried", &findings.coverage)),
        Some(Failure { outcome, example: None }) => format!("{heading}\n{}", explanation(outcome)),
        Some(Failure { outcome, example: Some(example) }) => {
            let shrunk =
                if example.is_minimal { "minimal" } else { "partly shrunk (time ran out)" };
            let output =
                outcome.evidence.iter().map(|evidence| labelled("yours", &evidence.output));
            format!(
                "{heading} on this {shrunk} input, found after {tried}\n{}{}{}{}",
                labelled("input", &example.input),
                output.collect::<String>(),
                labelled("cause", &outcome.message),
                labelled("right", &example.right_answer),
            )
        }
    }
}

/// A row for each submission, and a list of what was not graded.
pub fn grades(grades: &[Grade], ungraded: &[Ungraded], elapsed: Duration) -> String {
    // Names come last, so that wide scripts cannot push the columns out of line.
    let mut text = format!("    {:>9} {:>8} {:>8}  submission\n", "passed", "time", "memory");
    for grade in grades {
        text += &format!(
            "{} {:>9} {:>5} ms {:>4} MiB  {}\n",
            badge(grade.verdict()),
            format!("{}/{}", grade.passed, grade.total),
            grade.cpu.as_millis(),
            grade.memory_kib.div_ceil(1024),
            grade.submission,
        );
        let place = Some(grade.first_failure()).filter(|place| !place.is_empty());
        let place = place.map(|place| place + ": ").unwrap_or_default();
        // A compiler's first words matter most, and a crash's last.
        let most = if grade.verdict() == Verdict::CompileError { 4 } else { usize::MAX };
        for line in format!("{place}{}", grade.message()).lines().take(most) {
            text += &format!("      {line}\n");
        }
    }
    for Ungraded { file, reason } in ungraded {
        text += &format!("{YELLOW}not graded{YELLOW:#}: {file}: {reason}\n");
    }
    text + &tally("submission", grades.iter().map(Grade::verdict), elapsed) + "\n"
}
