//! Grades each of a student's programs, for as long as their time lasts.

use super::results::Grade;
use super::scoring::Grader;
use crate::download::Ungraded;
use crate::programs::{CodeFile, FailedHelper, Work, find_programs, past_time_limit};
use crate::toolchain::{Builder, Recipe};

/// A student's work stops at this many times what one program may take on the suite.
const MAX_ALLOWANCES: u32 = 5;

/// A program that has been graded. What was built is gone by now, since it may be large.
pub(super) struct Graded<'a> {
    file: &'a CodeFile,
    pub recipe: Option<Recipe>,
    pub grade: Grade,
}

/// What became of a student's files.
pub(super) struct GradedWork<'a> {
    /// The newest comes first.
    pub programs: Vec<Graded<'a>>,
    pub failed_helpers: Vec<FailedHelper>,
    /// The first file that a limit left out.
    pub past_the_limit: Option<Ungraded>,
}

pub(super) fn grade_programs<'a>(
    grader: &Grader,
    builder: &Builder,
    work: &'a Work,
) -> GradedWork<'a> {
    let most_time = grader.allowance().saturating_mul(MAX_ALLOWANCES);
    let mut found = find_programs(builder, &work.entries(), grader.small_test(), most_time);

    // If time runs out, it is the programs that failed the small test that go ungraded.
    found.programs.sort_by_key(|trial| !trial.outcome.is_accepted());
    let (mut programs, mut spent) = (Vec::new(), found.time_taken);
    for mut trial in found.programs {
        if spent > most_time && !programs.is_empty() {
            found.past_the_limit = Some(past_time_limit(trial.file, most_time));
            break;
        }
        let submission = trial.take_submission(builder);
        let grade = grader.grade_program(builder, &trial, &submission);
        spent += grade.time_taken;
        programs.push(Graded { file: trial.file, recipe: submission.recipe, grade });
    }

    programs.sort_by_key(|program| {
        work.files.iter().position(|file| file.source == program.file.source)
    });
    mark_late_programs(work, &mut programs);
    GradedWork {
        programs,
        failed_helpers: found.failed_helpers,
        past_the_limit: found.past_the_limit,
    }
}

/// A program is late if its own file is, or if a helper in its language is.
fn mark_late_programs(work: &Work, programs: &mut [Graded]) {
    let mut late_families = Vec::new();
    for file in &work.files {
        let is_helper = programs.iter().all(|program| program.file.source != file.source);
        if is_helper && file.is_late {
            late_families.push(file.source.family());
        }
    }
    for Graded { file, grade, .. } in programs {
        grade.is_late = file.is_late || late_families.contains(&file.source.family());
    }
}
