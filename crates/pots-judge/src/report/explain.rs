//! A failure in words, for the reports that people read. It is laid out for 80 columns.

use std::fmt::Display;

use textwrap::{Options, WordSeparator, WordSplitter};

use crate::diagnose::Diagnostic;
use crate::judge::Outcome;

/// What is left of 80 columns beside a label.
const TEXT_WIDTH: usize = 70;

/// Whose output it is, as the label beside it.
#[derive(Clone, Copy)]
pub enum Reader {
    Author,
    Other,
}

/// Breaks long lines at spaces. A word too long for a line, such as a path, is left whole.
pub fn wrap(text: &str, width: usize) -> String {
    let options = Options::new(width)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}

/// Some lines, indented, with a label beside the first.
pub fn labelled(label: &str, text: impl Display) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let line =
        |(label, line)| format!("  {label:<8}{line}").trim_end_matches(' ').to_owned() + "\n";
    labels.zip(text.to_string().lines()).map(line).collect()
}

pub fn paragraph(label: &str, text: &str) -> String {
    labelled(label, wrap(text, TEXT_WIDTH))
}

/// The input, both answers, the cause and the lines at fault.
pub fn explanation(outcome: &Outcome, diagnosis: &[Diagnostic], reader: Reader) -> String {
    let (mut text, mut right) = (String::new(), String::new());
    if let Some(evidence) = &outcome.evidence {
        text += &labelled("input", &evidence.input);
        if let Some(diff) = &evidence.diff {
            text += &labelled("diff", format!("(- is the answer file, + is the output)\n{diff}"));
        } else {
            text += &labelled(
                if matches!(reader, Reader::Author) { "yours" } else { "output" },
                &evidence.output,
            );
            right = evidence.right.iter().map(|excerpt| labelled("right", excerpt)).collect();
        }
    }
    text += &paragraph("cause", &break_after_place(&outcome.cause));
    // A trace would only repeat the line at fault. A flood of output may have no spaces to break at.
    if !diagnosis.iter().any(|found| !found.is_warning && outcome.stderr.contains(&found.cause)) {
        text += &labelled("stderr", textwrap::fill(&outcome.stderr, TEXT_WIDTH));
    }
    for Diagnostic { file, line, cause, is_warning, code } in diagnosis {
        text += &paragraph(
            if *is_warning { "warning" } else { "bug" },
            &format!("{file}:{line}: {cause}"),
        );
        text += &labelled(
            "",
            textwrap::fill(
                code,
                Options::new(TEXT_WIDTH).initial_indent("| ").subsequent_indent("|   "),
            ),
        );
    }
    for note in &outcome.notes {
        text += &paragraph("note", note);
    }
    text + &right
}

/// Our checker says where, then what, then which move to mend. Each reads best on its own line.
fn break_after_place(cause: &str) -> String {
    let has_place = cause.starts_with("case ") || cause.contains(", after move ");
    cause
        .replacen(": ", ":\n", usize::from(has_place && cause.len() > TEXT_WIDTH))
        .replace(". It goes wrong", ".\nIt goes wrong")
}
