//! One try at building a program: copy its sources to a new folder, and run the compiler there.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, ptr};

use anyhow::{Context, Result};
use pots_cli::display_path;

use super::family::{Family, c, java, python};
use super::helpers::Helpers;
use super::installation::{COMPILER_LIMITS, Installation};
use super::languages::{Dialect, Language};
use super::program::{Build, BuildFolder, CopiedFile, Program, fill};
use super::source::{Project, Source};
use crate::exec::{Confinement, Ending, Executor, Job};
use crate::files::{extension_of, read_start};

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

/// The sources of one try, in their folder.
struct Copies {
    folder: BuildFolder,
    /// The copies that the compiler is given by name. It finds the others through imports.
    arguments: Vec<OsString>,
    /// Where to look for those imports.
    search_roots: Vec<PathBuf>,
    main_class: String,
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
        let Some(copies) = self.copy_sources(executor)? else {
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
            is_unusual: self.dialect.is_some() || !self.headers.is_empty(),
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

    /// Copies the main file, the chosen helpers and all that they import. `None` if one is too large.
    fn copy_sources(&self, executor: &Executor) -> Result<Option<Copies>> {
        let folder = BuildFolder { directory: executor.temporary_folder()?, files: Vec::new() };
        let mut copies = Copies {
            folder,
            arguments: Vec::new(),
            search_roots: Vec::new(),
            main_class: String::new(),
        };
        let mut sources: Vec<_> =
            [self.project.entry].into_iter().chain(self.helpers.sources()).collect();
        let argument_count = sources.len();
        while let Some(&source) = sources.get(copies.folder.files.len()) {
            for (import, root) in self.project.imports_of(source) {
                if !sources.iter().any(|&known| ptr::eq(known, import)) {
                    sources.push(import);
                }
                let root = root.map(|root| copies.folder.path().join(root));
                copies.search_roots.extend(root.filter(|root| !copies.search_roots.contains(root)));
            }
            let Some(text) = source.read()? else { return Ok(None) };
            let (text, is_entry) = (source.family().recode(text), copies.folder.files.is_empty());
            let copy = if source.family() == Family::Java {
                let code = String::from_utf8_lossy(&text);
                let names = java::Names::of(&code);
                if is_entry {
                    copies.main_class = names.main_class();
                }
                names.file()
            } else if is_entry {
                self.entry_name(source)
            } else {
                source.name.clone()
            };
            let path = copies.folder.path().join(&copy);
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, text));
            written.context("cannot copy the source to the scratch folder")?;
            copies.folder.files.push(CopiedFile {
                name: source.name.clone(),
                original: source.path.clone(),
                copy,
            });
        }
        // An absolute path cannot be mistaken for an option, whatever the file is called.
        let given = copies.folder.files[..argument_count].iter();
        copies.arguments = given.map(|file| copies.folder.path().join(&file.copy).into()).collect();
        Ok(Some(copies))
    }

    /// The main file is copied under a plain name. Its own might hide a standard module, or have
    /// an extension that the compiler does not know.
    fn entry_name(&self, entry: &Source) -> PathBuf {
        let extension = extension_of(&entry.name);
        let is_taken = |name: &str| {
            self.project
                .others
                .iter()
                .any(|other| other.name != entry.name && other.name.ends_with(name))
        };
        let mut names = (0..).map(|count| format!("main{}.{extension}", "_".repeat(count)));
        entry.folder().join(names.find(|name| !is_taken(name)).unwrap_or_default())
    }

    fn description(&self) -> String {
        let mut text =
            display_path(self.dialect.map_or(&self.language.name, |dialect| &dialect.name));
        if !self.headers.is_empty() {
            text += &format!(", with <{}> added", self.headers.join("> and <"));
        }
        text
    }
}

fn variable((name, value): (&str, &str)) -> (String, OsString) {
    (name.to_owned(), value.into())
}
