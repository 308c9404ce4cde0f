//! What is judged: a program, or the reason why there is none.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use anyhow::Result;
use pots_exec::{Limits, show_size};

use super::attempt::build_program;
use super::build::{Builder, Toolchain};
use super::build_folder::BuildFolder;
use super::compiler::{Build, Compiler, Refusal, Remarks};
use super::languages::Dialect;
use super::program::Program;
use super::project::Project;
use super::source::{MAX_SOURCE_BYTES, Source};

/// A command, or a source file after its build.
pub struct Submission<'a> {
    /// What to run.
    pub program: Result<Program, BuildError>,
    /// How it was built, if it was.
    pub(crate) recipe: Option<Recipe<'a>>,
}

/// Why there is no program to run. The text is escaped.
pub enum BuildError {
    /// The source does not compile.
    Source(String),
    /// The source or its compiler broke a limit.
    OverLimit(String),
    /// The compiler is missing or broken, or a file cannot be read.
    Toolchain(String),
}

/// All that one build depends on, so that it can be repeated.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub(super) builder: &'a Builder<'a>,
    pub(super) project: &'a Project,
    pub(super) entry: &'a Source,
    pub(super) toolchain: &'a Toolchain<'a>,
    /// `None` is the compiler's default.
    pub(super) dialect: Option<&'a Dialect>,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Judging,
    /// With the checks and warnings that show where a program goes wrong.
    Diagnosis,
    /// The "program" is a precompiled header.
    Precompiling,
}

impl From<Program> for Submission<'_> {
    fn from(program: Program) -> Self {
        Self { program: Ok(program), recipe: None }
    }
}

impl Recipe<'_> {
    /// `None` if the compiler lacks the checks.
    pub(crate) fn build_for_diagnosis(self) -> Option<Program> {
        match (Self { purpose: Purpose::Diagnosis, ..self }).build() {
            Ok(Build::Built(program)) => Some(program),
            Ok(Build::Refused(_)) | Err(_) => None,
        }
    }

    /// Fails if the toolchain cannot run even a trivial program under these limits.
    pub(crate) fn check_toolchain(self, limits: Limits) -> Result<()> {
        self.builder.run_probe(self.toolchain, limits)
    }

    /// Whether the build for diagnosis has checks which can catch a mistake that does not crash.
    pub(crate) fn has_debug_build(self) -> bool {
        !self.toolchain.language.debug_build.is_empty()
    }

    pub(super) fn build(self) -> Result<Build<Program>> {
        let installation = self.toolchain.installation(self.builder.executor)?;
        let Some(text) = self.entry.read()? else {
            let limit = show_size(MAX_SOURCE_BYTES);
            let message = format!("the source is too large: the limit is {limit}");
            return Ok(Build::Refused(Refusal::over_limit(message)));
        };
        let folder = BuildFolder::new(self.builder.executor, self.project, self.entry, &text)?;

        let mut remarks = Remarks::default();
        if !self.toolchain.language.build.is_empty() {
            let precompiled = self.builder.precompiled_for(self);
            let compiler = Compiler { recipe: self, installation, folder: &folder, precompiled };
            match build_program(&compiler)? {
                Build::Built(built) => remarks = built,
                Build::Refused(mut refusal) => {
                    for message in refusal.dropped.iter_mut().chain([&mut refusal.message]) {
                        *message = folder.restore_names(message);
                    }
                    return Ok(Build::Refused(refusal));
                }
            }
        }
        // A confined linker cannot make its own output executable.
        if folder.program.symlink_metadata().is_ok_and(|found| found.is_file()) {
            fs::set_permissions(&folder.program, Permissions::from_mode(0o700))?;
        }
        Ok(Build::Built(Program::built(self, installation, folder, remarks)))
    }
}
