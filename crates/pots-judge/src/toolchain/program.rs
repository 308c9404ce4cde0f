//! A solution that is ready to run.

use std::ffi::OsString;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::Result;
use pots_core::Format;
use pots_exec::{Confinement, Ending, Executor, Finished, Job, Limits};
use pots_files::display_path;
use walkdir::WalkDir;

use super::build_folder::BuildFolder;
use super::command::{environment, fill, variable};
use super::compiler::{LeftOut, Purpose, Remarks, Tools};
use super::family::{Family, c, java, python};
use super::source::Source;

/// The hidden command that makes `pots-judge` solve the format named next.
pub const SOLVER_COMMAND: &str = "solver";

/// A stack trace or a sanitizer's report fits in this many bytes.
const WHOLE_TRACE_BYTES: usize = 128 * 1024;

/// A user's command, or the result of a build.
pub struct Program {
    /// Its placeholders are filled in for each run, all at once, so that a file's name is never
    /// taken for one.
    command: Vec<OsString>,
    built: Option<BuiltProgram>,
}

/// What a program that was built from source needs in order to run.
struct BuiltProgram {
    folder: BuildFolder,
    environment: Vec<(String, OsString)>,
    confinement: Option<Confinement>,
    /// Such as `C++98, with <cstring> added`.
    description: String,
    /// Whether the compiler's default settings refused the source.
    needed_leniency: bool,
    purpose: Purpose,
    warnings: String,
    facts: BuildFacts,
}

/// What a build made of its author's code.
#[derive(Clone, Default)]
pub(crate) struct BuildFacts {
    /// The entry file, and the sources that the linker took or that `javac` had to be given.
    pub linked: Vec<Source>,
    pub left_out: Vec<LeftOut>,
    /// The `file:line` of each C++ function that may end without a `return`, escaped.
    pub missing_returns: Vec<String>,
    /// The Java class that is run, escaped, if another in its file has a `main` too.
    pub chosen_class: Option<String>,
}

impl Program {
    /// A command of the user's own. It runs unconfined, in the current directory.
    pub fn command(command: Vec<OsString>) -> Self {
        Self { command, built: None }
    }

    /// Our own solver.
    pub fn built_in(executor: &Executor) -> Self {
        Self::command(vec![executor.own_program().into(), SOLVER_COMMAND.into(), "{format}".into()])
    }

    pub(super) fn built(tools: Tools, folder: BuildFolder, remarks: Remarks) -> Self {
        let Tools { executor, support, installation, language, dialect, purpose, .. } = tools;
        let (mut environment, mut readable) = (environment(), vec![folder.path()]);
        if folder.entry().source.family() == Family::Python {
            let support = support.path();
            environment.extend(python::search_path(support, folder.folders_above(folder.entry())));
            readable.push(support);
        }
        if purpose == Purpose::Diagnosis {
            environment.extend(c::SANITIZER_OPTIONS.map(variable));
        }

        let Remarks { warnings, mut added_headers, mut linked, left_out } = remarks;
        let warnings = folder.restore_names(&warnings);
        let missing_returns = c::missing_returns(&warnings).into_iter().map(display_path).collect();
        let chosen_class = folder.has_other_mains.then(|| display_path(&folder.main_class));
        linked.insert(0, folder.entry().source.clone());
        added_headers.sort_unstable();
        added_headers.dedup();
        let mut description = display_path(dialect.map_or(&language.name, |dialect| &dialect.name));
        if !added_headers.is_empty() {
            description += &format!(", with <{}> added", added_headers.join("> and <"));
        }
        let built = BuiltProgram {
            environment,
            confinement: executor.confinement(&installation.readable, &readable),
            description,
            needed_leniency: dialect.is_some() || !added_headers.is_empty(),
            purpose,
            warnings,
            facts: BuildFacts { linked, left_out, missing_returns, chosen_class },
            folder,
        };
        Self { command: installation.command(&language.run), built: Some(built) }
    }

    /// The language and dialect in which it was built. It is empty for a command.
    pub fn built_as(&self) -> &str {
        self.built.as_ref().map_or("", |built| &built.description)
    }

    /// Whether it needed another dialect or an added header, which a stricter judge would refuse.
    pub fn needed_leniency(&self) -> bool {
        self.built.as_ref().is_some_and(|built| built.needed_leniency)
    }

    pub(super) fn mark_as_lenient(&mut self) {
        if let Some(built) = &mut self.built {
            built.needed_leniency = true;
        }
    }

    /// The entry file, and then the others that it could draw on. A command has none.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.built.iter().flat_map(|built| &built.folder.files).map(|file| &file.source)
    }

    pub(crate) fn build_facts(&self) -> BuildFacts {
        self.built.as_ref().map(|built| built.facts.clone()).unwrap_or_default()
    }

    /// What the compiler wrote.
    pub(super) fn file(&self) -> Option<&Path> {
        Some(&self.built.as_ref()?.folder.program)
    }

    /// The size of all that its build left.
    pub(crate) fn bytes_on_disk(&self) -> u64 {
        let Some(built) = &self.built else { return 0 };
        let entries = WalkDir::new(built.folder.path()).into_iter().flatten();
        let files = entries.flat_map(|entry| entry.metadata());
        // The sources are links, and take no more room.
        files.filter(|file| file.nlink() == 1).map(|file| file.len()).sum()
    }

    /// The system's words for a shortage that its own code has too.
    pub(crate) fn shortage_signs(&self) -> &[&'static str] {
        self.built.as_ref().map_or(&[], |built| &built.folder.shortage_signs)
    }

    /// What the compiler printed.
    pub(crate) fn warnings(&self) -> &str {
        self.built.as_ref().map_or("", |built| &built.warnings)
    }

    /// Runs it once. A program built from source gets an empty folder of its own.
    pub(crate) fn run(
        &self,
        executor: &Executor,
        format: Option<Format>,
        limits: Limits,
        write_input: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<(Job, Finished)> {
        let format = format.map(|format| format.to_string()).unwrap_or_default();
        let Some(built) = &self.built else {
            let values = [("{format}", format.as_ref())];
            let job =
                Job::new(self.command.iter().map(|word| fill(word, &values)).collect(), limits);
            let finished = executor.run_with_input(&job, write_input)?;
            return Ok((job, finished));
        };

        let own_folder = executor.temporary_folder()?;
        let mut job = built.job(&self.command, &format, limits, own_folder.path());
        let mut finished = executor.run_with_input(&job, write_input)?;
        // A report gives the limit as the user set it.
        job.limits = limits;
        let run = &mut finished.run;
        if !run.stderr.is_empty() {
            let stderr = built.folder.restore_names(&String::from_utf8_lossy(&run.stderr));
            if built.folder.entry().source.family() == Family::Java
                && let Ending::Exited(code) = run.ending
                && java::ran_out_of_heap(code, &stderr)
            {
                run.ending = Ending::OverMemory;
            }
            run.stderr = stderr.into();
        }
        Ok((job, finished))
    }
}

impl BuiltProgram {
    fn job(&self, words: &[OsString], format: &str, limits: Limits, own_folder: &Path) -> Job {
        let entry = self.folder.entry();
        let values = [
            ("{source}", entry.copy.as_os_str()),
            ("{program}", self.folder.program.as_os_str()),
            ("{folder}", self.folder.path().as_os_str()),
            ("{class}", self.folder.main_class.as_ref()),
            ("{format}", format.as_ref()),
        ];
        let mut command = Vec::new();
        for word in words {
            if word == "{jvm}" {
                command.extend(java::jvm_options(
                    limits,
                    own_folder,
                    self.purpose == Purpose::Diagnosis,
                ));
            } else {
                command.push(fill(word, &values));
            }
        }
        let mut job = Job::new(command, limits);
        if words.contains(&"{jvm}".into()) {
            job.limits.memory = limits.memory.saturating_add(java::RUNTIME_BYTES);
        }
        job.folder = Some(own_folder.into());
        job.environment.clone_from(&self.environment);
        job.confinement.clone_from(&self.confinement);
        if self.purpose == Purpose::Diagnosis {
            job.stderr_kept = WHOLE_TRACE_BYTES;
            job.trace_signal = entry.source.family().trace_signal();
        }
        job
    }
}
