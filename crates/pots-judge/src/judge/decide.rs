//! From the facts of a run to its verdict.

use pots_core::Judgement;

use super::exact::Difference;
use super::verdict::Verdict;
use crate::exec::{Ending, Job, Run};
use crate::files::escape_lines;

const STDERR_LINES_SHOWN: usize = 8;

pub fn decide(
    job: &Job,
    run: &Run,
    judgement: Judgement,
    difference: Option<&Difference>,
) -> (Verdict, String) {
    let (verdict, mut message) = match (run.failure(job), judgement, difference) {
        (Some(cause), ..) => match run.ending {
            Ending::Exited(_) | Ending::Signalled(_) => (Verdict::RuntimeError, cause),
            Ending::OverTime | Ending::OverWallTime => (Verdict::TimeLimit, cause),
            Ending::OverMemory => (Verdict::MemoryLimit, cause),
            Ending::OverOutput => (Verdict::OutputLimit, cause),
        },
        (_, Judgement::Rejected(why), _) if why.fault.is_unreadable() => {
            (Verdict::Unreadable, why.to_string())
        }
        (_, Judgement::Rejected(why), _) => (Verdict::WrongAnswer, why.to_string()),
        (_, _, Some(Difference { line, .. })) => (
            Verdict::WrongAnswer,
            format!("line {line} differs from the answer file; `replay` would accept this"),
        ),
        _ => (Verdict::Accepted, String::new()),
    };
    if matches!(verdict, Verdict::RuntimeError | Verdict::Unreadable) {
        // An exception in a second thread shows only here, and in an answer that ends early.
        message += &end_of_stderr(run);
    }
    (verdict, message)
}

fn end_of_stderr(run: &Run) -> String {
    let lines = escape_lines(run.stderr.trim_ascii_end());
    match &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..] {
        [] => String::new(),
        tail => format!("; stderr ends:\n{}", tail.join("\n")),
    }
}
