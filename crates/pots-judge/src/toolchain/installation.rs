//! Finds where a language's programs are installed, so that a confined job can be given just that.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pots_files::display_path;

use super::family::{c, locating_arguments};
use super::languages::Language;
use crate::files::{check_for_shortage, file_name_of, find_program, read_start, shorten};
use pots_exec::{Ending, Executor, Job, Limits, MIB};

/// What a compiler may use.
pub(super) const COMPILER_LIMITS: Limits = Limits {
    time: std::time::Duration::from_secs(30),
    memory: 2048 * MIB,
    output: 256 * MIB,
    stack: 64 * MIB,
};

/// The entries of an installation that a job may read. Others, such as `share` in `~/.local`, may
/// hold the user's own data.
const READABLE_ENTRIES: [&str; 9] =
    ["bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"];

pub(super) struct Installation {
    /// The real path of each program that the language's commands start with.
    programs: HashMap<String, PathBuf>,
    pub readable: Vec<PathBuf>,
}

impl Installation {
    pub fn find(executor: &Executor, language: &Language) -> Result<Self> {
        let mut found = Self { programs: HashMap::new(), readable: language.readable.clone() };
        for name in
            [&language.build, &language.run].into_iter().filter_map(|words| program_of(words))
        {
            found
                .add(executor, name)
                .with_context(|| format!("cannot start `{}`", display_path(name)))?;
        }
        // Most builds need neither of these, so one that is missing matters only when it is started.
        for name in program_of(&language.debug_build).into_iter().chain([c::ARCHIVER]) {
            let _ = found.add(executor, name);
        }
        Ok(found)
    }

    /// A command from the table, starting with its program's real path.
    pub fn command(&self, words: &[String]) -> Vec<OsString> {
        let mut command: Vec<OsString> = words.iter().map(Into::into).collect();
        if let Some(program) = words.first().and_then(|name| self.programs.get(name)) {
            command[0] = program.into();
        }
        command
    }

    /// Finds a program, and makes its installation readable.
    fn add(&mut self, executor: &Executor, name: &str) -> Result<()> {
        if self.programs.contains_key(name) {
            return Ok(());
        }
        let mut program =
            find_program(name.as_ref()).context("it is not installed, or not on PATH")?;
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let mut prefixes = Vec::new();
        // rustup and pyenv put stand-ins on the path, which need the home folder to work.
        if let Some(arguments) = locating_arguments(file_name) {
            prefixes = ask_for_paths(executor, &program, arguments)?;
            let first = prefixes.first().context("it does not say where it is installed")?;
            program =
                if first.is_dir() { first.join("bin").join(file_name) } else { first.clone() };
        }
        // A virtual environment's program is a link, and both ends have files that it needs.
        for path in [program.clone(), program.canonicalize()?] {
            if let Some(folder) = path.parent()
                && folder.ends_with("bin")
            {
                prefixes.extend(folder.parent().map(Path::to_owned));
            }
            self.readable.push(path);
        }
        for prefix in prefixes {
            if env::home_dir().is_some_and(|home| home.starts_with(&prefix)) {
                continue;
            }
            for entry in fs::read_dir(prefix).into_iter().flatten().flatten() {
                let name = file_name_of(&entry.path());
                if READABLE_ENTRIES.contains(&&*name) || name.contains("-linux-") {
                    self.readable.push(entry.path());
                }
            }
        }
        self.programs.insert(name.to_owned(), program);
        Ok(())
    }
}

/// The program that a command starts, unless it is one that the build makes.
fn program_of(words: &[String]) -> Option<&str> {
    words.first().map(String::as_str).filter(|name| !name.contains('{'))
}

/// Runs a program unconfined, and reads the paths that it prints. It runs in an empty folder,
/// where no student's settings file can choose what a version manager starts.
fn ask_for_paths(executor: &Executor, program: &Path, arguments: &[&str]) -> Result<Vec<PathBuf>> {
    let folder = executor.temporary_folder()?;
    let command = [program.into()].into_iter().chain(arguments.iter().map(Into::into)).collect();
    let finished = executor
        .run(&Job { folder: Some(folder.path().into()), ..Job::new(command, COMPILER_LIMITS) })?;
    check_for_shortage(&String::from_utf8_lossy(&finished.run.stderr), &[])?;
    ensure!(
        finished.run.ending == Ending::Exited(0),
        "it does not work: {}",
        shorten(finished.run.stderr.trim_ascii(), 1)
    );
    let printed = read_start(finished.output)?;
    let paths =
        printed.split(|&byte| byte == b'\n').map(|line| PathBuf::from(OsStr::from_bytes(line)));
    Ok(paths.filter(|path| path.is_absolute()).collect())
}
