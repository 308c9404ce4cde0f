//! Compiles a source file in a scratch folder, and tells its faults from the toolchain's.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pots_core::text::decode;

use super::java;
use super::language::{JAVA_COMMAND, Language, NOT_SOURCE, Runtime, languages_of};
use super::program::{BuildError, Program};
use crate::exec::{Ending, Executor, Job, Limits, MIB};
use crate::files::{display_path, escape_lines, folder_of, open};

const MOST_SOURCE: u64 = 16 * MIB;
const MESSAGE_LINES: usize = 15;
const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(15),
    memory: 2048 * MIB,
    output: 256 * MIB,
    stack: 64 * MIB,
};

/// What a compiler had to say against a source.
struct Refusal {
    message: String,
    broke_a_limit: bool,
}

/// The inner error is a `CE`, and the outer one the judge's trouble.
pub(crate) fn build(executor: &Executor, path: &Path) -> Result<Result<Program, BuildError>> {
    let compile_error = |message| Ok(Err(BuildError::Source(message)));
    let mut source = Vec::new();
    if io::copy(&mut decode(open(path)?).take(MOST_SOURCE), &mut source)? == MOST_SOURCE {
        return compile_error("the source is too large: the limit is 16 MiB".to_owned());
    }
    let origin = path::absolute(folder_of(path))?;
    let first = languages_of(path)
        .next()
        .with_context(|| format!("{}: {NOT_SOURCE}", display_path(path)))?;
    let mut first_message = None;
    let dialects_of = |language: &'static Language| {
        language.dialects.iter().map(move |dialect| (language, dialect))
    };
    'attempts: for (language, dialect) in languages_of(path).flat_map(dialects_of) {
        // Static linking can fail by itself, for want of libraries or for a very large array.
        for flag in language.static_flag.map(Some).into_iter().chain([None]) {
            match compile(
                executor,
                language,
                &[dialect, flag.as_slice()].concat(),
                &source,
                &origin,
            )? {
                Ok(launch) => return Ok(Ok(launch)),
                Err(Refusal { message, broke_a_limit: true }) => {
                    first_message.get_or_insert(message);
                    break 'attempts;
                }
                Err(refusal) if flag.is_none() => _ = first_message.get_or_insert(refusal.message),
                Err(_) => {}
            }
        }
    }
    if let Err(broken) =
        compile(executor, first, first.dialects[0], first.known_good.as_bytes(), &origin)?
    {
        bail!("`{}` does not work: {}", first.build[0], broken.message);
    }
    compile_error(first_message.unwrap_or_default())
}

fn compile(
    executor: &Executor,
    language: &Language,
    flags: &[&str],
    source: &[u8],
    origin: &Path,
) -> Result<Result<Program, Refusal>> {
    let folder = tempfile::tempdir_in(&executor.scratch)?.keep();
    // Python and Java refuse a comment in an undeclared legacy encoding; C and C++ pass over it.
    let text = String::from_utf8_lossy(source);
    let java = (language.runtime == Runtime::Jvm).then(|| java::names(&text));
    let declares_encoding = text.lines().take(2).any(|line| line.contains("coding"));
    let needs_utf8 = java.is_some() || (language.runtime == Runtime::Python && !declares_encoding);
    let file_name = java.as_ref().map_or(language.file_name, |names| &names.file);
    fs::write(folder.join(file_name), if needs_utf8 { text.as_bytes() } else { source })
        .context("cannot copy the source to the scratch folder")?;

    let fill = |word| match word {
        "{source}" => OsStr::new(file_name),
        "{origin}" => origin.as_os_str(),
        _ => OsStr::new(word),
    };
    let command = language.build.iter().chain(flags).copied().map(fill).map(OsString::from);
    let job = executor.job(command.collect(), COMPILER_LIMITS);
    let job = Job { folder: Some(folder.clone().into()), merge_stderr: true, ..job };
    let (failure, printed) = executor.run(&job, |run, output| {
        let mut printed = Vec::new();
        output.take(8 * 1024).read_to_end(&mut printed)?;
        Ok((run.failure(&job).map(|cause| (run.ending, cause)), printed))
    })?;

    if let Some((ending, cause)) = failure {
        let broke_a_limit = !matches!(ending, Ending::Exited(_) | Ending::Signalled(_));
        let mut lines = escape_lines(printed.trim_ascii());
        if broke_a_limit || lines.is_empty() {
            lines.insert(0, format!("the compiler was stopped: {cause}"));
        }
        lines.truncate(MESSAGE_LINES);
        return Ok(Err(Refusal { message: lines.join("\n"), broke_a_limit }));
    }
    let words = if let Some(names) = &java {
        JAVA_COMMAND.iter().chain([&&*names.main_class]).map(OsString::from).collect()
    } else if language.runtime == Runtime::Python {
        let printed = String::from_utf8_lossy(&printed);
        vec![printed.lines().last().unwrap_or(language.build[0]).into(), file_name.into()]
    } else {
        vec![folder.join("main").into()]
    };
    Ok(Ok(Program { words, folder: Some(folder), is_jvm: java.is_some() }))
}

/// The argument with which a judge starts its helper to solve a format, named next.
pub const SOLVER_COMMAND: &str = "solver";

/// What is to be judged.
#[derive(Clone, Debug)]
pub enum Solution {
    /// Our own solver.
    BuiltIn,
    /// A program and its arguments, in which `{format}` stands for the suite's format.
    Command(Vec<OsString>),
    /// A C, C++, Rust, Python or Java file.
    Source(PathBuf),
}

/// Builds the solution if it needs it. The result lasts as long as `executor`.
pub fn prepare(executor: &Executor, solution: &Solution) -> Result<Program, BuildError> {
    let command = |words| Ok(Program { words, folder: None, is_jvm: false });
    match solution {
        Solution::BuiltIn => {
            command(vec![executor.helper.clone().into(), SOLVER_COMMAND.into(), "{format}".into()])
        }
        Solution::Command(words) => command(words.clone()),
        Solution::Source(path) => {
            build(executor, path).map_err(|error| BuildError::Toolchain(format!("{error:#}")))?
        }
    }
}
