//! Which of a student's files are graded, in what order, and for how long.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use super::results::Grade;
use super::scoring::Grader;
use crate::download::entry::Ungraded;
use crate::judge::Verdict;
use crate::programs::{CodeFile, Work};
use crate::toolchain::{Builder, Recipe};

const MAX_PROGRAMS: usize = 50;

/// A student's work stops at this many times what one program may take on the suite.
const MAX_ALLOWANCES: u32 = 5;

/// A program that has been graded. What was built is gone by now, since it may be large.
pub(super) struct Graded<'a> {
    file: &'a CodeFile,
    pub recipe: Option<Recipe>,
    pub grade: Grade,
}

/// Grades the programs, newest first. Also returns the files left out that a teacher should know of.
///
/// Each file is first tried on the smallest fixture. A script that neither reads nor prints is a
/// helper, unless the student has nothing else. Once time is short, a program that fails there waits
/// until those that pass have been graded.
pub(super) fn grade_programs<'a>(
    grader: &Grader,
    builder: &Builder,
    work: &'a Work,
) -> (Vec<Graded<'a>>, Vec<Ungraded>) {
    let (allowance, mut spent) = (grader.allowance(), Duration::ZERO);
    let (mut programs, mut left_out) = (Vec::new(), Vec::new());
    let (mut helpers, mut failed_helpers) = (Vec::new(), Vec::new());
    let mut queue = VecDeque::from(work.entries());
    let mut untried = queue.len();
    while let Some(file) = queue.pop_front() {
        if let Some(limit) = limit_reached(programs.len(), spent, allowance) {
            let reason = format!("it is past the limit of {limit} a student");
            left_out.push(Ungraded { file: file.label.clone(), reason });
            break;
        }
        let is_first_try = untried > 0;
        untried = untried.saturating_sub(1);

        let submission = builder.build(&file.source);
        let trial = grader.try_smallest(builder, &submission);
        let trial_time = trial.cpu + trial.asleep;
        if is_first_try && trial.is_silent && file.source.family().is_script() {
            spent += trial_time;
            let has_failed = !matches!(
                trial.verdict,
                Verdict::Accepted | Verdict::WrongAnswer | Verdict::Unreadable
            );
            if has_failed { &mut failed_helpers } else { &mut helpers }.push(file);
        } else if is_first_try && !trial.is_accepted() && spent > allowance {
            spent += trial_time;
            queue.push_back(file);
        } else {
            let grade = grader.grade_program(builder, file, &submission, trial);
            spent += grade.time_taken;
            programs.push(Graded { file, recipe: submission.recipe, grade });
        }
        if queue.is_empty() && programs.is_empty() {
            queue.extend(mem::take(if failed_helpers.is_empty() {
                &mut helpers
            } else {
                &mut failed_helpers
            }));
        }
    }
    // One that failed may be the real program, stopped by a missing import.
    if programs.iter().all(|program| program.grade.verdict() != Verdict::Accepted) {
        let reason = "it failed before it read or printed anything, so it was taken for a helper";
        for file in failed_helpers {
            left_out.push(Ungraded { file: file.label.clone(), reason: reason.to_owned() });
        }
    }
    programs.sort_by_key(|program| {
        work.files.iter().position(|file| file.source == program.file.source)
    });
    mark_late_programs(work, &mut programs);
    (programs, left_out)
}

fn limit_reached(programs: usize, spent: Duration, allowance: Duration) -> Option<String> {
    let most_time = allowance.saturating_mul(MAX_ALLOWANCES);
    if programs == MAX_PROGRAMS {
        Some(format!("{MAX_PROGRAMS} programs"))
    } else if spent > most_time {
        Some(format!("{most_time:?} of running and sleeping for"))
    } else {
        None
    }
}

/// A program is late if its own file is, or if a helper in its language is.
fn mark_late_programs(work: &Work, programs: &mut [Graded]) {
    let mut late_families = Vec::new();
    for file in &work.files {
        let is_helper = programs.iter().all(|program| program.file.source != file.source);
        if is_helper && file.is_late && file.is_newest {
            late_families.push(file.source.family());
        }
    }
    for Graded { file, grade, .. } in programs {
        grade.is_late = file.is_late || late_families.contains(&file.source.family());
    }
}
