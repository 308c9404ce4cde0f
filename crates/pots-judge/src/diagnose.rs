//! Finds the line of a student's source at which a failure begins. It never changes a verdict.

use std::path::Path;

use pots_files::display_path;

use crate::files::{file_name_of, shorten};
use crate::judge::{Input, Outcome, Verdict};
use crate::suite::ResolvedSettings;
use crate::toolchain::{Builder, Family, Recipe, Source};
use pots_exec::{Executor, Finished, MIB};

const MAX_WARNINGS: usize = 2;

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
    executor: &Executor,
    builder: &Builder,
    recipe: &Recipe,
    settings: ResolvedSettings,
    input: Input,
    failure: &Outcome,
) -> Vec<Diagnostic> {
    // Without checks to add, only a trace can show a line: one that it printed, or one asked of it.
    let is_slow = failure.verdict == Verdict::TimeLimit;
    let has_checks = builder.has_debug_build(recipe);
    let may_find_any = has_checks || !failure.stderr.is_empty() || is_slow;
    if failure.evidence.is_none() || failure.went_on_after_answer || !may_find_any {
        return Vec::new();
    }
    let Some(program) = builder.build_for_diagnosis(recipe) else { return Vec::new() };
    let (mut limits, format) = (settings.limits, settings.format());
    if has_checks {
        // The checks cost time and memory.
        limits.time *= if is_slow { 1 } else { 2 };
        // One that broke the memory limit will use up any other too. It gets only enough more for
        // a stack that overflows to be seen.
        let is_greedy = failure.verdict == Verdict::MemoryLimit;
        let more_memory = if is_greedy { limits.memory / 4 + 32 * MIB } else { 1024 * MIB };
        limits.memory = limits.memory.saturating_add(more_memory);
    }
    let ran = program.run(executor, format, limits, |copy| input.write(format, copy));
    let Ok((_, Finished { run, .. })) = ran else { return Vec::new() };

    let sources: Vec<_> = program.sources().collect();
    let names: Vec<_> = sources.iter().map(|source| &*source.name).collect();
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut diagnosis = Vec::new();
    for mut mention in read_messages(&names, &stderr, program.warnings(), failure.verdict) {
        if run.ending.is_out_of_time() && !mention.is_warning {
            if !is_slow {
                // The checks alone have made it slow.
                continue;
            }
            mention.cause = "it was still here when time ran out".to_owned();
        }
        diagnosis.extend(quote(sources[mention.file], &mention));
    }
    diagnosis
}

/// `None` if the source has no such line.
fn quote(source: &Source, mention: &Mention) -> Option<Diagnostic> {
    let text = source.read().ok()??;
    let code = text.split(|&byte| byte == b'\n').nth(mention.line.checked_sub(1)?)?;
    Some(Diagnostic {
        file: display_path(&source.name),
        line: mention.line,
        cause: shorten(mention.cause.as_bytes(), 1),
        is_warning: mention.is_warning,
        code: shorten(code.trim_ascii(), 1),
    })
}

/// The crash that `stderr` reports, and then the first warnings, as far as they lie in these files.
/// A solution can print anything, so a message can only choose among them.
fn read_messages(files: &[&Path], stderr: &str, warnings: &str, verdict: Verdict) -> Vec<Mention> {
    let mut mentions = Vec::new();
    if let Some((cause, mut frames)) = Family::of(files[0]).read_trace(stderr) {
        if verdict == Verdict::TimeLimit {
            frames.retain(|frame| !is_special_member(frame));
        }
        if let Some((file, line)) = frames.iter().find_map(|frame| place_in(files, frame)) {
            mentions.push(Mention { file, line, cause, is_warning: false });
        }
    }
    mentions
        .extend(warnings.lines().filter_map(|text| read_warning(files, text)).take(MAX_WARNINGS));
    mentions
}

fn read_warning(files: &[&Path], text: &str) -> Option<Mention> {
    let (place, cause) = text.split_once(": warning: ")?;
    let (file, line) = place_in(files, place)?;
    // The compiler ends each with the option that asked for it.
    let cause = cause.split(" [-W").next()?.to_owned();
    Some(Mention { file, line, cause, is_warning: true })
}

/// Whether a frame is in a C++ constructor, destructor or assignment. The compiler writes most of
/// those, and puts them on the line of their `struct`, so in a loop the caller says more.
fn is_special_member(frame: &str) -> bool {
    let function = frame.split('(').next().unwrap_or(frame);
    let Some((class, member)) = function.rsplit_once("::") else { return false };
    member == "operator=" || class.rsplit([' ', ':']).next() == Some(member.trim_start_matches('~'))
}

/// The index of a file that `text` points at, and the line. Java gives a name without its folder.
fn place_in(files: &[&Path], text: &str) -> Option<(usize, usize)> {
    let whole = files.iter().map(|file| file.to_string_lossy().into_owned()).enumerate();
    let bare = files.iter().map(|file| file_name_of(file)).enumerate();
    whole.chain(bare).find_map(|(index, name)| Some((index, line_after(&name, text)?)))
}

/// Finds `NAME:LINE`, or Python's `"NAME", line LINE`.
fn line_after(name: &str, text: &str) -> Option<usize> {
    for (index, _) in text.match_indices(name) {
        let (before, after) = (&text[..index], &text[index + name.len()..]);
        if (before.is_empty() || before.ends_with([' ', '(', '"']))
            && let Some(rest) = after.strip_prefix(':').or(after.strip_prefix("\", line "))
            && let Ok(line) = rest.split(|next: char| !next.is_ascii_digit()).next()?.parse()
        {
            return Some(line);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_in_a_library_is_passed_over_even_if_it_has_the_same_name() {
        let stderr = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n\
                      #0 0x5 in push /usr/include/queue.h:7\n#1 0x5 in bfs() my hw.cpp:12:3\n";
        let files = ["my hw.cpp", "queue.h"].map(Path::new);
        let found = read_messages(
            &files,
            stderr,
            "queue.h:3:1: warning: no return [-Wreturn-type]",
            Verdict::RuntimeError,
        );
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
            for mention in read_messages(&[Path::new(name)], &text, &text, Verdict::TimeLimit) {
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
