//! Builds a program, trying dialects in turn, and tells its faults from the toolchain's.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use pots_files::display_path;
use tempfile::TempDir;

use super::attempt::{Attempt, Refusal};
use super::family::c;
use super::helpers::Helpers;
use super::installation::Installation;
use super::languages::Languages;
use super::program::Program;
use super::source::{Project, Source};
use super::submission::{BuildError, Submission};
use crate::files;
use pots_exec::Executor;

const MESSAGE_LINES: usize = 15;

/// Bounds what a project with very many files can cost, in each dialect.
const MAX_ATTEMPTS: usize = 16;

/// What GNU's and LLVM's compilers and rustc say when it is the linker that failed.
const LINK_FAILURES: [&str; 3] = ["ld returned", "linker command failed", "linking with"];

/// Builds programs, and remembers what it has learnt about each toolchain.
pub struct Builder<'a> {
    executor: &'a Executor,
    languages: &'a Languages,
    /// One for each language, in the same order.
    toolchains: Vec<Toolchain>,
    precompiles: bool,
}

/// Each of these is worked out at most once, when it is first needed.
#[derive(Default)]
struct Toolchain {
    installation: OnceLock<Result<Installation, String>>,
    probe: OnceLock<Result<(), String>>,
    precompiled: OnceLock<Option<TempDir>>,
}

impl<'a> Builder<'a> {
    /// Starts no compiler yet.
    pub fn new(executor: &'a Executor, languages: &'a Languages) -> Self {
        let toolchains = languages.0.iter().map(|_| Toolchain::default()).collect();
        Self { executor, languages, toolchains, precompiles: false }
    }

    /// Compiles the C++ standard library once for all the sources that open by including it. That
    /// takes about as long as three builds, and leaves each with a third of its work.
    pub(crate) fn precompiling(self, precompiles: bool) -> Self {
        Self { precompiles, ..self }
    }

    /// Builds a program in the first dialect that takes it.
    pub fn build<'b>(&'b self, project: Project<'b>) -> Submission<'b> {
        let error = match self.find_attempt(project) {
            Ok(Ok((attempt, program))) => {
                return Submission { program: Ok(program), attempt: Some(attempt) };
            }
            Ok(Err(message)) => BuildError::Source(shorten(&message)),
            Err(error) => BuildError::Toolchain(format!("{error:#}")),
        };
        Submission { program: Err(error), attempt: None }
    }

    /// The inner error is the compiler's message about its default dialect.
    fn find_attempt<'b>(
        &'b self,
        project: Project<'b>,
    ) -> Result<Result<(Attempt<'b>, Program), String>> {
        let entry = project.entry;
        let text = entry.read()?.unwrap_or_default();
        let first_line =
            String::from_utf8_lossy(text.split(|&byte| byte == b'\n').next().unwrap_or_default());
        let own = self.languages.index_for(&entry.name, &first_line);
        let own = own.with_context(|| {
            format!("{}: {}", display_path(&entry.path), Languages::why_unknown())
        })?;

        let refusal = match self.try_language(own, project)? {
            Ok(built) => return Ok(Ok(built)),
            Err(refusal) => refusal,
        };
        self.probe(own)?;
        // A C program is not in doubt just because there is no C++ compiler to try as well.
        if let Some(fallback) = self.languages.fallback_of(own).filter(|_| !refusal.broke_a_limit)
            && let Ok(Ok((attempt, mut program))) = self.try_language(fallback, project)
        {
            program.build.iter_mut().for_each(|build| build.needed_leniency = true);
            return Ok(Ok((attempt, program)));
        }
        Ok(Err(refusal.message))
    }

    /// Tries the compiler's default and then each dialect. A refusal is that of the default.
    fn try_language<'b>(
        &'b self,
        index: usize,
        project: Project<'b>,
    ) -> Result<Result<(Attempt<'b>, Program), Refusal>> {
        let language = &self.languages.0[index];
        let plain = Attempt::new(project, language, self.installation(index)?);
        let precompiled = project
            .entry
            .outline()
            .opens_with_whole_library
            .then(|| self.precompiled(index))
            .flatten();
        let mut refusals = Vec::new();
        for helpers in Helpers::java_neighbours(project).into_iter().chain([Helpers::none(project)])
        {
            let mut attempt = Attempt { precompiled, helpers, ..plain.clone() };
            match self.try_dialect(&mut attempt)? {
                Ok(program) => return Ok(Ok((attempt, program))),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let refusal = refusals.swap_remove(0);

        let in_dialect = |dialect| {
            let mut attempt = Attempt { dialect: Some(dialect), ..plain.clone() };
            anyhow::Ok(self.try_dialect(&mut attempt)?.map(|program| (attempt, program)))
        };
        let first_error = refusal
            .message
            .lines()
            .find(|line| line.contains("error: ") || line.starts_with("error["));
        for dialects in language.dialects.iter().filter(|_| !refusal.broke_a_limit) {
            let Some((last, preferred)) = dialects.split_last() else { continue };
            // The last goes first. If the same error is still there, the others would not cure it
            // either, and a true error is spared their builds.
            let last_result = in_dialect(last)?;
            if let Err(Refusal { message, broke_a_limit }) = &last_result
                && (*broke_a_limit || first_error.is_some_and(|error| message.contains(error)))
            {
                continue;
            }
            for dialect in preferred {
                if let Ok(built) = in_dialect(dialect)? {
                    return Ok(Ok(built));
                }
            }
            if last_result.is_ok() {
                return Ok(last_result);
            }
        }
        Ok(Err(refusal))
    }

    /// Tries one dialect, adding headers and the author's other files as the errors ask for them.
    fn try_dialect(&self, attempt: &mut Attempt) -> Result<Result<Program, Refusal>> {
        // The first refusal that nothing more could be added for. It shows the real error.
        let mut real_error = None;
        for attempts_left in (0..MAX_ATTEMPTS).rev() {
            let refusal = match self.link_statically_if_possible(attempt)? {
                Ok(program) => return Ok(Ok(program)),
                Err(refusal) => refusal,
            };
            let may_retry = !refusal.broke_a_limit && attempts_left > 0;
            let missing = c::missing_headers(&refusal.message)
                .filter(|header| attempt.language.add_headers && !attempt.headers.contains(header));
            let missing: Vec<_> = missing.collect();
            attempt.headers.extend(&missing);
            if may_retry && (!missing.is_empty() || attempt.helpers.add_missing(&refusal.message)) {
                continue;
            }
            let has_replacement = may_retry && attempt.helpers.replace_one(&refusal.message);
            real_error.get_or_insert(refusal);
            if !has_replacement {
                break;
            }
        }
        real_error.map(Err).context("no build was tried")
    }

    /// Static linking can fail by itself, for want of libraries or for a very large array.
    fn link_statically_if_possible(
        &self,
        attempt: &mut Attempt,
    ) -> Result<Result<Program, Refusal>> {
        attempt.is_static = attempt.language.static_flag.is_some();
        match attempt.run(self.executor)? {
            Err(Refusal { message, broke_a_limit: false })
                if attempt.is_static
                    && LINK_FAILURES.iter().any(|sign| message.contains(sign))
                    && c::missing_names(&message).is_empty() =>
            {
                attempt.is_static = false;
                attempt.run(self.executor)
            }
            result => Ok(result),
        }
    }

    fn installation(&self, index: usize) -> Result<&Installation> {
        let find = || {
            Installation::find(self.executor, &self.languages.0[index])
                .map_err(|error| format!("{error:#}"))
        };
        self.toolchains[index]
            .installation
            .get_or_init(find)
            .as_ref()
            .map_err(|error| anyhow!("{error}"))
    }

    /// Fails if the language's compiler cannot build even a trivial program.
    fn probe(&self, index: usize) -> Result<()> {
        let language = &self.languages.0[index];
        let (Some(text), Some(compiler)) = (&language.probe, language.build.first()) else {
            return Ok(());
        };
        let probe = || {
            if let Err(refusal) = self.build_text(index, &language.extensions[0], text)? {
                bail!("`{}` does not work: {}", display_path(compiler), shorten(&refusal.message));
            }
            Ok(())
        };
        let result = self.toolchains[index]
            .probe
            .get_or_init(|| probe().map_err(|error| format!("{error:#}")));
        result.clone().map_err(anyhow::Error::msg)
    }

    /// A folder with the precompiled standard library. If that cannot be made, builds are only slower.
    fn precompiled(&self, index: usize) -> Option<&Path> {
        let precompile = || -> Result<TempDir> {
            let text = format!("#include_next <{}>\n", c::WHOLE_LIBRARY);
            let program =
                self.build_text(index, "h", &text)?.ok().context("it does not compile")?;
            let folder = self.executor.temporary_folder()?;
            let header = folder.path().join(c::WHOLE_LIBRARY);
            fs::create_dir_all(header.parent().context("the header is in a folder")?)?;
            fs::rename(&program.command[0], header.with_extension("h.gch"))?;
            // The compiler reads this if the library is included a second time.
            fs::write(header, text)?;
            Ok(folder)
        };
        let precompiled = self
            .precompiles
            .then(|| self.toolchains[index].precompiled.get_or_init(|| precompile().ok()));
        precompiled?.as_ref().map(TempDir::path)
    }

    /// Builds a source of our own with a language's default settings.
    fn build_text(
        &self,
        index: usize,
        extension: &str,
        text: &str,
    ) -> Result<Result<Program, Refusal>> {
        let folder = self.executor.temporary_folder()?;
        let entry = Source::alone(&folder.path().join(format!("main.{extension}")));
        fs::write(&entry.path, text)?;
        let project = Project { entry: &entry, others: &[] };
        Attempt::new(project, &self.languages.0[index], self.installation(index)?)
            .run(self.executor)
    }
}

fn shorten(message: &str) -> String {
    files::shorten(message.trim().as_bytes(), MESSAGE_LINES)
}
