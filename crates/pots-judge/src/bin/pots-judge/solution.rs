//! The one solution that `run` and `stress` judge.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pots_exec::Executor;
use pots_files::folder_of;
use pots_judge::programs::{OwnCode, SmallTest};
use pots_judge::report::terminal;
use pots_judge::suite::Suite;
use pots_judge::toolchain::{Builder, Languages, Program, Submission, Toolchains};

use crate::console::Console;
use crate::options::Common;

#[derive(clap::Args)]
pub struct SolutionArgs {
    /// Build and judge this C, C++, Rust, Python or Java file, or the program in this folder
    #[arg(long, value_name = "PATH", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Judge this command, with no shell; {format} stands for the format [default: our solver]
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub enum Solution<'a> {
    BuiltIn,
    Command(Vec<OsString>),
    Code(Box<OwnCode>, Toolchains<'a>),
}

impl SolutionArgs {
    /// Only a source is confined. Its folder is private too, since it may hold other people's work.
    pub fn start_executor(
        &self,
        common: &Common,
        suites: &[Suite],
        private: &[&Path],
    ) -> Result<Executor> {
        let Some(source) = &self.source else { return common.start_executor(None) };
        let real = source.canonicalize().unwrap_or(source.clone());
        let folder = if real.is_dir() { &real } else { folder_of(&real) };
        common.start_executor(common.sandbox(suites, &[private, &[folder]].concat())?)
    }

    /// `skipped` paths, such as a checker, are no part of a folder's code.
    pub fn read<'a>(
        &self,
        executor: &'a Executor,
        languages: &'a Languages,
        main: Option<&Path>,
        skipped: &[&Path],
    ) -> Result<Solution<'a>> {
        let is_folder = self.source.as_deref().is_some_and(Path::is_dir);
        ensure!(
            main.is_none() || is_folder,
            "--main chooses among the programs in a --source folder"
        );
        Ok(match &self.source {
            Some(path) => Solution::Code(
                Box::new(OwnCode::read(executor, languages, path, main, skipped)?),
                Toolchains::new(executor, languages)?,
            ),
            None if self.command.is_empty() => Solution::BuiltIn,
            None => Solution::Command(self.command.clone()),
        })
    }
}

impl Solution<'_> {
    /// The scripts in a folder are tried on `small_test`, to find the one that is the program.
    pub fn build<'t>(
        &self,
        executor: &Executor,
        small_test: impl FnOnce() -> SmallTest<'t>,
        console: &mut Console,
    ) -> Result<(Submission, Option<Builder<'_>>)> {
        let (submission, builder) = match self {
            Self::BuiltIn => {
                // So that a pass is never mistaken for a pass of the user's own solution.
                console.print(
                    "Judging the built-in solver; name yours with --source or after `--`.\n",
                );
                (Program::built_in(executor).into(), None)
            }
            Self::Command(command) => (Program::command(command.clone()).into(), None),
            Self::Code(code, toolchains) => {
                let program = code.build(toolchains, small_test)?;
                console.print(&terminal::choice(&program));
                (program.submission, Some(program.builder))
            }
        };
        console.print(&terminal::build(&submission));
        Ok((submission, builder))
    }
}
