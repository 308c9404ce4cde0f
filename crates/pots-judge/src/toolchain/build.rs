//! Builds a program, trying dialects in turn, and tells its faults from the toolchain's.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use pots_exec::{Ending, Executor, Limits, ScratchFolder};
use pots_files::display_path;

use super::compiler::{Build, Refusal};
use super::family::{Family, c};
use super::installation::Installation;
use super::languages::{Dialect, Language, Languages};
use super::program::Program;
use super::project::Project;
use super::source::Source;
use super::submission::{BuildError, Purpose, Recipe, Submission};
use super::support::Support;
use crate::files::{read_start, shorten};

const MESSAGE_LINES: usize = 15;
/// How many of the files that were left out of a failed build have their errors shown.
const DROPPED_FILES_SHOWN: usize = 3;
const LINES_A_DROPPED_FILE: usize = 6;

/// Builds programs, and remembers what it has learnt about each toolchain.
pub struct Builder<'a> {
    pub(super) executor: &'a Executor,
    pub(super) support: Support,
    languages: &'a Languages,
    /// One for each language, in the same order.
    toolchains: Vec<Toolchain<'a>>,
    precompiles: bool,
}

/// A language, and what is worked out about its tools when it is first needed.
pub(super) struct Toolchain<'a> {
    pub language: &'a Language,
    installation: OnceLock<Result<Installation>>,
    /// The trivial program, if it is one that can be run.
    probe: OnceLock<Result<Option<Program>>>,
    /// Why that failed under some limits, or `None` if it did not.
    probe_failures: Mutex<HashMap<Limits, Option<String>>>,
    precompiled: OnceLock<Result<ScratchFolder>>,
}

impl<'a> Builder<'a> {
    /// Starts no compiler yet.
    pub fn new(executor: &'a Executor, languages: &'a Languages) -> Result<Self> {
        let toolchains = languages.0.iter().map(Toolchain::new).collect();
        let support = Support::write(executor)?;
        Ok(Self { executor, support, languages, toolchains, precompiles: false })
    }

    /// Compiles the C++ standard library once for all the sources that include the whole of it.
    /// That takes about as long as three builds, and leaves each with a third of its work.
    pub(crate) fn start_precompiling(&mut self) {
        self.precompiles = true;
    }

    /// Builds a program in the first dialect that takes it.
    pub fn build<'b>(&'b self, project: &'b Project, entry: &'b Source) -> Submission<'b> {
        let error = match self.build_in_any_language(project, entry) {
            Ok(Build::Built((recipe, program))) => {
                return Submission { program: Ok(program), recipe: Some(recipe) };
            }
            Ok(Build::Refused(refusal)) if refusal.broke_a_limit => {
                BuildError::OverLimit(explain(&refusal))
            }
            Ok(Build::Refused(refusal)) => BuildError::Source(explain(&refusal)),
            Err(error) => BuildError::Toolchain(format!("{error:#}")),
        };
        Submission { program: Err(error), recipe: None }
    }

    /// A refusal is that of the file's own language.
    fn build_in_any_language<'b>(
        &'b self,
        project: &'b Project,
        entry: &'b Source,
    ) -> Result<Build<(Recipe<'b>, Program)>> {
        let own = self.languages.index_for(entry)?;
        let recipe = self.recipe(project, entry, &self.toolchains[own]);
        let mut refusal = match build_in_any_dialect(recipe)? {
            Build::Refused(refusal) => refusal,
            built => return Ok(built),
        };
        self.build_probe(recipe.toolchain)?;
        if !refusal.broke_a_limit
            && let Some(fallback) = self.languages.fallback_of(own)
        {
            let toolchain = &self.toolchains[fallback];
            if toolchain.installation(self.executor).is_err() {
                // A C program is not in doubt just because there is no C++ compiler to try as well.
                let name = &toolchain.language.name;
                refusal.dropped.push(format!("{name} is not installed, so it was not tried."));
            } else if let Build::Built((recipe, mut program)) =
                build_in_any_dialect(Recipe { toolchain, ..recipe })?
            {
                program.mark_as_lenient();
                return Ok(Build::Built((recipe, program)));
            }
        }
        Ok(Build::Refused(refusal))
    }

    fn recipe<'b>(
        &'b self,
        project: &'b Project,
        entry: &'b Source,
        toolchain: &'b Toolchain<'b>,
    ) -> Recipe<'b> {
        Recipe {
            builder: self,
            project,
            entry,
            toolchain,
            dialect: None,
            purpose: Purpose::Judging,
        }
    }

    /// Fails if the language's compiler cannot build even a trivial program.
    fn build_probe<'b>(&self, toolchain: &'b Toolchain) -> Result<Option<&'b Program>> {
        let Language { probe: Some(text), extensions, .. } = toolchain.language else {
            return Ok(None);
        };
        let built = toolchain.probe.get_or_init(|| {
            let program = self.build_text(toolchain, &extensions[0], text, Purpose::Judging)?;
            let family = Family::of(&Path::new("main").with_extension(&extensions[0]));
            Ok(if family.has_entry_point(text) { Some(program) } else { None })
        });
        remembered(built).map(Option::as_ref)
    }

    /// Fails if even a trivial program cannot run under these limits.
    pub(super) fn run_probe(&self, toolchain: &Toolchain, limits: Limits) -> Result<()> {
        let Some(probe) = self.build_probe(toolchain)? else { return Ok(()) };
        let mut failures = toolchain.probe_failures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(unknown) = failures.entry(limits) {
            let (job, finished) = probe.run(self.executor, None, limits, |_| Ok(()))?;
            let ending = finished.run.ending;
            let printed = [finished.run.stderr, read_start(finished.output)?].concat();
            let cause = format!("{}\n{}", ending.describe(&job), shorten(&printed, MESSAGE_LINES));
            unknown.insert(if ending == Ending::Exited(0) { None } else { Some(cause) });
        }
        match &failures[&limits] {
            None => Ok(()),
            Some(cause) => {
                let (language, advice) = (&toolchain.language.name, self.sandbox_advice());
                bail!("even a trivial {language} program fails here: {}{advice}", cause.trim_end())
            }
        }
    }

    fn sandbox_advice(&self) -> &'static str {
        if self.executor.is_sandboxed() {
            "\nIf it works outside the judge, check `ulimit -a`, or let the sandbox read what it needs \
             with --readable PATH"
        } else {
            ""
        }
    }

    /// A folder with the precompiled standard library. If that cannot be made, builds are only slower.
    pub(super) fn precompiled_for<'b>(&self, recipe: Recipe<'b>) -> Option<&'b Path> {
        let is_default = recipe.purpose == Purpose::Judging && recipe.dialect.is_none();
        if !(self.precompiles && is_default && recipe.entry.names_whole_library()) {
            return None;
        }
        let folder = recipe.toolchain.precompiled.get_or_init(|| self.precompile(recipe.toolchain));
        folder.as_ref().ok().map(ScratchFolder::path)
    }

    fn precompile(&self, toolchain: &Toolchain) -> Result<ScratchFolder> {
        let text = format!("#include_next <{}>\n", c::WHOLE_LIBRARY);
        let compiled = self.build_text(toolchain, "h", &text, Purpose::Precompiling)?;
        let folder = self.executor.temporary_folder()?;
        let header = folder.path().join(c::WHOLE_LIBRARY);
        fs::create_dir_all(header.with_file_name(""))?;
        fs::rename(compiled.file().context("nothing was built")?, header.with_extension("h.gch"))?;
        // The compiler reads this wherever it cannot use the precompiled one.
        fs::write(header, text)?;
        Ok(folder)
    }

    /// Builds a source of our own, so a refusal is the toolchain's fault.
    fn build_text(
        &self,
        toolchain: &Toolchain,
        extension: &str,
        text: &str,
        purpose: Purpose,
    ) -> Result<Program> {
        let folder = self.executor.temporary_folder()?;
        let entry = Source::alone(&folder.path().join("main").with_extension(extension));
        fs::write(&entry.path, text)?;
        let project = Project::default();
        match (Recipe { purpose, ..self.recipe(&project, &entry, toolchain) }).build()? {
            Build::Built(program) => Ok(program),
            Build::Refused(refusal) => {
                let compiler = display_path(&toolchain.language.build[0]);
                bail!("`{compiler}` does not work: {}{}", explain(&refusal), self.sandbox_advice())
            }
        }
    }
}

impl<'a> Toolchain<'a> {
    fn new(language: &'a Language) -> Self {
        Self {
            language,
            installation: OnceLock::new(),
            probe: OnceLock::new(),
            probe_failures: Mutex::default(),
            precompiled: OnceLock::new(),
        }
    }

    pub fn installation(&self, executor: &Executor) -> Result<&Installation> {
        remembered(self.installation.get_or_init(|| Installation::find(executor, self.language)))
    }
}

/// Tries the compiler's default and then each dialect. A refusal is that of the default.
fn build_in_any_dialect(recipe: Recipe<'_>) -> Result<Build<(Recipe<'_>, Program)>> {
    let refusal = match recipe.build()? {
        Build::Built(program) => return Ok(Build::Built((recipe, program))),
        Build::Refused(refusal) => refusal,
    };
    if !refusal.broke_a_limit {
        for group in &recipe.toolchain.language.dialects {
            if let Some(built) = build_in_group(recipe, group, &refusal)? {
                return Ok(Build::Built(built));
            }
        }
    }
    Ok(Build::Refused(refusal))
}

/// The last dialect of a group goes first. If the same error is still there, the others would not
/// cure it either, and a true error is spared their builds.
fn build_in_group<'a>(
    recipe: Recipe<'a>,
    group: &'a [Dialect],
    original: &Refusal,
) -> Result<Option<(Recipe<'a>, Program)>> {
    let Some((last, preferred)) = group.split_last() else { return Ok(None) };
    let last = Recipe { dialect: Some(last), ..recipe };
    let last_resort = match last.build()? {
        Build::Built(program) => Some((last, program)),
        Build::Refused(again) if again.broke_a_limit || repeats(original, &again) => {
            return Ok(None);
        }
        Build::Refused(_) => None,
    };
    for dialect in preferred {
        let recipe = Recipe { dialect: Some(dialect), ..recipe };
        if let Build::Built(program) = recipe.build()? {
            return Ok(Some((recipe, program)));
        }
    }
    Ok(last_resort)
}

/// After a file was dropped, the same error may have another cause.
fn repeats(original: &Refusal, again: &Refusal) -> bool {
    let mut lines = original.message.lines();
    let first_error = lines.find(|line| line.contains("error: ") || line.starts_with("error["));
    original.dropped.is_empty() && first_error.is_some_and(|error| again.message.contains(error))
}

fn explain(refusal: &Refusal) -> String {
    let mut text = shorten(refusal.message.trim().as_bytes(), MESSAGE_LINES);
    for error in refusal.dropped.iter().take(DROPPED_FILES_SHOWN) {
        text += "\n";
        text += &shorten(error.trim().as_bytes(), LINES_A_DROPPED_FILE);
    }
    text
}

/// A result that is kept for later callers too.
fn remembered<T>(result: &Result<T>) -> Result<&T> {
    result.as_ref().map_err(|error| anyhow!("{error:#}"))
}
