//! A failure in words, for the reports that people read. It is laid out for 80 columns.

use std::fmt::Display;

use pots_core::Rejection;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::diagnose::Diagnostic;
use crate::judge::{Evidence, Outcome};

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
    let mut lines = String::new();
    for (index, line) in text.to_string().lines().enumerate() {
        let label = if index == 0 { label } else { "" };
        lines += format!("  {label:<8}{line}").trim_end_matches(' ');
        lines.push('\n');
    }
    lines
}

pub fn paragraph(label: &str, text: &str) -> String {
    labelled(label, wrap(text, TEXT_WIDTH))
}

/// The input, both answers, the cause and the lines at fault.
pub fn explanation(outcome: &Outcome, diagnosis: &[Diagnostic], reader: Reader) -> String {
    let evidence = outcome.evidence.as_deref();
    let mut text = String::new();
    if let Some(Evidence { input, output, diff, .. }) = evidence {
        text += &labelled("input", input);
        if let Some(diff) = diff {
            text += &labelled("diff", format!("(- is the answer file, + is the output)\n{diff}"));
        } else if let Some(output) = output {
            let label = match reader {
                Reader::Author => "yours",
                Reader::Other => "output",
            };
            text += &labelled(label, output);
        }
    }
    text += &match evidence {
        Some(Evidence { rejection: Some(rejection), .. }) => {
            paragraph("cause", &in_lines(rejection))
        }
        _ => paragraph("cause", &outcome.cause),
    };
    // A trace would only repeat the line at fault. A flood of output may have no spaces to break at.
    if !diagnosis.iter().any(|found| !found.is_warning && outcome.stderr.contains(&found.cause)) {
        text += &labelled("stderr", textwrap::fill(&outcome.stderr, TEXT_WIDTH));
    }
    for Diagnostic { file, line, cause, is_warning, code } in diagnosis {
        let label = if *is_warning { "warning" } else { "bug" };
        let as_code = Options::new(TEXT_WIDTH).initial_indent("| ").subsequent_indent("|   ");
        text += &paragraph(label, &format!("{file}:{line}: {cause}"));
        text += &labelled("", textwrap::fill(code, as_code));
    }
    for note in &outcome.notes {
        text += &paragraph("note", note);
    }
    if let Some(Evidence { right: Some(right), diff: None, .. }) = evidence {
        text += &labelled("right", right);
    }
    text
}

/// Our checker says where, then what, then which move to mend. Each reads best on its own line,
/// unless the place is only a line's number or all of it fits on one.
fn in_lines(rejection: &Rejection) -> String {
    let is_short_place = rejection.is_only_case && rejection.position.moves == 0;
    let gap = if is_short_place || rejection.to_string().len() <= TEXT_WIDTH { ' ' } else { '\n' };
    let mut text = format!("{}:{gap}{}", rejection.place(), rejection.fault);
    if let Some(detour) = &rejection.detour {
        text += &format!(".\n{detour}");
    }
    text
}
