//! The grades of a class, for a terminal.

use std::time::Duration;

use pots_core::text::counted;

use super::colours::YELLOW;
use super::explain::wrap;
use super::terminal::{WIDTH, badge, count_each, tally};
use crate::download::System;
use crate::grade::{Class, ClassResult, Grade, Rule, StudentResult};
use crate::judge::Verdict;

const INDENT: &str = "      ";

/// How many students were found and by which rule, and then the heading of their rows.
pub fn heading(class: &Class) -> String {
    let mut parts = Vec::new();
    for (rule, count) in count_each(class.students().map(|student| student.rule)) {
        let how = match rule {
            Rule::Named(System::Moodle) => "by Moodle name".to_owned(),
            Rule::Named(System::Canvas) => "by Canvas name".to_owned(),
            Rule::Named(System::AnonymousCanvas) => "by anonymous Canvas name".to_owned(),
            Rule::Named(System::Blackboard) => "by Blackboard name".to_owned(),
            Rule::Named(System::Other) => "by --student-pattern".to_owned(),
            Rule::Misfit => "by a name that does not fit".to_owned(),
            Rule::Depth(1) => "by top-level file or folder".to_owned(),
            Rule::Depth(depth) => format!("by file or folder at --student-depth {depth}"),
        };
        parts.push(format!("{} {how}", counted(count, "student")));
    }
    let found = wrap(&format!("Found {}.", parts.join(", and ")), WIDTH);
    // Names come last, so that wide scripts cannot push the columns out of line.
    format!(
        "{found}\n    {:>9} {:>7} {:>8} {:>8}  submission\n",
        "passed", "score", "time", "memory"
    )
}

/// A row for each of a student's programs.
pub fn rows(student: &StudentResult) -> String {
    let mut grades: Vec<_> = student.grades.iter().collect();
    grades.sort_by(|a, b| alphanumeric_sort::compare_str(&a.submission, &b.submission));
    let mut text = String::new();
    for grade in grades {
        text += &format!(
            "{} {:>9} {:>7} {:>5} ms {:>4} MiB  {}\n",
            badge(grade.verdict()),
            format!("{}/{}", grade.passed(), grade.verdicts.len()),
            grade.score,
            grade.cpu.as_millis(),
            grade.memory_kib.div_ceil(1024),
            grade.submission,
        );
        for line in wrap(&remarks(grade), WIDTH - INDENT.len()).lines() {
            text += &format!("{INDENT}{line}\n");
        }
    }
    text
}

/// The count of verdicts.
pub fn summary(result: &ClassResult, elapsed: Duration) -> String {
    let verdicts = result.grades().into_iter().map(|(_, grade)| grade.verdict());
    tally("submission", verdicts, elapsed) + "\n"
}

/// The students to review, and the files that are nobody's.
pub fn review_list(result: &ClassResult) -> String {
    let mut text = String::new();
    for student in &result.students {
        let reasons: Vec<_> = student.review.iter().map(ToString::to_string).collect();
        if !reasons.is_empty() {
            text +=
                &notice("review", &format!("{}: {}", student.identity.label(), reasons.join("\n")));
        }
    }
    for file in &result.ungraded {
        text += &notice("not graded", &file.to_string());
    }
    text
}

/// A remark with a coloured label.
pub fn notice(label: &str, text: &str) -> String {
    let lines = wrap(&format!("{YELLOW}{label}{YELLOW:#}: {text}"), WIDTH - INDENT.len());
    lines.replace('\n', &format!("\n{INDENT}")) + "\n"
}

/// The lines under a program's row.
fn remarks(grade: &Grade) -> String {
    let mut text = String::new();
    if grade.needed_leniency {
        text += &format!("built as {}\n", grade.built_as);
    }
    if !grade.first_failed_case().is_empty() {
        text += &format!("{}: ", grade.first_failed_case());
    }
    // A compiler's first words matter most, and a crash's last.
    let most = if grade.verdict() == Verdict::CompileError { 4 } else { usize::MAX };
    text + &grade.message().lines().take(most).collect::<Vec<_>>().join("\n")
}
