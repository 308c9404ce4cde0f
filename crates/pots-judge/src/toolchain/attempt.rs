//! One try at building a program: copy its sources to a new folder, and run the compiler there.

use std::env;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use pots_files::display_path;

use super::copies::Copies;
use super::family::{c, python};
use super::helpers::Helpers;
use super::installation::{COMPILER_LIMITS, Installation};
use super::languages::{Dialect, Language};
use super::program::{Build, Program, fill};
use super::source::Project;
use crate::files::read_start;
use pots_exec::{Confinement, Ending, Executor, Job};

/// What the compiler is told to write. No source is called this, since it has no extension.
const PROGRAM_NAME: &str = "solution-program";

/// Everything that one try depends on.
#[derive(Clone)]
pub(super) struct Attempt<'a> {
    pub project: Project<'a>,
    pub language: &'a Language,
    pub installation: &'a Installation,
    /// `None` is the compiler's default.
    pub dialect: Option<&'a Dialect>,
    /// Standard headers to include although the source does not.
    pub headers: Vec<&'static str>,
    pub helpers: Helpers<'a>,
    pub is_static: bool,
    pub is_for_diagnosis: bool,
    /// A folder that holds the standard library, compiled already.
    pub precompiled: Option<&'a Path>,
}

/// What a compiler had to say against a source.
pub(super) struct Refusal {
    pub message: String,
    pub broke_a_limit: bool,
}

impl<'a> Attempt<'a> {
    /// The compiler's default settings, on the main file alone.
    pub fn new(
        project: Project<'a>,
        language: &'a Language,
        installation: &'a Installation,
    ) -> Self {
        Self {
            project,
            language,
            installation,
            dialect: None,
            headers: Vec::new(),
            helpers: Helpers::none(project),
            is_static: false,
            is_for_diagnosis: false,
            precompiled: None,
        }
    }

    /// The outer error is the judge's own trouble.
    pub fn run(&self, executor: &Executor) -> Result<Result<Program, Refusal>> {
        let Some(copies) = Copies::make(executor, self.project, &self.helpers)? else {
            let message = "the source is too large: the limit is 16 MiB".to_owned();
            return Ok(Err(Refusal { message, broke_a_limit: true }));
        };
        let (folder, family) = (copies.folder.path(), self.project.entry.family());
        let mut environment = Vec::from(
            [("ONLINE_JUDGE", "1"), ("LC_ALL", "C.UTF-8"), python::FIXED_HASH_SEED].map(variable),
        );
        // A folder with a colon in its name cannot be listed, so its files are not found.
        if let Some(roots) =
            env::join_paths(&copies.search_roots).ok().filter(|roots| !roots.is_empty())
        {
            environment.push((family.search_variable().to_owned(), roots));
        }

        let mut warnings = String::new();
        if let Some(job) = self.compiler_job(executor, &copies, &environment) {
            let finished = executor.run(&job)?;
            warnings = copies
                .folder
                .restore_names(String::from_utf8_lossy(&read_start(finished.output)?).trim_end());
            let ending = finished.run.ending;
            if ending != Ending::Exited(0) {
                let broke_a_limit = ending.broke_a_limit();
                if broke_a_limit || warnings.is_empty() {
                    warnings.insert_str(
                        0,
                        &format!("the compiler was stopped: {}\n", ending.describe(&job)),
                    );
                }
                return Ok(Err(Refusal { message: warnings, broke_a_limit }));
            }
        }
        // A confined linker cannot make its own output executable.
        let program = folder.join(PROGRAM_NAME);
        if program.symlink_metadata().is_ok_and(|found| found.is_file()) {
            fs::set_permissions(&program, Permissions::from_mode(0o700))?;
        }
        if self.is_for_diagnosis {
            environment.extend(c::SANITIZER_OPTIONS.map(variable));
        }

        let source = folder.join(&copies.folder.files[0].copy).into();
        let command = self.fill_in(&self.language.run, &copies, &[source], &program);
        let confinement = executor.confinement(&self.installation.readable, &[folder]);
        let build = Build {
            family,
            environment,
            confinement,
            description: self.description(),
            needed_leniency: self.dialect.is_some() || !self.headers.is_empty(),
            is_for_diagnosis: self.is_for_diagnosis,
            warnings,
            folder: copies.folder,
        };
        Ok(Ok(Program { command, build: Some(build) }))
    }

    /// `None` if the language needs no build.
    fn compiler_job(
        &self,
        executor: &Executor,
        copies: &Copies,
        environment: &[(String, OsString)],
    ) -> Option<Job> {
        let language = self.language;
        let has_debug_build = self.is_for_diagnosis && !language.debug_build.is_empty();
        let words = if has_debug_build { &language.debug_build } else { &language.build };
        words.first()?;
        let mut command = self.fill_in(words, copies, &copies.arguments, PROGRAM_NAME.as_ref());
        command.extend(
            self.dialect
                .map_or(&language.default_flags, |dialect| &dialect.flags)
                .iter()
                .map(Into::into),
        );
        command
            .extend(self.headers.iter().flat_map(|&header| ["-include", header]).map(Into::into));
        command.extend(language.static_flag.iter().filter(|_| self.is_static).map(Into::into));

        let mut environment = environment.to_vec();
        environment.extend(
            self.precompiled.map(|folder| ("CPLUS_INCLUDE_PATH".to_owned(), folder.into())),
        );
        let confinement =
            executor.confinement(&self.installation.readable, self.precompiled.as_slice());
        Some(Job {
            folder: Some(copies.folder.path().into()),
            environment,
            confinement: confinement
                .map(|confinement| Confinement { may_start_processes: true, ..confinement }),
            merge_stderr: true,
            // A compiler is large and has several processes, so each look at it is costly.
            sample_every: Duration::from_millis(50),
            ..Job::new(command, COMPILER_LIMITS)
        })
    }

    /// A command from the table, with its placeholders filled in.
    fn fill_in(
        &self,
        words: &[String],
        copies: &Copies,
        sources: &[OsString],
        program: &Path,
    ) -> Vec<OsString> {
        let values = [
            ("{source}", &*sources[0]),
            ("{program}", program.as_os_str()),
            ("{folder}", copies.folder.path().as_os_str()),
            ("{class}", copies.main_class.as_ref()),
        ];
        let expand = |word: OsString| {
            if word == "{source}" { sources.to_vec() } else { vec![fill(&word, &values)] }
        };
        self.installation.command(words).into_iter().flat_map(expand).collect()
    }

    fn description(&self) -> String {
        let mut text =
            display_path(self.dialect.map_or(&self.language.name, |dialect| &dialect.name));
        if !self.headers.is_empty() {
            text += &format!(", with <{}> added", self.headers.join("> and <"));
        }
        let helpers: Vec<_> =
            self.helpers.iter().map(|helper| display_path(&helper.source.name)).collect();
        if !helpers.is_empty() {
            text += &format!(", together with {}", helpers.join(" and "));
        }
        text
    }
}

fn variable((name, value): (&str, &str)) -> (String, OsString) {
    (name.to_owned(), value.into())
}
