//! Grades every student of a class, in parallel.

use std::ops::ControlFlow;

use anyhow::Result;

use super::class::{Class, StudentWork};
use super::programs::{GradedWork, grade_programs};
use super::results::{ClassResult, StudentResult};
use super::review::reasons_for;
use super::scoring::Grader;
use crate::toolchain::{Builder, Languages, Toolchains};

/// Precompiling the C++ library pays once this many students include it.
const PRECOMPILE_FROM: usize = 4;

/// `finished` sees each student as soon as they are graded.
pub fn grade_class(
    grader: &Grader,
    class: &Class,
    languages: &Languages,
    mut finished: impl FnMut(&StudentResult) + Send,
) -> Result<ClassResult> {
    let (users, others): (Vec<_>, Vec<_>) =
        class.works.iter().enumerate().partition(|(_, student)| {
            student.work.entries().iter().any(|file| file.source.names_whole_library())
        });
    let mut toolchains = Toolchains::new(grader.executor, languages)?;
    if users.len() >= PRECOMPILE_FROM {
        toolchains.start_precompiling();
    }
    // The first to need the library precompiles it, while those that do not need it are graded.
    let order = users.iter().take(1).chain(&others).chain(users.iter().skip(1));

    let (mut students, mut to_repeat) = (Vec::new(), Vec::new());
    grader.executor.map(
        order,
        |&(index, work)| (index, grade_student(grader, &toolchains, work)),
        |(index, student)| {
            if student.met_a_shortage() {
                to_repeat.push(index);
            } else {
                finished(&student);
                students.push((index, student));
            }
            ControlFlow::<()>::Continue(())
        },
    );
    drop(toolchains);
    // A classmate may have used up the disk or the processes, so these get the machine alone.
    let mut met_a_shortage = false;
    for index in to_repeat {
        let toolchains = Toolchains::new(grader.executor, languages)?;
        let student =
            grader.executor.install(|| grade_student(grader, &toolchains, &class.works[index]));
        // If it is still there, it may be only the words of their own program.
        met_a_shortage |= !student.met_a_shortage();
        finished(&student);
        students.push((index, student));
    }
    students.sort_by_key(|&(index, _)| index);
    met_a_shortage |= grader.executor.has_met_a_shortage();
    for ((_, student), work) in students.iter_mut().zip(&class.works) {
        student.review = reasons_for(student, work, grader.max_score(), met_a_shortage);
    }
    Ok(ClassResult {
        students: students.into_iter().map(|(_, student)| student).collect(),
        ungraded: class.ungraded.clone(),
        cases: grader.case_names(),
        max_score: grader.max_score(),
    })
}

fn grade_student(grader: &Grader, toolchains: &Toolchains, student: &StudentWork) -> StudentResult {
    let work = &student.work;
    let builder = Builder::new(toolchains, work.project());
    let GradedWork { programs, failed_helpers, past_the_limit } =
        grade_programs(grader, &builder, work);
    let (recipes, grades): (Vec<_>, _) =
        programs.into_iter().map(|program| (program.recipe, program.grade)).unzip();
    let mut result = StudentResult {
        identity: student.identity.clone(),
        grades,
        review: Vec::new(),
        has_only_late_files: !student.late_files.is_empty() && !student.has_punctual_files,
        refused: past_the_limit.into_iter().chain(work.refused.clone()).collect(),
        failed_helpers,
        ignored: work.ignored.clone(),
        diagnosis: Vec::new(),
    };
    if let Some(counted) = result.counted_index()
        && let Some(recipe) = &recipes[counted]
    {
        result.diagnosis = grader.diagnose(&builder, recipe, &result.grades[counted]);
    }
    result
}
