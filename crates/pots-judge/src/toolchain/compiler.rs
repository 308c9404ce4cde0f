//! Runs a language's compiler in a build folder.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use pots_exec::{Ending, Executor, Job, Processes};

use super::build_folder::BuildFolder;
use super::command::{environment, fill};
use super::family::{Family, c};
use super::installation::{COMPILER_LIMITS, Installation};
use super::languages::{Dialect, Language};
use super::source::Source;
use super::support::Support;
use crate::files::{check_for_shortage, read_start, shorten};

/// What all the builds of one author's code may take, running or asleep.
const MAX_BUILD_TIME: Duration = Duration::from_secs(300);

pub(super) const MESSAGE_LINES: usize = 15;
/// How many of the files that were left out of a failed build have their errors shown.
const DROPPED_FILES_SHOWN: usize = 3;
const LINES_A_DROPPED_FILE: usize = 6;

/// What came of a build. A fault of the judge or the machine is an error instead.
#[derive(Clone)]
pub(super) enum Build<T> {
    Built(T),
    Refused(Refusal),
}

/// What a compiler had to say against a source.
#[derive(Clone)]
pub(super) struct Refusal {
    pub message: String,
    pub broke_a_limit: bool,
    /// The author's other files that were left out before this.
    pub left_out: Vec<LeftOut>,
    pub note: Option<String>,
}

/// One of the author's other files, which a build did without because of an error.
#[derive(Clone)]
pub(crate) struct LeftOut {
    pub source: Source,
    pub error: String,
}

/// What there is to say of a build that succeeded.
#[derive(Clone, Default)]
pub(super) struct Remarks {
    pub warnings: String,
    /// Standard headers that were included although the source does not include them.
    pub added_headers: Vec<&'static str>,
    /// The other sources that the linker took, or that `javac` had to be given.
    pub linked: Vec<Source>,
    pub left_out: Vec<LeftOut>,
}

/// What a compiler is asked to make.
#[derive(Clone, Copy)]
pub(super) enum Product<'a> {
    Program,
    /// An object file of C or C++, at this path.
    Object(&'a Path),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Judging,
    /// With the checks and warnings that show where a program goes wrong.
    Diagnosis,
    /// The "program" is a precompiled header.
    Precompiling,
}

/// A language's tools, set up for one build.
#[derive(Clone, Copy)]
pub(super) struct Tools<'a> {
    pub executor: &'a Executor,
    pub support: &'a Support,
    pub installation: &'a Installation,
    pub language: &'a Language,
    /// `None` is the compiler's default.
    pub dialect: Option<&'a Dialect>,
    pub purpose: Purpose,
    /// A folder that holds the C++ standard library, compiled already.
    pub precompiled: Option<&'a Path>,
}

pub(super) struct Compiler<'a> {
    pub tools: Tools<'a>,
    pub folder: &'a BuildFolder,
    /// Holds what is kept from one of this author's builds to the next.
    pub cache_folder: &'a Path,
    /// How long this author's compilers have run or slept so far.
    pub time_spent: &'a Mutex<Duration>,
}

impl Refusal {
    pub fn new(message: String) -> Self {
        Self { message, broke_a_limit: false, left_out: Vec::new(), note: None }
    }

    pub fn over_limit(message: String) -> Self {
        Self { broke_a_limit: true, ..Self::new(message) }
    }

    /// The start of each error, escaped.
    pub fn explain(&self) -> String {
        let mut text = shorten(self.message.trim().as_bytes(), MESSAGE_LINES);
        for LeftOut { source, error } in self.left_out.iter().take(DROPPED_FILES_SHOWN) {
            let error =
                format!("{} was left out, because of this:\n{error}", source.name.display());
            text += "\n";
            text += &shorten(error.trim().as_bytes(), LINES_A_DROPPED_FILE);
        }
        if let Some(note) = &self.note {
            text += &format!("\n{note}");
        }
        text
    }
}

impl Compiler<'_> {
    /// Compiles `inputs`, and tries again for as long as the error is one that can be mended.
    pub fn compile(&self, inputs: &[OsString], product: Product) -> Result<Build<Remarks>> {
        let language = self.tools.language;
        let mut added_headers: Vec<&str> = Vec::new();
        let mut static_flags: &[String] = match (product, self.tools.purpose) {
            (Product::Program, Purpose::Judging) => &language.static_flag,
            _ => &[],
        };
        // `-w` would hide the warning about a missing `return`. A build that fails without it is
        // tried again with it, so that it still decides what builds and what the error is.
        let mut shows_warnings = language.is_cpp();
        loop {
            let mut command = self.command(inputs, product);
            let has_quiet_flag = command.contains(&"-w".into());
            if shows_warnings {
                command.retain(|word| word != "-w");
            }
            command.extend(static_flags.iter().map(OsString::from));
            for header in &added_headers {
                command.extend(["-include", header].map(OsString::from));
            }
            let refusal = match self.run(command)? {
                Build::Built(warnings) => {
                    return Ok(Build::Built(Remarks {
                        warnings,
                        added_headers,
                        ..Remarks::default()
                    }));
                }
                Build::Refused(refusal) => refusal,
            };

            let mut missing = c::implied_headers(&refusal.message);
            missing.retain(|header| language.add_headers && !added_headers.contains(header));
            if !missing.is_empty() && !refusal.broke_a_limit {
                added_headers.extend(missing);
            } else if shows_warnings && has_quiet_flag && c::has_warnings(&refusal.message) {
                shows_warnings = false;
            } else if refusal.broke_a_limit {
                return Ok(Build::Refused(refusal));
            } else if !static_flags.is_empty() && c::may_link_dynamically(&refusal.message) {
                static_flags = &[];
            } else if !c::missing_file(&refusal.message)
                .is_some_and(|name| self.folder.add_other_spelling(name))
            {
                return Ok(Build::Refused(refusal));
            }
        }
    }

    /// The language's build command in this dialect.
    fn command(&self, inputs: &[OsString], product: Product) -> Vec<OsString> {
        let Tools { support, installation, language, dialect, purpose, .. } = self.tools;
        let mut words = if purpose == Purpose::Diagnosis && !language.debug_build.is_empty() {
            language.debug_build.clone()
        } else {
            language.build.clone()
        };
        words.extend_from_slice(dialect.map_or(&language.default_flags, |dialect| &dialect.flags));

        let output = match product {
            Product::Program => &self.folder.program,
            Product::Object(path) => path,
        };
        let values = [
            ("{source}", self.folder.entry().copy.as_os_str()),
            ("{program}", output.as_os_str()),
            ("{folder}", self.folder.path().as_os_str()),
            ("{class}", self.folder.main_class.as_ref()),
            ("{support}", support.path().as_os_str()),
        ];
        let mut command = Vec::new();
        for word in installation.command(&words) {
            if word == "{source}" {
                command.extend_from_slice(inputs);
            } else {
                command.push(fill(&word, &values));
            }
        }
        if let Product::Object(_) = product {
            command.push("-c".into());
        }
        // An author's headers serve only `#include "..."`, and the class's never hide the system's.
        if self.folder.entry().source.family() == Family::C {
            for folder in self.folder.include_folders() {
                command.extend(["-iquote".into(), folder.into()]);
            }
            command.extend(["-idirafter".into(), self.folder.shared_headers().into()]);
        }
        command
    }

    /// Runs one tool, confined to the build folder. If it succeeds, returns what it printed.
    pub fn run(&self, command: Vec<OsString>) -> Result<Build<String>> {
        let Tools { executor, support, installation, precompiled, .. } = self.tools;
        let mut job = Job::new(command, COMPILER_LIMITS);
        job.folder = Some(self.folder.path().into());
        job.merge_stderr = true;
        // A compiler is large and has several processes, so each look at it is costly.
        job.sample_every = Duration::from_millis(50);
        job.environment = environment();

        let mut readable = vec![support.path(), self.cache_folder];
        if let Some(precompiled) = precompiled {
            job.environment.push(("CPLUS_INCLUDE_PATH".to_owned(), precompiled.into()));
            readable.push(precompiled);
        }
        job.confinement = executor.confinement(&installation.readable, &readable);
        if let Some(confinement) = &mut job.confinement {
            confinement.processes = Processes::Allowed;
        }

        let mut spent = self.time_spent.lock().unwrap_or_else(PoisonError::into_inner);
        if *spent > MAX_BUILD_TIME {
            let message =
                format!("the builds of this author's code took more than {MAX_BUILD_TIME:?}");
            return Ok(Build::Refused(Refusal::over_limit(message)));
        }
        let finished = executor.run(&job)?;
        *spent += finished.run.cpu + finished.run.asleep;
        let printed = String::from_utf8_lossy(&read_start(&finished.output)?).trim_end().to_owned();
        let ending = finished.run.ending;
        let stopped = format!("the compiler was stopped: {}\n{printed}", ending.describe(&job));
        Ok(if ending == Ending::Exited(0) {
            Build::Built(printed + &later_missing_return(&finished.output)?)
        } else if ending.broke_a_limit() {
            Build::Refused(Refusal::over_limit(stopped))
        } else {
            check_for_shortage(&self.folder.restore_names(&printed), &self.folder.shortage_signs)?;
            Build::Refused(Refusal::new(if printed.is_empty() { stopped } else { printed }))
        })
    }
}

/// This warning decides who is reviewed, so it is looked for in the rest of a long output too.
fn later_missing_return(rest: &File) -> io::Result<String> {
    for line in BufReader::new(rest).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if !c::missing_returns(&line).is_empty() {
            return Ok(format!("\n{line}"));
        }
    }
    Ok(String::new())
}
