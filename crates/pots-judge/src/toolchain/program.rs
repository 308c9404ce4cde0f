//! A solution that is ready to run.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pots_core::Format;
use tempfile::TempDir;

use super::family::{Family, java};
use pots_exec::{Confinement, Ending, Executor, Finished, Job, Limits};

/// The hidden command that makes `pots-judge` solve the format named next.
pub const SOLVER_COMMAND: &str = "solver";

/// A stack trace or a sanitizer's report fits in this many bytes.
const WHOLE_TRACE_BYTES: usize = 128 * 1024;

/// A user's command, or the result of a build.
pub struct Program {
    /// `{format}` and `{jvm}` are filled in for each run.
    pub(super) command: Vec<OsString>,
    pub(super) build: Option<Build>,
}

/// What a program that was built from source needs in order to run.
pub(super) struct Build {
    pub family: Family,
    pub folder: BuildFolder,
    pub environment: Vec<(String, OsString)>,
    pub confinement: Option<Confinement>,
    /// Such as `C++98, with <cstring> added`.
    pub description: String,
    /// Whether the compiler's default settings refused the source.
    pub needed_leniency: bool,
    pub is_for_diagnosis: bool,
    /// What the compiler printed.
    pub warnings: String,
}

/// A folder with copies of a program's sources, and whatever the compiler made of them.
pub(super) struct BuildFolder {
    pub directory: TempDir,
    /// The main file comes first.
    pub files: Vec<CopiedFile>,
}

pub(crate) struct CopiedFile {
    /// What its author calls it.
    pub name: PathBuf,
    /// Where the original is.
    pub original: PathBuf,
    /// Its path within the build folder.
    pub(super) copy: PathBuf,
}

impl Program {
    /// A command of the user's own. It runs unconfined, in the current directory.
    pub fn command(command: Vec<OsString>) -> Self {
        Self { command, build: None }
    }

    /// Our own solver.
    pub fn built_in(executor: &Executor) -> Self {
        Self::command(vec![executor.own_program().into(), SOLVER_COMMAND.into(), "{format}".into()])
    }

    /// The language and dialect in which it was built. It is empty for a command.
    pub fn built_as(&self) -> &str {
        self.build.as_ref().map_or("", |build| &build.description)
    }

    /// Whether it needed another dialect or an added header, which a stricter judge would refuse.
    pub fn needed_leniency(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.needed_leniency)
    }

    pub(crate) fn files(&self) -> &[CopiedFile] {
        self.build.as_ref().map_or(&[], |build| &build.folder.files)
    }

    pub(crate) fn warnings(&self) -> &str {
        self.build.as_ref().map_or("", |build| &build.warnings)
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
        let command = self.command.iter().map(|word| fill(word, &[("{format}", format.as_ref())]));
        let mut job = Job::new(command.collect(), limits);
        let Some(build) = &self.build else {
            return executor.run_with_input(&job, write_input).map(|finished| (job, finished));
        };

        let folder = executor.temporary_folder()?;
        if let Some(index) = job.command.iter().position(|word| word == "{jvm}") {
            job.command.splice(
                index..=index,
                java::jvm_options(limits, folder.path(), build.is_for_diagnosis),
            );
        }
        job.folder = Some(folder.path().into());
        job.environment.clone_from(&build.environment);
        job.confinement.clone_from(&build.confinement);
        if build.is_for_diagnosis {
            job.stderr_kept = WHOLE_TRACE_BYTES;
            job.trace_signal = build.family.trace_signal();
        }
        let mut finished = executor.run_with_input(&job, write_input)?;
        let run = &mut finished.run;
        let stderr = build.folder.restore_names(&String::from_utf8_lossy(&run.stderr));
        if build.family == Family::Java
            && matches!(run.ending, Ending::Exited(_))
            && java::ran_out_of_heap(&stderr)
        {
            run.ending = Ending::OverMemory;
        }
        run.stderr = stderr.into();
        Ok((job, finished))
    }
}

impl BuildFolder {
    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// Rewrites a message so that it names the author's files instead of our copies.
    pub fn restore_names(&self, message: &str) -> String {
        let mut message = message.replace(&format!("{}/", self.path().display()), "");
        for file in &self.files {
            let [copy, name] = [&file.copy, &file.name]
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy());
            if copy != name {
                message = replace_whole_word(&message, &copy, &name);
            }
        }
        message
    }
}

/// Replaces each placeholder in a word of a command.
pub(super) fn fill(word: &OsStr, values: &[(&str, &OsStr)]) -> OsString {
    let Some(mut rest) = word.to_str() else { return word.to_owned() };
    let mut filled = OsString::new();
    let first_in = |text: &str| {
        values.iter().filter_map(|&(name, value)| Some((text.find(name)?, name, value))).min()
    };
    while let Some((index, name, value)) = first_in(rest) {
        filled.push(&rest[..index]);
        filled.push(value);
        rest = &rest[index + name.len()..];
    }
    filled.push(rest);
    filled
}

fn replace_whole_word(text: &str, old: &str, new: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (index, _) in text.match_indices(old) {
        let (before, after) = (&text[..index], &text[index + old.len()..]);
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        if !before.ends_with(is_in_word) && !after.starts_with(is_in_word) {
            result += &text[done..index];
            result += new;
            done = index + old.len();
        }
    }
    result + &text[done..]
}
