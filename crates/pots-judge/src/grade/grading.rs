//! Builds every student's programs, and judges each on every fixture.

use std::io::Read;
use std::ops::ControlFlow;

use rayon::prelude::*;

use super::class::Class;
use super::results::{ClassResult, Grade, StudentResult};
use super::work::{MainFile, StudentWork};
use crate::diagnose::diagnose;
use crate::files::open;
use crate::judge::{Checker, Input, Judge, Outcome, Verdict};
use crate::suite::{Fixture, Suite};
use crate::toolchain::{Builder, Languages, Submission};
use pots_exec::Executor;

/// Precompiling the C++ library pays once this many programs include it.
const PRECOMPILE_FROM: usize = 4;

/// The means to grade a class.
pub struct Grader<'a> {
    executor: &'a Executor,
    checker: Option<&'a Checker>,
    fixtures: Vec<ScoredFixture<'a>>,
    diagnoses: bool,
}

struct ScoredFixture<'a> {
    suite: &'a Suite,
    fixture: &'a Fixture,
    points: f64,
    /// Orders the inputs from small to large: by length, and then by how they begin.
    size: (u64, Vec<u8>),
}

impl<'a> Grader<'a> {
    /// `points` has what one fixture of each suite is worth.
    ///
    /// With `diagnoses`, it also looks for the line at fault in each student's smallest failure.
    pub fn new(
        executor: &'a Executor,
        checker: Option<&'a Checker>,
        suites: &'a [Suite],
        points: Vec<f64>,
        diagnoses: bool,
    ) -> Self {
        let fixtures_of = |(suite, points): (&'a Suite, f64)| {
            suite.fixtures.iter().map(move |fixture| {
                let length = fixture.input.metadata().map_or(0, |input| input.len());
                let mut start = Vec::new();
                // An input that cannot be read is reported when it is judged.
                let _ = open(&fixture.input).map(|input| input.take(32).read_to_end(&mut start));
                ScoredFixture { suite, fixture, points, size: (length, start) }
            })
        };
        let fixtures = suites.iter().zip(points).flat_map(fixtures_of).collect();
        Self { executor, checker, fixtures, diagnoses }
    }

    /// `tick` is called after each program.
    pub fn grade(
        &self,
        class: &Class,
        languages: &Languages,
        tick: impl Fn() + Sync,
    ) -> ClassResult {
        let uses_library = |work: &StudentWork| {
            work.programs.iter().any(|program| program.source.outline().opens_with_whole_library)
        };
        let (users, others): (Vec<_>, Vec<_>) =
            class.works.iter().enumerate().partition(|(_, work)| uses_library(work));
        let builder =
            Builder::new(self.executor, languages).precompiling(users.len() >= PRECOMPILE_FROM);
        // The first to need the library precompiles it, while those that do not need it are graded.
        let order = users.iter().take(1).chain(&others).chain(users.iter().skip(1));

        let mut students = Vec::new();
        let grade = |&(index, work)| (index, self.grade_student(&builder, work, &tick));
        self.executor.map_in_order(order, grade, |graded| {
            students.push(graded);
            ControlFlow::<()>::Continue(())
        });
        students.sort_by_key(|&(index, _)| index);
        ClassResult {
            students: students.into_iter().map(|(_, student)| student).collect(),
            ungraded: class.ungraded.clone(),
            cases: self
                .fixtures
                .iter()
                .map(|scored| format!("{}/{}", scored.suite.name, scored.fixture.name))
                .collect(),
            max_score: total(self.fixtures.iter()),
        }
    }

    fn grade_student(
        &self,
        builder: &Builder,
        work: &StudentWork,
        tick: &(impl Fn() + Sync),
    ) -> StudentResult {
        let build_and_grade = |program| {
            let submission = builder.build(work.project(program));
            let grade = self.grade_program(work, program, &submission);
            tick();
            (submission, grade)
        };
        let (submissions, grades): (Vec<_>, _) =
            work.programs.par_iter().map(build_and_grade).unzip();
        let mut result = StudentResult {
            identity: work.identity.clone(),
            grades,
            is_all_late: work.is_all_late,
            refused: work.refused.clone(),
            ignored: work.ignored.clone(),
            diagnosis: Vec::new(),
        };
        if let Some(counted) = result.counted_index().filter(|_| self.diagnoses)
            && let Some((index, outcome)) = &result.grades[counted].smallest_failure
        {
            let ScoredFixture { suite, fixture, .. } = self.fixtures[*index];
            result.diagnosis = diagnose(
                self.judge(&submissions[counted]),
                suite.settings,
                Input::Fixture(fixture),
                outcome,
            );
        }
        result
    }

    fn grade_program(
        &self,
        work: &StudentWork,
        program: &MainFile,
        submission: &Submission,
    ) -> Grade {
        let judge = self.judge(submission);
        let outcomes: Vec<Outcome> = self
            .fixtures
            .par_iter()
            .map(|scored| judge.outcome(scored.suite.settings, Input::Fixture(scored.fixture)))
            .collect();
        let failures = || outcomes.iter().enumerate().filter(|(_, outcome)| !outcome.is_accepted());
        let owned = |(index, outcome): (usize, &Outcome)| (index, outcome.clone());
        let passed =
            self.fixtures.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_accepted());
        let built = submission.program.as_ref().ok();
        let mut used = built.iter().flat_map(|built| built.files()).map(|file| &file.original);
        Grade {
            submission: program.label.clone(),
            built_as: built.map_or("", |built| built.built_as()).to_owned(),
            needed_leniency: built.is_some_and(|built| built.needed_leniency()),
            is_late: work.is_late(&program.source.path) || used.any(|path| work.is_late(path)),
            score: total(passed.map(|(scored, _)| scored)),
            verdicts: outcomes.iter().map(|outcome| outcome.verdict).collect(),
            cpu: outcomes.iter().map(|outcome| outcome.cpu).max().unwrap_or_default(),
            memory_kib: outcomes.iter().map(|outcome| outcome.memory_kib).max().unwrap_or_default(),
            first_failure: failures()
                .min_by_key(|(_, outcome)| outcome.verdict != Verdict::JudgeError)
                .map(owned),
            smallest_failure: failures()
                .min_by_key(|&(index, _)| &self.fixtures[index].size)
                .map(owned),
        }
    }

    fn judge<'b>(&'b self, submission: &'b Submission<'b>) -> Judge<'b> {
        Judge { executor: self.executor, checker: self.checker, submission }
    }
}

/// The points of some fixtures, to two decimal places, so that three thirds make a whole.
fn total<'a>(fixtures: impl Iterator<Item = &'a ScoredFixture<'a>>) -> f64 {
    (fixtures.fold(0.0, |sum, scored| sum + scored.points) * 100.0).round() / 100.0
}
