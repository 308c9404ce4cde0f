//! Builds and judges a folder of submissions.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphanumeric_sort::compare_str;
use anyhow::{Result, ensure};
use walkdir::WalkDir;

use crate::exec::Executor;
use crate::files::{display_path, is_hidden, walk_error};
use crate::judge::{CaseResult, Verdict, fixtures_of, judge_fixture};
use crate::suite::{ResolvedSettings, Suite, builtin};
use crate::toolchain::{NOT_SOURCE, Solution, languages_of, prepare};

/// What a folder of submissions holds, in natural order. Names are paths within it.
pub struct Class {
    /// Each source file's name and path.
    pub submissions: Vec<(String, PathBuf)>,
    /// Everything else.
    pub ungraded: Vec<Ungraded>,
}

/// A file or folder that is not a submission.
#[derive(serde::Serialize)]
pub struct Ungraded {
    /// Its name.
    pub file: String,
    /// Why not.
    pub reason: String,
}

/// One submission's row.
pub struct Grade<'a> {
    /// Its name.
    pub submission: &'a str,
    /// How many fixtures it passed.
    pub passed: usize,
    /// How many there are.
    pub total: usize,
    /// The CPU time of its slowest run.
    pub cpu: Duration,
    /// The memory of its largest.
    pub memory_kib: u64,
    /// Its first `JE`, which leaves the grade in doubt, or else its first failure.
    pub failure: Option<CaseResult<'a>>,
}

impl Class {
    /// Lists a folder, and changes nothing in it.
    ///
    /// # Errors
    /// If it is not a folder, or has no source file.
    pub fn find(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is not a folder", display_path(folder));
        let mut class = Self { submissions: Vec::new(), ungraded: Vec::new() };
        let name_of = |path: &Path| display_path(path.strip_prefix(folder).unwrap_or(path));
        let mut skip =
            |path: &Path, reason| class.ungraded.push(Ungraded { file: name_of(path), reason });
        let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    skip(error.path().unwrap_or(folder), walk_error(&error).to_string());
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if is_hidden(entry.file_name()) {
                skip(path, "hidden".to_owned());
                if is_folder {
                    walk.skip_current_dir();
                }
            } else if is_folder {
                if path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                    skip(path, "an empty folder".to_owned());
                }
            } else if languages_of(path).next().is_some() {
                class.submissions.push((name_of(path), path.to_owned()));
            } else {
                skip(path, NOT_SOURCE.to_owned());
            }
        }
        ensure!(
            !class.submissions.is_empty(),
            "{} has no source files to grade",
            display_path(folder)
        );
        class.submissions.sort_by(|a, b| compare_str(&a.0, &b.0));
        class.ungraded.sort_by(|a, b| compare_str(&a.file, &b.file));
        Ok(class)
    }

    /// Builds every submission, then runs each on every fixture. `tick` follows each build and run.
    pub fn grade<'a>(
        &'a self,
        executor: &Executor,
        suites: &'a [Suite],
        tick: impl Fn(),
    ) -> Vec<Grade<'a>> {
        let mut programs = Vec::new();
        let build = |(_, path): &(_, PathBuf)| prepare(executor, &Solution::Source(path.clone()));
        executor.map_in_order(self.submissions.iter(), build, |program| {
            programs.push(program);
            tick();
            ControlFlow::<()>::Continue(())
        });

        let mut grades: Vec<_> =
            self.submissions.iter().map(|(name, _)| Grade::blank(name)).collect();
        let runs =
            (0..programs.len()).flat_map(|row| fixtures_of(suites).map(move |case| (row, case)));
        let work = |(row, (suite, fixture)): (usize, _)| {
            (row, judge_fixture(executor, &programs[row], suite, fixture, &mut |_| Ok(())))
        };
        executor.map_in_order(runs, work, |(row, result)| {
            grades[row].add(result);
            tick();
            ControlFlow::<()>::Continue(())
        });
        grades
    }
}

/// The built-in suite, in the judge's scratch folder.
///
/// # Errors
/// If it cannot be written there.
pub fn builtin_suite(executor: &Executor, settings: ResolvedSettings) -> Result<Suite> {
    let folder = executor.scratch.join("built-in");
    let fixtures = builtin::write_suite(&folder, settings.rules.format, builtin::DEFAULT_SEED)?;
    Ok(Suite { name: "built-in".to_owned(), folder, settings, fixtures, is_whole: true })
}

impl<'a> Grade<'a> {
    fn blank(submission: &'a str) -> Self {
        Self { submission, passed: 0, total: 0, cpu: Duration::ZERO, memory_kib: 0, failure: None }
    }

    fn add(&mut self, result: CaseResult<'a>) {
        self.total += 1;
        self.cpu = self.cpu.max(result.outcome.cpu);
        self.memory_kib = self.memory_kib.max(result.outcome.memory_kib);
        match (result.outcome.verdict, self.verdict()) {
            (Verdict::Accepted, _) => self.passed += 1,
            (_, Verdict::JudgeError) => {}
            (_, Verdict::Accepted) | (Verdict::JudgeError, _) => self.failure = Some(result),
            _ => {}
        }
    }

    /// `AC`, or the verdict of [`Grade::failure`].
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.outcome.verdict)
    }

    /// The fixture that failed, if the submission got as far as running it.
    pub fn first_failure(&self) -> String {
        let ran = self.failure.iter().filter(|failure| failure.outcome.evidence.is_some());
        ran.map(|failure| format!("{}/{}", failure.suite, failure.name)).collect()
    }

    /// The cause of the failure, if any.
    pub fn message(&self) -> &str {
        self.failure.as_ref().map_or("", |failure| &failure.outcome.message)
    }
}
