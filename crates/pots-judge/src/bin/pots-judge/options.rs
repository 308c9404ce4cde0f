//! The arguments that several commands share.

use std::env;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use pots_core::Format;
use pots_exec::{Executor, SEARCH_PATH, Sandbox};
use pots_files::display_path;
use pots_files::output::OutputFile;
use pots_judge::judge::{Checker, Protocol};
use pots_judge::report::terminal;
use pots_judge::suite::{Compare, Selection, Settings, Suite, discover, private_paths};
use pots_judge::toolchain::Languages;

use crate::console::Console;

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub settings: Settings,
    /// How many runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Add or replace languages from this TOML file
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// Take only files of this name as programs; with no extension, it stands for any
    #[arg(long, value_name = "NAME")]
    pub main: Option<PathBuf>,
    /// Let confined compilers and solutions read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    readable: Vec<PathBuf>,
    /// Build and run source files unconfined, with your own rights
    #[arg(long, overrides_with = "no_sandbox")]
    no_sandbox: bool,
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

impl Common {
    pub fn languages(&self) -> Result<Languages> {
        Languages::load(self.languages.as_deref())
    }

    /// What confines the sources that a command builds, unless the user has turned it off. They
    /// cannot see the `suites`, or read the `private` paths.
    pub fn sandbox(&self, suites: &[Suite], private: &[&Path]) -> Result<Option<Sandbox>> {
        if self.no_sandbox {
            return Ok(None);
        }
        let mut sandbox = Sandbox::new().map_err(|cause| {
            anyhow!(
                "cannot confine solutions on this system, because {cause}; \
                 to run code that you trust with your own rights, pass --no-sandbox"
            )
        })?;
        for path in private_paths(suites) {
            sandbox.cover(path);
        }
        for path in private.iter().copied().chain(self.json.as_deref()) {
            sandbox.hide(path);
        }
        for program in own_programs()? {
            sandbox.hide(&program);
        }
        for path in &self.readable {
            let real = path
                .canonicalize()
                .with_context(|| format!("--readable {}", display_path(path)))?;
            sandbox.allow(&real);
        }
        Ok(Some(sandbox))
    }

    pub fn start_executor(&self, sandbox: Option<Sandbox>) -> Result<Executor> {
        Executor::new(self.jobs.and_then(NonZero::new), sandbox)
    }
}

/// Every copy of `pots` and `pots-judge` that is easy to find, since each can solve the problems.
fn own_programs() -> Result<Vec<PathBuf>> {
    let this = env::current_exe().context("cannot find the pots-judge program")?;
    let mut programs = vec![this.with_file_name("pots"), this];
    for search_path in env::var_os("PATH").into_iter().chain([SEARCH_PATH.into()]) {
        for folder in env::split_paths(&search_path) {
            programs.extend([folder.join("pots"), folder.join("pots-judge")]);
        }
    }
    Ok(programs)
}

#[derive(clap::Args)]
pub struct CheckerArgs {
    /// Judge each output by running this program
    #[arg(long, value_name = "PROGRAM", conflicts_with = "compare")]
    pub checker: Option<PathBuf>,
    /// How the checker is called
    #[arg(long, value_name = "PROTOCOL", default_value = "testlib", requires = "checker")]
    checker_protocol: Protocol,
}

impl CheckerArgs {
    pub fn checker(&self) -> Result<Option<Checker>> {
        self.checker.as_deref().map(|name| Checker::new(name, self.checker_protocol)).transpose()
    }

    /// The other flags' settings, with the comparison that this one asks for.
    pub fn apply_to(&self, flags: Settings) -> Settings {
        Settings {
            compare: self.checker.as_ref().map(|_| Compare::Checker).or(flags.compare),
            ..flags
        }
    }

    /// The suites under `paths`, with the settings that the flags override.
    pub fn discover(
        &self,
        paths: &[PathBuf],
        flags: Settings,
        selection: &Selection,
        console: &mut Console,
    ) -> Result<Vec<Suite>> {
        discover(paths, self.apply_to(flags), selection, |unused| {
            console.print(&terminal::unused(unused))
        })
    }
}

/// What a report does about a file that is in its place.
pub enum Existing {
    /// It replaces one whose contents are an earlier report of its kind.
    ReplacedIf(fn(&[u8]) -> bool),
    /// People edit this kind of report, so it replaces none.
    Kept(&'static str),
}

/// Checks before the work that each report that was asked for can be written.
pub fn claim_reports<const N: usize>(
    wanted: [(&Option<PathBuf>, Existing); N],
) -> Result<[Option<OutputFile>; N]> {
    let mut claimed = [const { None }; N];
    for (index, (path, existing)) in wanted.into_iter().enumerate() {
        let Some(path) = path else { continue };
        let file = match existing {
            Existing::ReplacedIf(is_ours) => OutputFile::claim(path, is_ours)?,
            Existing::Kept(kind) => OutputFile::claim_new(path, kind)?,
        };
        ensure!(
            !claimed.iter().flatten().any(|other| file.is_same_file(other)),
            "two reports cannot share a file"
        );
        claimed[index] = Some(file);
    }
    Ok(claimed)
}

/// Writes a report, if it was asked for.
pub fn write_report(
    file: Option<OutputFile>,
    render: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<()> {
    file.map_or(Ok(()), |file| file.write(&render()?))
}

/// The paths that were given, of some optional ones.
pub fn paths<const N: usize>(options: [&Option<PathBuf>; N]) -> Vec<&Path> {
    options.into_iter().flatten().map(PathBuf::as_path).collect()
}

pub fn require_format(format: Option<Format>) -> Result<Format> {
    format.with_context(|| format!("no format: pass --format. {}", Format::choices()))
}
