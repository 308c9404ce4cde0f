//! Judges one program on every fixture, and adds up its points.

use std::time::Duration;

use anyhow::{Result, ensure};
use pots_exec::Executor;
use pots_files::display_path;
use rayon::prelude::*;

use super::results::{Failure, Grade};
use crate::diagnose::{Diagnostic, diagnose};
use crate::judge::{Checker, Input, Judge, Outcome, Verdict};
use crate::programs::{SmallTest, Trial};
use crate::suite::{Fixture, Suite, index_of_smallest};
use crate::toolchain::{Builder, Recipe, Submission};

/// The means to grade a class.
pub struct Grader<'a> {
    pub(super) executor: &'a Executor,
    checker: Option<&'a Checker>,
    fixtures: Vec<ScoredFixture<'a>>,
    /// The indexes of the fixtures, from the smallest input to the largest.
    by_size: Vec<usize>,
    /// The index of the fixture that each file is first tried on.
    small_index: usize,
    /// Whether to look for the line at fault in each student's smallest failure.
    pub diagnoses: bool,
}

struct ScoredFixture<'a> {
    suite: &'a Suite,
    fixture: &'a Fixture,
    points: f64,
}

impl<'a> Grader<'a> {
    /// `points` has what one fixture of each suite is worth. There must be a fixture.
    pub fn new(
        executor: &'a Executor,
        checker: Option<&'a Checker>,
        suites: &'a [Suite],
        points: Vec<f64>,
    ) -> Self {
        let mut fixtures = Vec::new();
        for (suite, points) in suites.iter().zip(points) {
            for fixture in &suite.fixtures {
                fixtures.push(ScoredFixture { suite, fixture, points });
            }
        }
        let mut by_size: Vec<_> = (0..fixtures.len()).collect();
        by_size.sort_by_cached_key(|&index| fixtures[index].fixture.size());
        let small_index = index_of_smallest(fixtures.iter().map(|scored| scored.fixture));
        Self { executor, checker, fixtures, by_size, small_index, diagnoses: false }
    }

    /// What all the fixtures are worth.
    pub fn max_score(&self) -> f64 {
        rounded(self.fixtures.iter().map(|scored| scored.points).sum())
    }

    /// Scales every score, so that all the fixtures are worth `max_score`.
    pub fn scale_to(&mut self, max_score: f64) -> Result<()> {
        let total: f64 = self.fixtures.iter().map(|scored| scored.points).sum();
        ensure!(total > 0.0, "the suite is worth 0 points, so --out-of cannot scale it");
        for scored in &mut self.fixtures {
            scored.points = scored.points / total * max_score;
        }
        Ok(())
    }

    /// The name of each fixture, as students see it.
    pub(super) fn case_names(&self) -> Vec<String> {
        self.fixtures.iter().map(ScoredFixture::short_name).collect()
    }

    /// The lines at fault in a program's smallest failure, if they were asked for.
    pub(super) fn diagnose(
        &self,
        builder: &Builder,
        recipe: &Recipe,
        grade: &Grade,
    ) -> Vec<Diagnostic> {
        match &grade.smallest_failure {
            Some(Failure { index, outcome, .. }) if self.diagnoses => {
                let ScoredFixture { suite, fixture, .. } = self.fixtures[*index];
                diagnose(
                    self.executor,
                    builder,
                    recipe,
                    suite.settings,
                    Input::Fixture(fixture),
                    outcome,
                )
            }
            _ => Vec::new(),
        }
    }

    /// What one program may take on all the fixtures, running or asleep.
    pub(super) fn allowance(&self) -> Duration {
        let limits = self.fixtures.iter().map(|scored| scored.suite.settings.limits);
        limits.fold(Duration::ZERO, |sum, limits| sum.saturating_add(limits.time + limits.sleep()))
    }

    pub(super) fn small_test(&self) -> SmallTest<'_> {
        let ScoredFixture { suite, fixture, .. } = self.fixtures[self.small_index];
        let (settings, input) = (suite.settings, Input::Fixture(fixture));
        SmallTest { executor: self.executor, checker: self.checker, settings, input }
    }

    /// The small test is not judged again, and its time is counted already.
    pub(super) fn grade_program(
        &self,
        builder: &Builder,
        trial: &Trial,
        submission: &Submission,
    ) -> Grade {
        let indexes = (0..self.fixtures.len()).into_par_iter();
        let others = indexes.filter(|&index| index != self.small_index);
        let mut outcomes: Vec<_> =
            others.map(|index| self.outcome(builder, submission, index)).collect();
        let time_taken = outcomes.iter().map(|outcome| outcome.cpu + outcome.asleep).sum();
        outcomes.insert(self.small_index, trial.outcome.clone());

        let mut grade = Grade::new(trial.file, submission);
        grade.time_taken = time_taken;
        grade.reads_its_input = trial.outcome.read_its_input;
        if trial.outcome.is_silent && trial.has_failed() {
            grade.early_failure = Some(trial.outcome.summary());
        }
        for (outcome, scored) in outcomes.iter().zip(&self.fixtures) {
            grade.verdicts.push(outcome.verdict);
            grade.met_a_shortage |= outcome.met_a_shortage;
            grade.lost_by_exit_code |= outcome.failed_only_by_exit_code;
            grade.cpu = grade.cpu.max(outcome.cpu);
            grade.memory_kib = grade.memory_kib.max(outcome.memory_kib);
            if outcome.is_accepted() {
                grade.score += scored.points;
            }
        }
        grade.score = rounded(grade.score);

        let first = outcomes.iter().position(|outcome| outcome.verdict == Verdict::JudgeError);
        let first = first.or(outcomes.iter().position(|outcome| !outcome.is_accepted()));
        // A compile error is the same for every fixture, so it gives none away. A judge error is
        // not the student's, and its cause may have a path or a part of an answer.
        let smallest = self.by_size.iter().copied().find(|&index| match outcomes[index].verdict {
            Verdict::Accepted | Verdict::JudgeError => false,
            Verdict::CompileError => true,
            _ => !self.fixtures[index].suite.settings.is_hidden,
        });
        [grade.first_failure, grade.smallest_failure] = [first, smallest].map(|index| {
            let index = index?;
            Some(Failure {
                index,
                case: self.fixtures[index].name(),
                outcome: outcomes[index].clone(),
            })
        });
        grade
    }

    fn outcome(&self, builder: &Builder, submission: &Submission, index: usize) -> Outcome {
        let ScoredFixture { suite, fixture, .. } = self.fixtures[index];
        let judge = Judge {
            executor: self.executor,
            checker: self.checker,
            submission,
            builder: Some(builder),
        };
        judge.outcome(suite.settings, Input::Fixture(fixture))
    }
}

impl ScoredFixture<'_> {
    fn name(&self) -> String {
        format!("{}/{}", self.suite.name, self.fixture.name)
    }

    fn short_name(&self) -> String {
        display_path(self.suite.short_name.join(&self.fixture.name))
    }
}

/// To two decimal places, so that three thirds make a whole.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
