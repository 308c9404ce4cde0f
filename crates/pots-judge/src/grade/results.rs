//! The results of grading, as plain data. All text in them is escaped.

use std::time::Duration;

use super::reason::Reason;
use super::student::Identity;
use crate::diagnose::Diagnostic;
use crate::download::entry::Ungraded;
use crate::judge::{Outcome, Verdict};
use crate::programs::{CodeFile, FailedHelper};
use crate::toolchain::{BuildError, BuildFacts, Submission};

/// What became of a whole class.
pub struct ClassResult {
    pub students: Vec<StudentResult>,
    /// Files that are nobody's.
    pub ungraded: Vec<Ungraded>,
    /// The name of each case, from the suite's own folder down.
    pub cases: Vec<String>,
    /// What all the cases are worth.
    pub max_score: f64,
}

/// What became of one student.
pub struct StudentResult {
    pub identity: Identity,
    /// One for each of their programs.
    pub grades: Vec<Grade>,
    /// Why a person should check their grade. It is filled in once the whole class is graded.
    pub review: Vec<Reason>,
    pub(super) has_only_late_files: bool,
    /// Files that should have been graded, and could not be.
    pub refused: Vec<Ungraded>,
    pub(super) failed_helpers: Vec<FailedHelper>,
    /// Files that are not programs.
    pub ignored: Vec<Ungraded>,
    /// The lines at fault in the smallest failure of the program that counts, if they were asked for.
    pub diagnosis: Vec<Diagnostic>,
}

/// What became of one program.
#[derive(Default)]
pub struct Grade {
    /// The path of its main file within the download.
    pub submission: String,
    /// The id of that file's upload, if the download gives any.
    pub file_id: Option<u64>,
    /// Its language and dialect. It is empty if it did not build.
    pub built_as: String,
    /// Whether a stricter judge might refuse to build it.
    pub needed_leniency: bool,
    /// Whether its build was stopped by a limit.
    pub(super) broke_a_build_limit: bool,
    pub(super) met_a_shortage: bool,
    pub(super) build: BuildFacts,
    /// Whether it read the input of the small test.
    pub(super) reads_its_input: bool,
    /// Why it failed there, if it did so before it read or printed.
    pub(super) early_failure: Option<String>,
    /// Whether its exit code failed it on a case that it answered rightly.
    pub(super) lost_by_exit_code: bool,
    /// Whether its own file or a helper came late.
    pub is_late: bool,
    /// The points of the cases that it passed.
    pub score: f64,
    /// Its verdict on each case.
    pub verdicts: Vec<Verdict>,
    /// Its longest CPU time.
    pub cpu: Duration,
    /// How long it ran or slept, on all the cases but the small test.
    pub(super) time_taken: Duration,
    /// Its peak memory.
    pub memory_kib: u64,
    /// Its first `JE`, which leaves the grade in doubt, or else its first failure.
    pub first_failure: Option<Failure>,
    /// Its failure on the smallest input that is not hidden, other than a `JE`.
    pub smallest_failure: Option<Failure>,
}

/// A case that a program failed.
pub struct Failure {
    /// The case's index.
    pub index: usize,
    /// Its name, as `suite/name`.
    pub case: String,
    pub outcome: Outcome,
}

impl ClassResult {
    /// Every program with its student, in natural order of the programs' paths.
    pub fn grades(&self) -> Vec<(&StudentResult, &Grade)> {
        let mut grades = Vec::new();
        for student in &self.students {
            grades.extend(student.grades.iter().map(|grade| (student, grade)));
        }
        grades
            .sort_by(|(_, a), (_, b)| alphanumeric_sort::compare_str(&a.submission, &b.submission));
        grades
    }
}

impl StudentResult {
    /// The index of the program that counts: one with the highest score, then the first in
    /// rank, and last the newest.
    pub(super) fn counted_index(&self) -> Option<usize> {
        let grades = self.grades.iter().enumerate();
        let best = grades
            .min_by(|(_, a), (_, b)| b.score.total_cmp(&a.score).then(a.rank().cmp(&b.rank())));
        best.map(|(index, _)| index)
    }

    /// The program that counts, if they have any.
    pub fn counted(&self) -> Option<&Grade> {
        self.counted_index().map(|index| &self.grades[index])
    }

    /// A program with a `JE` that might have scored more than the one that counts.
    pub fn doubt(&self) -> Option<&Grade> {
        let passed_all = self.grades.iter().any(|grade| grade.verdict() == Verdict::Accepted);
        self.grades.iter().find(|grade| grade.verdict() == Verdict::JudgeError && !passed_all)
    }

    /// Whether a `JE` of theirs came of the machine running out of disk or of processes.
    pub(super) fn met_a_shortage(&self) -> bool {
        self.grades.iter().any(|grade| grade.met_a_shortage)
    }

    /// `None` if it is in doubt.
    pub fn score(&self) -> Option<f64> {
        match self.doubt() {
            Some(_) => None,
            None => Some(self.counted().map_or(0.0, |grade| grade.score)),
        }
    }

    /// `None` if a person should check it first.
    pub fn certain_score(&self) -> Option<f64> {
        if self.review.is_empty() { self.score() } else { None }
    }

    /// Whether the program that counts came late or, if there is none, all their files did.
    /// `None` if the download does not say.
    pub fn is_late(&self) -> Option<bool> {
        let is_late = self.counted().map_or(self.has_only_late_files, |grade| grade.is_late);
        self.identity.has_late_marks.then_some(is_late)
    }

    /// The files that should have been graded and could not be, or that might have scored more.
    pub fn not_graded(&self) -> Vec<Ungraded> {
        let mut files = self.refused.clone();
        if self.grades.iter().all(|grade| grade.verdict() != Verdict::Accepted) {
            for FailedHelper { file, .. } in &self.failed_helpers {
                files.push(Ungraded {
                    file: file.clone(),
                    reason: FailedHelper::WHY.to_owned(),
                    may_be_code: false,
                });
            }
        }
        files
    }

    /// The file that best explains why they have no program.
    pub fn first_ungraded(&self) -> Option<&Ungraded> {
        self.refused.first().or(self.ignored.first())
    }

    /// Why they have no program, if they have none, in words for the teacher.
    pub fn why_nothing_was_graded(&self) -> Option<String> {
        if !self.grades.is_empty() {
            return None;
        }
        Some(match self.first_ungraded() {
            Some(file) => format!("nothing to grade: {file}"),
            None => "nothing to grade: no program was found".to_owned(),
        })
    }
}

impl Grade {
    /// Before any case is counted.
    pub(super) fn new(file: &CodeFile, submission: &Submission) -> Self {
        let mut grade =
            Self { submission: file.label.clone(), file_id: file.file_id, ..Self::default() };
        if let Ok(program) = &submission.program {
            grade.built_as = program.built_as().to_owned();
            grade.needed_leniency = program.needed_leniency();
            grade.build = program.build_facts();
        }
        grade.broke_a_build_limit = matches!(submission.program, Err(BuildError::OverLimit(_)));
        grade
    }

    /// Among equal scores: one that was on time, then one that is `AC`, and then one that built.
    fn rank(&self) -> [bool; 3] {
        [self.is_late, self.verdict() != Verdict::Accepted, !self.was_built()]
    }

    pub fn was_built(&self) -> bool {
        !self.built_as.is_empty()
    }

    /// `AC`, or the verdict of its first failure.
    pub fn verdict(&self) -> Verdict {
        self.first_failure.as_ref().map_or(Verdict::Accepted, |failure| failure.outcome.verdict)
    }

    /// How many cases it passed.
    pub fn passed(&self) -> usize {
        self.verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count()
    }

    /// The explanation of its first failure, if any.
    pub fn message(&self) -> String {
        self.first_failure.as_ref().map(|failure| failure.outcome.message()).unwrap_or_default()
    }

    /// The case that it first failed, if it got as far as running it.
    pub fn first_failed_case(&self) -> &str {
        match &self.first_failure {
            Some(failure) if failure.outcome.evidence.is_some() => &failure.case,
            _ => "",
        }
    }
}
