//! What is worked out once about each language's tools, for all who use them: where they are,
//! whether they work, and the precompiled C++ library.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail};
use pots_exec::{Ending, Executor, Limits, ScratchFolder, Trouble};
use pots_files::display_path;

use super::compiler::{Build, MESSAGE_LINES, Purpose, Tools};
use super::family::{Family, c};
use super::installation::Installation;
use super::languages::{Language, Languages};
use super::program::Program;
use super::source::Source;
use super::support::Support;
use super::workspace::Workspace;
use crate::files::{check_for_shortage, read_start, shorten};

/// The tools of every language. A language is named by its index in the table.
pub struct Toolchains<'a> {
    executor: &'a Executor,
    pub(super) languages: &'a Languages,
    support: Support,
    /// One for each language, in the same order.
    known: Vec<Known>,
    precompiles: bool,
}

/// Each of these is worked out when it is first needed.
#[derive(Default)]
struct Known {
    installation: OnceLock<Result<Installation>>,
    /// The trivial program, if it is one that can be run.
    probe: OnceLock<Result<Option<Program>>>,
    /// Why that failed under some limits, or `None` if it did not.
    probe_failures: Mutex<HashMap<Limits, Option<String>>>,
    precompiled: OnceLock<Result<ScratchFolder>>,
}

impl<'a> Toolchains<'a> {
    /// Starts no compiler yet.
    pub fn new(executor: &'a Executor, languages: &'a Languages) -> Result<Self> {
        let known = languages.0.iter().map(|_| Known::default()).collect();
        let support = Support::write(executor)?;
        Ok(Self { executor, languages, support, known, precompiles: false })
    }

    /// Compiles the C++ standard library once for all the sources that include the whole of it.
    /// That takes about as long as three builds, and leaves each with a third of its work.
    pub(crate) fn start_precompiling(&mut self) {
        self.precompiles = true;
    }

    /// A language's tools in their default dialect. Fails if they are not installed.
    pub(super) fn tools(&self, index: usize, purpose: Purpose) -> Result<Tools<'_>> {
        let (executor, language) = (self.executor, &self.languages.0[index]);
        let found =
            self.known[index].installation.get_or_init(|| Installation::find(executor, language));
        Ok(Tools {
            executor,
            support: &self.support,
            installation: remembered(found)?,
            language,
            dialect: None,
            purpose,
            precompiled: None,
        })
    }

    /// Fails if the language's compiler cannot build even a trivial program.
    pub(super) fn build_probe(&self, index: usize) -> Result<Option<&Program>> {
        let Language { probe: Some(text), extensions, .. } = &self.languages.0[index] else {
            return Ok(None);
        };
        let built = self.known[index].probe.get_or_init(|| {
            let program = self.build_text(index, &extensions[0], text, Purpose::Judging)?;
            let family = Family::of(&Path::new("main").with_extension(&extensions[0]));
            Ok(family.has_entry_point(text).then_some(program))
        });
        remembered(built).map(Option::as_ref)
    }

    /// Fails if even a trivial program cannot run under these limits.
    pub(super) fn run_probe(&self, index: usize, limits: Limits) -> Result<()> {
        let Some(probe) = self.build_probe(index)? else { return Ok(()) };
        let mut failures =
            self.known[index].probe_failures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(unknown) = failures.entry(limits) {
            let (job, finished) = probe.run(self.executor, None, limits, |_| Ok(()))?;
            let ending = finished.run.ending;
            let printed = [finished.run.stderr, read_start(finished.output)?].concat();
            check_for_shortage(&String::from_utf8_lossy(&printed), &[])?;
            let cause = format!("{}\n{}", ending.describe(&job), shorten(&printed, MESSAGE_LINES));
            unknown.insert((ending != Ending::Exited(0)).then_some(cause));
        }
        match &failures[&limits] {
            None => Ok(()),
            Some(cause) => {
                let (language, advice) = (&self.languages.0[index].name, self.sandbox_advice());
                bail!("even a trivial {language} program fails here: {}{advice}", cause.trim_end())
            }
        }
    }

    /// A folder with the precompiled standard library, if it would serve this entry file. If it
    /// cannot be made, builds are only slower.
    pub(super) fn precompiled_for(&self, index: usize, entry: &Source) -> Option<&Path> {
        if !self.precompiles || !entry.names_whole_library() {
            return None;
        }
        let folder = self.known[index].precompiled.get_or_init(|| self.precompile(index));
        folder.as_ref().ok().map(ScratchFolder::path)
    }

    fn precompile(&self, index: usize) -> Result<ScratchFolder> {
        let text = format!("#include_next <{}>\n", c::WHOLE_LIBRARY);
        let compiled = self.build_text(index, "h", &text, Purpose::Precompiling)?;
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
        index: usize,
        extension: &str,
        text: &str,
        purpose: Purpose,
    ) -> Result<Program> {
        let tools = self.tools(index, purpose)?;
        let folder = self.executor.temporary_folder()?;
        let entry = Source::alone(&folder.path().join("main").with_extension(extension));
        fs::write(&entry.path, text)?;
        match Workspace::default().build(tools, &entry)? {
            Build::Built(program) => Ok(program),
            Build::Refused(refusal) => {
                let compiler = display_path(&tools.language.build[0]);
                bail!("`{compiler}` does not work: {}{}", refusal.explain(), self.sandbox_advice())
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
}

/// A result that is kept for later callers too.
fn remembered<T>(result: &Result<T>) -> Result<&T> {
    result.as_ref().map_err(|error| Trouble::of(error).into())
}
