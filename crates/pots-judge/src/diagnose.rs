//! Finds the line of a student's source at which a failure begins. It never changes a verdict.

use std::path::Path;

use pots_core::text::escape;
use pots_files::display_path;

use crate::files::escape_lines;
use crate::judge::{Input, Judge, Outcome, Verdict};
use crate::suite::ResolvedSettings;
use crate::toolchain::{Family, Source};
use pots_exec::{Finished, Limits};

const MAX_WARNINGS: usize = 2;
const MAX_CHARACTERS: usize = 300;

/// Something wrong at one line. The text is escaped.
#[derive(Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file, under its author's name for it.
    pub file: String,
    /// The line's number, from 1.
    pub line: usize,
    /// What went wrong there.
    pub cause: String,
    /// Whether the compiler only suspects it. Otherwise it happened on this input.
    pub is_warning: bool,
    /// The line itself.
    pub code: String,
}

/// A line that a message points at, and what it says of it.
#[derive(Debug)]
struct Mention {
    /// An index into the program's files.
    file: usize,
    line: usize,
    cause: String,
    is_warning: bool,
}

/// Builds the solution again with checks and warnings, and runs it once on the input that it
/// failed. Whatever prevents that only leaves the findings out.
pub(crate) fn diagnose(
    judge: Judge,
    settings: ResolvedSettings,
    input: Input,
    failure: &Outcome,
) -> Vec<Diagnostic> {
    // Without checks to add, only a trace can show a line: one that it printed, or one asked of it.
    let is_slow = failure.verdict == Verdict::TimeLimit;
    let may_find_any = judge.submission.has_debug_build() || !failure.stderr.is_empty() || is_slow;
    let is_worth_it = failure.evidence.is_some() && may_find_any;
    let Some(program) =
        is_worth_it.then(|| judge.submission.rebuild_for_diagnosis(judge.executor)).flatten()
    else {
        return Vec::new();
    };
    // The checks cost time and memory.
    let Limits { time, memory, .. } = settings.limits;
    let limits = Limits {
        time: if is_slow { time } else { time * 2 },
        memory: memory.saturating_add(1 << 30),
        ..settings.limits
    };
    let limits = if judge.submission.has_debug_build() { limits } else { settings.limits };
    let format = settings.format();
    let run = program.run(judge.executor, format, limits, |copy| input.write(format, copy));
    let (is_out_of_time, stderr) = run
        .map(|(_, Finished { run, .. })| (run.ending.is_out_of_time(), run.stderr))
        .unwrap_or_default();

    let names: Vec<_> = program.files().iter().map(|file| &*file.name).collect();
    let mut mentions = read_messages(&names, &String::from_utf8_lossy(&stderr), program.warnings());
    if is_out_of_time {
        // The checks alone may have made it slow.
        mentions.retain(|mention| mention.is_warning || is_slow);
        for mention in mentions.iter_mut().filter(|mention| !mention.is_warning) {
            mention.cause = "it was still here when time ran out".to_owned();
        }
    }
    let finding = |Mention { file, line, cause, is_warning }| {
        let file = &program.files()[file];
        let text = Source::alone(&file.original).read().ok()??;
        let code = text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        Some(Diagnostic {
            file: display_path(&file.name),
            line,
            cause: shorten(&escape(cause.as_bytes())),
            is_warning,
            code: shorten(escape_lines(code).concat().trim()),
        })
    };
    mentions.into_iter().filter_map(finding).collect()
}

/// The crash that `stderr` reports, and then the first warnings, as far as they lie in these files.
/// A solution can print anything, so a message can only choose among them.
fn read_messages(files: &[&Path], stderr: &str, warnings: &str) -> Vec<Mention> {
    let trace = files.first().and_then(|entry| Family::of(entry).read_trace(stderr));
    let crash = trace.and_then(|(cause, frames)| {
        let (file, line) = frames.iter().find_map(|frame| place_in(files, frame))?;
        Some(Mention { file, line, cause, is_warning: false })
    });
    let warning = |text: &str| {
        let (place, cause) = text.split_once(": warning: ")?;
        let (file, line) = place_in(files, place)?;
        // The compiler ends each with the option that asked for it.
        let cause = cause.split(" [-W").next()?.to_owned();
        Some(Mention { file, line, cause, is_warning: true })
    };
    crash.into_iter().chain(warnings.lines().filter_map(warning).take(MAX_WARNINGS)).collect()
}

/// Finds `NAME:LINE`, or Python's `"NAME", line LINE`. Java gives a name without its folder.
fn place_in(files: &[&Path], text: &str) -> Option<(usize, usize)> {
    let line_after = |name: &str| {
        text.match_indices(name).find_map(|(index, _)| {
            let is_whole_name = index == 0 || text[..index].ends_with([' ', '(', '"']);
            let rest = &text[index + name.len()..];
            let digits = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
            digits
                .split(|next: char| !next.is_ascii_digit())
                .next()?
                .parse()
                .ok()
                .filter(|_| is_whole_name)
        })
    };
    let whole = files.iter().map(|file| file.as_os_str()).enumerate();
    let bare = files.iter().map(|file| file.file_name().unwrap_or_default()).enumerate();
    whole.chain(bare).find_map(|(file, name)| Some((file, line_after(name.to_str()?)?)))
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_in_a_library_is_passed_over_even_if_it_has_the_same_name() {
        let stderr = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n\
                      #0 0x5 in push /usr/include/queue.h:7\n#1 0x5 in bfs() my hw.cpp:12:3\n";
        let files = ["my hw.cpp", "queue.h"].map(Path::new);
        let found =
            read_messages(&files, stderr, "queue.h:3:1: warning: no return [-Wreturn-type]");
        let found: Vec<_> = found.iter().map(|one| (one.file, one.line, &*one.cause)).collect();
        assert_eq!(
            found,
            [
                (0, 12, "an index or pointer outside its array (heap-buffer-overflow)"),
                (1, 3, "no return")
            ]
        );
    }

    #[test]
    fn any_message_gives_at_most_lines_of_the_programs_own_files() {
        let pieces = [
            "\n",
            " ",
            ":",
            "7",
            "99999999999999999999",
            "é",
            "\"",
            "a.c",
            "a.py",
            "a.java",
            "a.rs",
            "/etc/",
            "Error: ",
            ": runtime error: ",
            "ERROR: AddressSanitizer: ",
            ": warning: ",
            "  File \"",
            "\", line ",
            " panicked at ",
            "Exception in thread \"",
            "Caused by: ",
            " a.c:7",
            "(a.java:7)",
            " a.rs:7",
            "\n  File \"a.py\", line 7\n",
        ];
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        for name in ["a.c", "a.py", "a.java", "a.rs"].repeat(2000) {
            let text: String =
                (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            for mention in read_messages(&[Path::new(name)], &text, &text) {
                assert!(
                    mention.file == 0
                        && text.contains(name)
                        && text.contains(&mention.line.to_string()),
                    "{text:?}"
                );
                found += 1;
            }
        }
        assert!(found > 300, "{found}");
    }
}
