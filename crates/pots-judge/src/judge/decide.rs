//! From the facts of a run to its verdict. Nothing here touches a file, a process or a clock.

use pots_files::display_path;

use super::answer::Answer;
use super::tokens::{Mismatch, Token};
use super::verdict::{Outcome, Verdict};
use crate::files::escape_lines;
use crate::toolchain::Family;
use pots_core::Fault;
use pots_core::text::quote;
use pots_exec::{Ending, Job, Run};

const STDERR_LINES_SHOWN: usize = 8;

/// How programs word the errors that the sandbox gives them.
const DENIALS: [&str; 4] =
    ["Permission denied", "Operation not permitted", "Function not implemented", "AccessDenied"];

/// All that a verdict and its explanation depend on.
pub(super) struct Facts<'a> {
    pub job: &'a Job,
    pub run: &'a Run,
    pub answer: &'a Answer,
    /// `None` if the input was empty.
    pub read_its_input: Option<bool>,
    pub printed_anything: bool,
    /// `None` for a command.
    pub family: Option<Family>,
}

/// A broken limit outranks a crash, and a crash outranks the answer.
pub(super) fn decide(facts: &Facts) -> Outcome {
    let Facts { job, run, answer, .. } = facts;
    let (verdict, cause) = match run.ending {
        Ending::Exited(0) => verdict_on(answer),
        ending => (verdict_after(ending), ending.describe(job)),
    };
    let mut outcome = Outcome {
        cpu: run.cpu,
        asleep: run.asleep,
        memory_kib: run.memory_kib,
        ..Outcome::new(verdict, cause)
    };
    outcome.read_its_input = facts.read_its_input.unwrap_or(facts.printed_anything);
    outcome.is_silent = !outcome.read_its_input && !facts.printed_anything;
    if verdict != Verdict::Accepted {
        let lines = escape_lines(run.stderr.trim_ascii_end());
        outcome.stderr = lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..].join("\n");
        outcome.notes = notes(facts);
        outcome.went_on_after_answer = went_on_after_answer(facts);
        outcome.failed_only_by_exit_code =
            matches!((answer, run.ending), (Answer::Right, Ending::Exited(_)));
    }
    outcome
}

/// A remark on an error message from a confined job, if it looks like the sandbox's doing.
pub(super) fn denial_note(message: &str) -> Option<String> {
    let note = "the sandbox may have denied this: a solution can use no network, start no process, and open only the system's files and its own";
    DENIALS.iter().any(|denial| message.contains(denial)).then(|| note.to_owned())
}

fn verdict_after(ending: Ending) -> Verdict {
    match ending {
        Ending::Exited(_) | Ending::Signalled(_) | Ending::OverThreads => Verdict::RuntimeError,
        Ending::OverTime | Ending::OverSleep => Verdict::TimeLimit,
        Ending::OverMemory => Verdict::MemoryLimit,
        Ending::OverOutput | Ending::OverFolderSize | Ending::OverFileCount | Ending::HidFile => {
            Verdict::OutputLimit
        }
    }
}

fn verdict_on(answer: &Answer) -> (Verdict, String) {
    match answer {
        Answer::Right => (Verdict::Accepted, String::new()),
        Answer::Rejected(why) => (rejection(why.fault.is_unreadable()), why.to_string()),
        Answer::Differs { place, is_legal } => {
            let remark = if *is_legal { "; `replay` would accept this" } else { "" };
            (
                Verdict::WrongAnswer,
                format!("line {} differs from the answer file{remark}", place.line),
            )
        }
        Answer::Mismatched(mismatch) => (Verdict::WrongAnswer, describe_mismatch(mismatch)),
        Answer::RejectedByChecker { is_unreadable, message } => {
            let cause =
                if message.is_empty() { "the checker rejected the answer" } else { message };
            (rejection(*is_unreadable), cause.to_owned())
        }
        Answer::Unchecked => (Verdict::JudgeError, "the answer was not checked".to_owned()),
    }
}

fn rejection(is_unreadable: bool) -> Verdict {
    if is_unreadable { Verdict::Unreadable } else { Verdict::WrongAnswer }
}

fn describe_mismatch(Mismatch { expected, found }: &Mismatch) -> String {
    let (line, theirs) = (found.place.line, describe_token(found));
    format!("line {line}: expected {}, found {theirs}", describe_token(expected))
}

fn describe_token(token: &Token) -> String {
    if token.text.is_empty() { "the end".to_owned() } else { quote(&token.text) }
}

/// Whether it printed the whole answer, and was then stopped by a limit.
fn went_on_after_answer(facts: &Facts) -> bool {
    let has_answered = match facts.answer {
        Answer::Right => true,
        Answer::Rejected(why) => matches!(why.fault, Fault::TextAfterEnd { .. }),
        _ => false,
    };
    has_answered
        && matches!(facts.run.ending, Ending::OverTime | Ending::OverSleep | Ending::OverOutput)
}

/// What else a person should know about a failure.
fn notes(facts: &Facts) -> Vec<String> {
    let Facts { job, run, answer, read_its_input, printed_anything, .. } = *facts;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut notes = Vec::from_iter(note_on_ending(facts));
    // A failure for any other cause may simply have come before the reading.
    let may_want_a_file = run.ending == Ending::Exited(0) || stderr.contains("No such file");
    if read_its_input == Some(false) && may_want_a_file && !matches!(answer, Answer::Right) {
        notes.push(
            "it never read its input, which comes on standard input and not in a file".to_owned(),
        );
    }
    if !printed_anything && let Some(name) = &run.file_written {
        let name = display_path(name);
        notes.push(format!("it printed nothing, and wrote the file `{name}` instead"));
    }
    if job.confinement.is_some() {
        notes.extend(denial_note(&stderr));
    }
    notes
}

/// For a program whose answer is right, and whose ending is not.
fn note_on_ending(facts: &Facts) -> Option<String> {
    let (fact, advice_for_c) = match (facts.answer, facts.run.ending) {
        (Answer::Right, Ending::Exited(_)) => {
            ("but the exit code must be 0", ". Declare `int main`, and make it return 0")
        }
        (Answer::Right, Ending::Signalled(_)) => ("but the program then crashed", ""),
        (Answer::Right, ending) if ending.is_out_of_time() => {
            ("but the program did not end in time", "")
        }
        (Answer::Rejected(_), _) if went_on_after_answer(facts) => (
            "and the program then repeats it or prints more, as if its input had no end",
            ". At the end `scanf` returns -1, which is true, so write `while (scanf(...) == 3)`",
        ),
        _ => return None,
    };
    let advice = if facts.family == Some(Family::C) { advice_for_c } else { "" };
    Some(format!("the answer is right, {fact}{advice}"))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pots_core::{Format, Judgement, check};

    use super::*;
    use crate::judge::exact::Place;
    use pots_exec::{Confinement, Limits};

    fn job() -> Job {
        let limits =
            Limits { time: Duration::from_secs(1), memory: 1 << 20, output: 1024, stack: 1 << 20 };
        Job::new(Vec::new(), limits)
    }

    fn run(ending: Ending) -> Run {
        Run {
            ending,
            cpu: Duration::from_millis(7),
            asleep: Duration::ZERO,
            memory_kib: 9,
            stderr: Vec::new(),
            file_written: None,
            saw_full_disk: false,
        }
    }

    fn facts<'a>(job: &'a Job, run: &'a Run, answer: &'a Answer) -> Facts<'a> {
        Facts { job, run, answer, read_its_input: Some(true), printed_anything: true, family: None }
    }

    fn rejected(output: &str) -> Answer {
        match check(Format::Poj.into(), "1 1 1".as_bytes(), output.as_bytes()).unwrap() {
            Judgement::Rejected(why) => Answer::Rejected(why),
            Judgement::Accepted { .. } => panic!("{output} is right"),
        }
    }

    fn refused(is_unreadable: bool, message: &str) -> Answer {
        Answer::RejectedByChecker { is_unreadable, message: message.to_owned() }
    }

    #[test]
    fn the_ending_outranks_the_answer() {
        let differs = |is_legal| Answer::Differs { place: Place { line: 2, column: 0 }, is_legal };
        for (ending, answer, code, ending_of_cause) in [
            (Ending::Exited(0), Answer::Right, "AC", ""),
            (Ending::Exited(0), rejected("impossible"), "WA", "has 1 move"),
            (Ending::Exited(0), rejected(""), "PE", "`impossible`"),
            (Ending::Exited(0), differs(false), "WA", "line 2 differs from the answer file"),
            (Ending::Exited(0), differs(true), "WA", "would accept this"),
            (Ending::Exited(0), refused(false, ""), "WA", "the checker rejected the answer"),
            (Ending::Exited(0), refused(true, "no number"), "PE", "no number"),
            (Ending::Exited(0), Answer::Unchecked, "JE", "not checked"),
            (Ending::Exited(3), Answer::Right, "RE", "exit code 3"),
            (Ending::Signalled(11), rejected(""), "RE", "(SIGSEGV)"),
            (Ending::OverThreads, Answer::Unchecked, "RE", "threads at once"),
            (Ending::OverTime, Answer::Unchecked, "TLE", "1s of CPU time"),
            (Ending::OverSleep, Answer::Unchecked, "TLE", "3s, mostly idle"),
            (Ending::OverMemory, Answer::Unchecked, "MLE", "stack included"),
            (Ending::OverOutput, Answer::Unchecked, "OLE", "more than 1KiB"),
            (Ending::OverFolderSize, Answer::Unchecked, "OLE", "1KiB to files"),
            (Ending::OverFileCount, Answer::Unchecked, "OLE", "too deep"),
        ] {
            let outcome = decide(&facts(&job(), &run(ending), &answer));
            assert_eq!(
                (outcome.verdict.code(), outcome.cpu.as_millis(), outcome.memory_kib),
                (code, 7, 9)
            );
            assert!(outcome.cause.ends_with(ending_of_cause), "{}", outcome.cause);
        }
    }

    #[test]
    fn each_note_appears_only_when_its_facts_hold() {
        let (open, wrong) = (job(), rejected(""));
        let confined = Job { confinement: Some(Confinement::default()), ..job() };
        let [exited, failed, crashed] =
            [Ending::Exited(0), Ending::Exited(1), Ending::Signalled(11)].map(run);
        let wrote = Run { file_written: Some("out.txt".into()), ..run(Ending::Exited(0)) };
        let denied = Run { stderr: b"open: Permission denied".into(), ..run(Ending::Exited(1)) };
        let missing = Run { stderr: b"in.txt: No such file".into(), ..run(Ending::Exited(1)) };
        let (slow, repeated) = (run(Ending::OverTime), rejected("1 FILL(1) 1 FILL(1)"));
        let unread = |facts| Facts { read_its_input: Some(false), ..facts };
        for (facts, note) in [
            (facts(&confined, &exited, &wrong), None),
            (unread(facts(&open, &exited, &Answer::Right)), None),
            (unread(facts(&open, &failed, &Answer::Right)), Some("exit code must be 0")),
            (
                Facts { family: Some(Family::C), ..facts(&open, &failed, &Answer::Right) },
                Some("int main"),
            ),
            (facts(&open, &crashed, &Answer::Right), Some("then crashed")),
            (facts(&open, &slow, &Answer::Right), Some("did not end")),
            (facts(&open, &slow, &repeated), Some("then repeats")),
            (facts(&open, &exited, &repeated), None),
            (facts(&open, &slow, &wrong), None),
            (unread(facts(&open, &failed, &wrong)), None),
            (unread(facts(&open, &missing, &wrong)), Some("never read")),
            (unread(facts(&open, &exited, &wrong)), Some("never read")),
            (unread(facts(&open, &crashed, &wrong)), None),
            (facts(&open, &wrote, &wrong), None),
            (
                Facts { printed_anything: false, ..facts(&open, &wrote, &wrong) },
                Some("`out.txt` instead"),
            ),
            (facts(&open, &denied, &wrong), None),
            (facts(&confined, &denied, &wrong), Some("the sandbox")),
        ] {
            let notes = decide(&facts).notes;
            assert!(
                notes.len() == note.iter().len() && notes.concat().contains(note.unwrap_or("")),
                "{notes:?}"
            );
        }
    }

    #[test]
    fn only_a_failure_keeps_the_end_of_stderr() {
        let noisy =
            Run { stderr: b"0\n1\n2\n3\n4\n5\n6\n7\n8\x1b\n\n".into(), ..run(Ending::Exited(0)) };
        assert_eq!(decide(&facts(&job(), &noisy, &Answer::Right)).stderr, "");
        assert_eq!(
            decide(&facts(&job(), &noisy, &rejected(""))).stderr,
            "1\n2\n3\n4\n5\n6\n7\n8\\u{1b}"
        );
    }
}
