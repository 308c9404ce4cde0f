//! Builds a program, trying dialects in turn, and tells its faults from the toolchain's.

use anyhow::Result;
use pots_exec::{Limits, Trouble};

use super::compiler::{Build, Purpose, Refusal};
use super::languages::Dialect;
use super::program::Program;
use super::project::Project;
use super::source::Source;
use super::submission::{BuildError, Recipe, Submission};
use super::toolchains::Toolchains;
use super::workspace::Workspace;

/// Builds the programs of one author.
pub struct Builder<'a> {
    toolchains: &'a Toolchains<'a>,
    workspace: Workspace,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(toolchains: &'a Toolchains<'a>, project: Project) -> Self {
        Self { toolchains, workspace: Workspace::new(project) }
    }

    /// Builds a program in the first dialect that takes it.
    pub(crate) fn build(&self, entry: &Source) -> Submission {
        let error = match self.build_in_any_language(entry) {
            Ok(Build::Built((recipe, program))) => {
                return Submission { program: Ok(program), recipe: Some(recipe) };
            }
            Ok(Build::Refused(refusal)) if refusal.broke_a_limit => {
                BuildError::OverLimit(refusal.explain())
            }
            Ok(Build::Refused(refusal)) => BuildError::Source(refusal.explain()),
            Err(error) => BuildError::Toolchain(Trouble::of(&error)),
        };
        Submission { program: Err(error), recipe: None }
    }

    /// `None` if the compiler lacks the checks.
    pub(crate) fn build_for_diagnosis(&self, recipe: &Recipe) -> Option<Program> {
        match self.build_once(recipe, Purpose::Diagnosis) {
            Ok(Build::Built(program)) => Some(program),
            Ok(Build::Refused(_)) | Err(_) => None,
        }
    }

    /// Whether the build for diagnosis has checks which can catch a mistake that does not crash.
    pub(crate) fn has_debug_build(&self, recipe: &Recipe) -> bool {
        !self.toolchains.languages.0[recipe.language].debug_build.is_empty()
    }

    /// Fails if the toolchain cannot run even a trivial program under these limits.
    pub(crate) fn check_toolchain(&self, recipe: &Recipe, limits: Limits) -> Result<()> {
        self.toolchains.run_probe(recipe.language, limits)
    }

    /// A refusal is that of the file's own language.
    fn build_in_any_language(&self, entry: &Source) -> Result<Build<(Recipe, Program)>> {
        let languages = self.toolchains.languages;
        let own = languages.index_for(entry)?;
        let mut refusal = match self.build_in_any_dialect(entry, own)? {
            Build::Refused(refusal) => refusal,
            built => return Ok(built),
        };
        self.toolchains.build_probe(own)?;
        if !refusal.broke_a_limit
            && let Some(fallback) = languages.fallback_of(own)
        {
            if self.toolchains.tools(fallback, Purpose::Judging).is_err() {
                // A C program is not in doubt just because there is no C++ compiler to try as well.
                let name = &languages.0[fallback].name;
                refusal.note = Some(format!("{name} is not installed, so it was not tried."));
            } else if let Build::Built((recipe, mut program)) =
                self.build_in_any_dialect(entry, fallback)?
            {
                program.mark_as_lenient();
                return Ok(Build::Built((recipe, program)));
            }
        }
        Ok(Build::Refused(refusal))
    }

    /// Tries the compiler's default and then each dialect. A refusal is that of the default.
    fn build_in_any_dialect(
        &self,
        entry: &Source,
        language: usize,
    ) -> Result<Build<(Recipe, Program)>> {
        let recipe = Recipe { entry: entry.clone(), language, dialect: None };
        let refusal = match self.build_once(&recipe, Purpose::Judging)? {
            Build::Built(program) => return Ok(Build::Built((recipe, program))),
            Build::Refused(refusal) => refusal,
        };
        if !refusal.broke_a_limit {
            for group in &self.toolchains.languages.0[language].dialects {
                if let Some(built) = self.build_in_group(&recipe, group, &refusal)? {
                    return Ok(Build::Built(built));
                }
            }
        }
        Ok(Build::Refused(refusal))
    }

    /// The last dialect of a group goes first. If the same error is still there, the others would
    /// not cure it either, and a true error is spared their builds.
    fn build_in_group(
        &self,
        default: &Recipe,
        group: &[Dialect],
        original: &Refusal,
    ) -> Result<Option<(Recipe, Program)>> {
        let Some((last, preferred)) = group.split_last() else { return Ok(None) };
        let last = Recipe { dialect: Some(last.clone()), ..default.clone() };
        let last_resort = match self.build_once(&last, Purpose::Judging)? {
            Build::Built(program) => Some((last, program)),
            Build::Refused(again) if again.broke_a_limit || repeats(original, &again) => {
                return Ok(None);
            }
            Build::Refused(_) => None,
        };
        for dialect in preferred {
            let recipe = Recipe { dialect: Some(dialect.clone()), ..default.clone() };
            if let Build::Built(program) = self.build_once(&recipe, Purpose::Judging)? {
                return Ok(Some((recipe, program)));
            }
        }
        Ok(last_resort)
    }

    fn build_once(&self, recipe: &Recipe, purpose: Purpose) -> Result<Build<Program>> {
        let mut tools = self.toolchains.tools(recipe.language, purpose)?;
        tools.dialect = recipe.dialect.as_ref();
        // A precompiled header serves only the flags that it was made with.
        if purpose == Purpose::Judging && recipe.dialect.is_none() {
            tools.precompiled = self.toolchains.precompiled_for(recipe.language, &recipe.entry);
        }
        self.workspace.build(tools, &recipe.entry)
    }
}

/// After a file was dropped, the same error may have another cause.
fn repeats(original: &Refusal, again: &Refusal) -> bool {
    let mut lines = original.message.lines();
    let first_error = lines.find(|line| line.contains("error: ") || line.starts_with("error["));
    original.left_out.is_empty() && first_error.is_some_and(|error| again.message.contains(error))
}
