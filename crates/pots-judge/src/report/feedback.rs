//! A text file for each student, fit to hand back. It holds nothing of anyone else's.

use std::collections::HashSet;

use super::explain::{Reader, explanation, labelled, paragraph};

use crate::grade::{ClassResult, Identity, StudentResult, Ungraded};
use crate::toolchain::Languages;

/// Leaves room for an id, a number and the extension in a file's name.
const MAX_NAME_BYTES: usize = 160;

/// A different file name for each student, which is safe on any system and in any shell.
pub fn file_names<'a>(students: impl Iterator<Item = &'a Identity>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |student: &Identity| {
        let is_kept = |character: char| {
            character.is_alphanumeric()
                || matches!(character, '-' | '.')
                || (!character.is_ascii() && !character.is_whitespace())
        };
        let safe = |text: &str| {
            let fitting = text.char_indices().take_while(|&(index, _)| index < MAX_NAME_BYTES);
            fitting
                .map(|(_, character)| character)
                .collect::<String>()
                .replace(|character| !is_kept(character), "_")
        };
        let mut stem = safe(&student.name).trim_start_matches(['-', '.']).to_owned();
        if !student.id.is_empty() {
            stem += &format!("_{:.40}", student.id);
        }
        // Many file systems ignore case.
        let mut names = (1_u64..).map(|count| {
            if count == 1 && !stem.is_empty() {
                format!("{stem}.txt")
            } else {
                format!("{stem}_{count}.txt")
            }
        });
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    students.map(file_name).collect()
}

/// The score, the verdict on each case, and the smallest failure explained.
pub fn text(result: &ClassResult, student: &StudentResult) -> String {
    let score = match student.score() {
        Some(score) => format!("{score} of {}", result.max_score),
        None => "not decided, because of trouble with the judge".to_owned(),
    };
    let mut text =
        format!("Feedback for {}\n\n{}", student.identity.name, labelled("score", score));
    // Advice on options is for the teacher.
    let reason = student.why_nothing_was_graded().unwrap_or_default();
    text += &paragraph("note", reason.trim_end_matches(Languages::ADVICE).trim_end_matches("; "));
    let Some(grade) = student.counted() else { return text };

    text += &labelled(
        "program",
        format!("{}{}", grade.submission, if grade.is_late { " (late)" } else { "" }),
    );
    text += &paragraph("built", &grade.built_as);
    if student.grades.len() > 1 {
        text += &paragraph(
            "note",
            &format!("the best of your {} programs counts", student.grades.len()),
        );
    }
    if grade.needed_leniency {
        text += &paragraph("note", "it needed a lenient compiler; another judge may be stricter");
    }
    for Ungraded { file, reason } in &student.refused {
        text += &paragraph("note", &format!("{file} was not graded: {reason}"));
    }
    if let Some((index, outcome)) = &grade.smallest_failure {
        let description = outcome.verdict.description();
        text += &match outcome.evidence {
            Some(_) => format!(
                "\nThe smallest case that failed is {}: {description}\n\n",
                result.cases[*index]
            ),
            None => format!("\nThe program did not run: {description}\n\n"),
        };
        text += &explanation(outcome, &student.diagnosis, Reader::Author);
    }
    text += "\nEach case\n\n";
    for (case, verdict) in result.cases.iter().zip(&grade.verdicts) {
        text += &format!("  {verdict:<3} {case}: {}\n", verdict.description());
    }
    text
}
