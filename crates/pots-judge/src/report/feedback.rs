//! A text file for each student, fit to hand back. It holds nothing of anyone else's.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::explain::{Reader, explanation, labelled, paragraph};
use crate::download::{System, Ungraded};
use crate::grade::{ClassResult, Failure, Grade, Identity, Rule, StudentResult};
use crate::judge::Verdict;

/// These leave room for the rest of a file's name.
const MAX_NAME_BYTES: usize = 160;
const MAX_ID_BYTES: usize = 40;

const MAX_OTHER_COMPILE_ERRORS: usize = 3;

/// A different file name for each student, which is safe on any system and in any shell.
pub fn file_names<'a>(students: impl Iterator<Item = &'a Identity>) -> Vec<String> {
    let mut taken = HashSet::new();
    students.map(|student| unused_name(&plain_stem(student), &mut taken)).collect()
}

/// Every student's page, under the name by which the download's own system takes it back.
pub fn zip(result: &ClassResult, scores: &[Option<f64>]) -> Result<Vec<u8>> {
    let (mut zip, mut taken) = (ZipWriter::new(Cursor::new(Vec::new())), HashSet::new());
    for (student, &score) in result.students.iter().zip(scores) {
        let name = unused_name(&upload_stem(student), &mut taken);
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text(result, student, score).as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn plain_stem(student: &Identity) -> String {
    let mut stem = safe(&student.name, MAX_NAME_BYTES).trim_start_matches(['-', '.']).to_owned();
    if !student.id.is_empty() {
        stem += &format!("_{}", safe(&student.id, MAX_ID_BYTES));
    }
    stem
}

/// Both systems split a name at each `_`, and go by the ids in it.
fn upload_stem(result: &StudentResult) -> String {
    let student = &result.identity;
    // Canvas shows the page under the name of the file whose id it has.
    let file_id = result.counted().and_then(|grade| grade.file_id).or(student.file_id);
    let (name, id) = (safe(&student.name, MAX_NAME_BYTES), &student.id);
    match (student.rule, file_id) {
        (Rule::Named(System::Moodle), _) if !id.is_empty() => {
            // Moodle skips a name that begins with a dot.
            let name = name.replace('_', " ");
            format!("{}_{id}_assignsubmission_file_feedback", name.trim_start_matches(['.', ' ']))
        }
        (Rule::Named(System::Canvas), Some(file_id)) => {
            // Canvas would take a number in the name for the student's id.
            let name = name.replace('_', "");
            let name =
                name.trim_start_matches(|first: char| first.is_ascii_digit() || first == '.');
            format!("{name}_{id}_{file_id}_feedback")
        }
        (Rule::Named(System::AnonymousCanvas), Some(file_id)) => {
            format!("anon_{id}_{file_id}_feedback")
        }
        _ => plain_stem(student),
    }
}

/// The start of a text, with `_` for each character that a shell or a file system might mind.
fn safe(text: &str, most_bytes: usize) -> String {
    let mut kept = String::new();
    for (_, character) in text.char_indices().take_while(|&(index, _)| index < most_bytes) {
        let is_harmless = character.is_alphanumeric()
            || matches!(character, '-' | '.')
            || (!character.is_ascii() && !character.is_whitespace());
        kept.push(if is_harmless { character } else { '_' });
    }
    kept
}

/// Many file systems ignore case, so `taken` is in lower case.
fn unused_name(stem: &str, taken: &mut HashSet<String>) -> String {
    let (mut name, mut count) = (format!("{stem}.txt"), 1);
    while name == ".txt" || !taken.insert(name.to_lowercase()) {
        count += 1;
        name = format!("{stem}_{count}.txt");
    }
    name
}

/// The score, the verdict on each case, and the smallest failure explained. There is no `score`
/// if the grade that the student gets may be another.
pub fn text(result: &ClassResult, student: &StudentResult, score: Option<f64>) -> String {
    let score = match score {
        Some(score) => format!("{score} of {}", result.max_score),
        None => "your teacher will confirm it".to_owned(),
    };
    let mut text =
        format!("Feedback for {}\n\n{}", student.identity.name, labelled("score", score));
    let Some(grade) = student.counted() else {
        let why = match student.first_ungraded() {
            Some(Ungraded { file, reason, .. }) => format!("{file}: {reason}"),
            None => "no program was found".to_owned(),
        };
        return text + &paragraph("note", &format!("nothing to grade: {why}"));
    };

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
    for Ungraded { file, reason, .. } in student.not_graded() {
        text += &paragraph("note", &format!("{file} was not graded: {reason}"));
    }
    if let Some(Failure { index, outcome, .. }) = &grade.smallest_failure {
        let (case, description) = (&result.cases[*index], outcome.verdict.description());
        text += &match outcome.evidence {
            Some(_) => format!("\nThe smallest case that failed is {case}: {description}\n\n"),
            None => format!("\nThe program did not run: {description}\n\n"),
        };
        text += &explanation(outcome, &student.diagnosis, Reader::Author);
    } else if grade.verdict() == Verdict::JudgeError {
        text += "\nThe judge had trouble, which is not your fault.\n";
    } else if grade.verdict() != Verdict::Accepted {
        text += "\nThe cases that failed are hidden.\n";
    }
    if grade.verdict() != Verdict::Accepted {
        text += &other_compile_errors(student, grade);
    }
    if !grade.was_built() {
        return text;
    }
    text += "\nEach case\n\n";
    for (case, verdict) in result.cases.iter().zip(&grade.verdicts) {
        text += &format!("  {verdict:<3} {case}: {}\n", verdict.description());
    }
    text
}

/// A program that did not build may be the one that the student meant to count.
fn other_compile_errors(student: &StudentResult, counted: &Grade) -> String {
    let not_built = student.grades.iter().filter(|grade| {
        grade.verdict() == Verdict::CompileError && grade.submission != counted.submission
    });
    let mut text = String::new();
    for grade in not_built.take(MAX_OTHER_COMPILE_ERRORS) {
        text += &format!("\n{} did not compile\n\n", grade.submission);
        text += &paragraph("cause", &grade.message());
    }
    text
}
