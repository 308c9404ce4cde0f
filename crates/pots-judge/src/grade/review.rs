//! Decides whose grade a person should check, and why.
//!
//! No rule for finding students or programs is always right, and nor is any list of known mistakes
//! complete. So beside plain trouble, two general questions are asked: whether it is clear which
//! program is the student's and, if they lost points, whether all their work was judged.

use std::collections::{BTreeMap, HashSet};

use super::class::StudentWork;
use super::reason::Reason;
use super::results::{Failure, Grade, StudentResult};
use super::student::Rule;
use crate::files::main_line;
use crate::judge::Verdict;
use crate::programs::{CodeFile, Work};
use crate::toolchain::{Family, Source};

/// `class_met_a_shortage` is about any run in the class.
pub(super) fn reasons_for(
    student: &StudentResult,
    handed_in: &StudentWork,
    max_score: f64,
    class_met_a_shortage: bool,
) -> Vec<Reason> {
    let mut reasons = plain_trouble(student, handed_in);
    reasons.extend(doubts_about_which_program(student, handed_in));
    if let Some(counted) = student.counted()
        && counted.score < max_score
    {
        reasons.extend(unused_sources(counted, &handed_in.work));
        // In these languages it is usual for several modules to have one name.
        reasons.extend(same_names(&handed_in.work, &[Family::Python, Family::Rust, Family::Other]));
        reasons.extend(programs_that_did_not_start(student, counted));
        reasons.extend(doubts_about_the_runs(student, counted, class_met_a_shortage));
    }
    reasons
}

fn plain_trouble(student: &StudentResult, handed_in: &StudentWork) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut refused = student.refused.as_slice();
    let judge_error = student.grades.iter().find(|grade| grade.verdict() == Verdict::JudgeError);
    if let Some(why) = student.why_nothing_was_graded() {
        reasons.push(Reason::NothingToGrade { why });
        // That names the first.
        refused = refused.get(1..).unwrap_or_default();
    } else if let Some(grade) = judge_error {
        let (program, cause) = with_cause(grade);
        reasons.push(Reason::JudgeError { program, cause });
    } else if let Some(grade) = student.counted()
        && student.grades.iter().all(|grade| grade.passed() == 0)
    {
        let (program, cause) = with_cause(grade);
        reasons.push(Reason::PassedNoTest { program, verdict: grade.verdict(), cause });
    }
    if !refused.is_empty() {
        reasons.push(Reason::Refused(refused.to_vec()));
    }
    let stopped = student.grades.iter().filter(|grade| grade.broke_a_build_limit);
    let stopped: Vec<_> = stopped.map(|grade| grade.submission.clone()).collect();
    if !stopped.is_empty() {
        reasons.push(Reason::BuildLimit(stopped));
    }
    if student.identity.rule == Rule::Misfit {
        reasons.push(Reason::Misfit);
    }
    if !handed_in.late_files.is_empty() && handed_in.has_punctual_files {
        reasons.push(Reason::MixedLateness { late: handed_in.late_files.clone() });
    }
    reasons
}

/// These hold whatever the score. Two students who were read as one have several programs too.
fn doubts_about_which_program(student: &StudentResult, handed_in: &StudentWork) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let readers = student.grades.iter().filter(|grade| grade.reads_its_input);
    let readers: Vec<_> = readers.map(|grade| (grade.submission.clone(), grade.score)).collect();
    if readers.len() > 1 {
        reasons.push(Reason::SeveralPrograms(readers));
    }

    if !handed_in.only_in_zips.is_empty() {
        reasons.push(Reason::OnlyInZip(handed_in.only_in_zips.iter().cloned().collect()));
    }
    reasons.extend(same_names(&handed_in.work, &[Family::C, Family::Java]));
    if let Some(counted) = student.counted() {
        reasons.extend(passed_over_versions(counted, &handed_in.work));
    }
    reasons
}

/// Canvas's `add-1.c` and `add-2.c` may be two parts, or two versions. If the build did without
/// the newer, they were versions, and the wrong one was used.
fn passed_over_versions(counted: &Grade, work: &Work) -> Vec<Reason> {
    let is_linked = |file: &CodeFile| counted.build.linked.contains(&file.source);
    let is_helper = |file: &CodeFile| is_linked(file) && file.label != counted.submission;
    let mut reasons = Vec::new();
    for newest in work.files.iter().filter(|file| !is_linked(file)) {
        let mut older = work.files.iter().filter(|file| file.is_older_version_of(newest));
        if let Some(used) = older.find(|file| is_helper(file)) {
            reasons.push(Reason::OlderVersion {
                older: used.label.clone(),
                newest: newest.label.clone(),
            });
        }
    }
    reasons
}

/// A compiler, a linker or an import chooses between such files without a word.
fn same_names(work: &Work, families: &[Family]) -> Vec<Reason> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for file in &work.files {
        if families.contains(&file.source.family()) && !file.is_project_file() {
            by_name.entry(file.name_as_handed_in().to_lowercase()).or_default().push(file);
        }
    }
    let mut reasons = Vec::new();
    for files in by_name.values() {
        if files.len() > 1 && have_different_contents(files) {
            reasons.push(Reason::SameName(files.iter().map(|file| file.label.clone()).collect()));
        }
    }
    reasons
}

fn have_different_contents(files: &[&CodeFile]) -> bool {
    files.iter().map(|file| file.source.fingerprint()).collect::<HashSet<_>>().len() > 1
}

fn unused_sources(counted: &Grade, work: &Work) -> Vec<Reason> {
    if !counted.was_built() {
        return Vec::new();
    }
    let (mut linked, mut not_linked, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    for file in &work.files {
        let is_this = |source: &Source| *source == file.source;
        let is_c_source = file.source.family() == Family::C && !file.source.is_header();
        if counted.build.linked.iter().any(is_this) {
            linked.push(file.label.clone());
        } else if file.may_be_program || file.is_project_file() {
            continue;
        } else if let Some(broken) = counted.build.left_out.iter().find(|one| is_this(&one.source))
        {
            left_out.push((file.label.clone(), main_line(&broken.error)));
        } else if is_c_source {
            not_linked.push(file.label.clone());
        }
    }
    let mut reasons = Vec::new();
    if !not_linked.is_empty() {
        reasons.push(Reason::NotLinked { files: not_linked, linked });
    }
    if !left_out.is_empty() {
        reasons.push(Reason::LeftOut(left_out));
    }
    reasons
}

fn programs_that_did_not_start(student: &StudentResult, counted: &Grade) -> Vec<Reason> {
    let (mut not_built, mut failed_early) = (Vec::new(), Vec::new());
    for grade in student.grades.iter().filter(|grade| grade.submission != counted.submission) {
        if grade.verdict() == Verdict::CompileError && !grade.broke_a_build_limit {
            not_built.push(with_cause(grade));
        } else if let Some(cause) = &grade.early_failure {
            failed_early.push((grade.submission.clone(), cause.clone()));
        }
    }
    for helper in &student.failed_helpers {
        failed_early.push((helper.file.clone(), helper.cause.clone()));
    }
    let mut reasons = Vec::new();
    if let Some(chosen_class) = counted.build.chosen_class.clone() {
        reasons.push(Reason::OtherMains { program: counted.submission.clone(), chosen_class });
    }
    if !not_built.is_empty() {
        reasons.push(Reason::DidNotBuild(not_built));
    }
    if !failed_early.is_empty() {
        reasons.push(Reason::FailedEarly(failed_early));
    }
    reasons
}

fn doubts_about_the_runs(
    student: &StudentResult,
    counted: &Grade,
    class_met_a_shortage: bool,
) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if !counted.build.missing_returns.is_empty() {
        reasons.push(Reason::MissingReturn(counted.build.missing_returns.clone()));
    }
    if counted.lost_by_exit_code {
        reasons.push(Reason::ExitCode { program: counted.submission.clone() });
    }
    if counted.was_built() && !counted.reads_its_input && counted.verdict() != Verdict::JudgeError {
        let unknown = student.ignored.iter().filter(|file| file.may_be_code);
        reasons.push(Reason::NeverRead {
            program: counted.submission.clone(),
            in_unknown_languages: unknown.map(|file| file.file.clone()).collect(),
        });
    }
    if class_met_a_shortage {
        reasons.push(Reason::Shortage);
    }
    reasons
}

/// A program's name, and the cause of its first failure.
fn with_cause(grade: &Grade) -> (String, String) {
    let cause = grade.first_failure.as_ref().map(|Failure { outcome, .. }| outcome.summary());
    (grade.submission.clone(), cause.unwrap_or_default())
}
