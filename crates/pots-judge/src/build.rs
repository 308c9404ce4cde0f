//! Compiles a source file in a scratch folder, and tells its faults from the toolchain's.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use pots_core::text::decode;

use crate::excerpt::escape_lines;
use crate::judge::{Judge, explain, open};
use crate::language::{Language, NOT_SOURCE, Runtime, languages_of};
use crate::process::Job;
use crate::settings::{Limits, MIB};
use crate::solution::Launch;
use crate::suite::folder_of;
use crate::verdict::{Outcome, Verdict};
use crate::{java, shown};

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
pub(crate) fn build(judge: &Judge, path: &Path) -> Result<Result<Launch, Outcome>> {
    let compile_error = |message| Ok(Err(Outcome::unrun(Verdict::CompileError, message)));
    let mut source = Vec::new();
    if io::copy(&mut decode(open(path)?).take(MOST_SOURCE), &mut source)? == MOST_SOURCE {
        return compile_error("the source is too large: the limit is 16 MiB".to_owned());
    }
    let origin = path::absolute(folder_of(path))?;
    let (mut refusal, mut trouble) = (None::<Refusal>, anyhow!("{}: {NOT_SOURCE}", shown(path)));
    for language in languages_of(path) {
        for flag in language.static_flag.map(Some).into_iter().chain([None]) {
            let compile = |source| compile(judge, language, flag, source, &origin);
            let refused = match compile(&source)? {
                Ok(launch) => return Ok(Ok(launch)),
                Err(refused) => refused,
            };
            match compile(language.known_good.as_bytes())? {
                Ok(_) if refused.broke_a_limit => return compile_error(refused.message),
                Ok(_) => {
                    refusal.get_or_insert(refused);
                    break;
                }
                Err(broken) => {
                    trouble = anyhow!("`{}` does not work: {}", language.build[0], broken.message);
                }
            }
        }
    }
    compile_error(refusal.ok_or(trouble)?.message)
}

fn compile(
    judge: &Judge,
    language: &Language,
    flag: Option<&str>,
    source: &[u8],
    origin: &Path,
) -> Result<Result<Launch, Refusal>> {
    let folder = tempfile::tempdir_in(&judge.runner.scratch)?.keep();
    // `javac` refuses a comment in a legacy encoding, which the other compilers pass over.
    let text = (language.runtime == Runtime::Jvm).then(|| String::from_utf8_lossy(source));
    let java = text.as_deref().map(java::names);
    let file_name = java.as_ref().map_or(language.file_name, |names| &names.file);
    fs::write(folder.join(file_name), text.as_deref().map_or(source, str::as_bytes))
        .context("cannot copy the source to the scratch folder")?;

    let fill = |word| match word {
        "{source}" => OsStr::new(file_name),
        "{origin}" => origin.as_os_str(),
        _ => OsStr::new(word),
    };
    let command = language.build.iter().copied().chain(flag).map(fill).map(OsString::from);
    let job = judge.job(command.collect(), COMPILER_LIMITS);
    let job = Job { folder: Some(folder.clone().into()), merge_stderr: true, ..job };
    let (failure, printed) = judge.runner.run(&job, |run, output| {
        let mut printed = Vec::new();
        output.take(8 * 1024).read_to_end(&mut printed)?;
        Ok((explain(&run, &job), printed))
    })?;

    if let Some((verdict, cause)) = failure {
        let broke_a_limit = verdict != Verdict::RuntimeError;
        let mut lines = escape_lines(printed.trim_ascii());
        if broke_a_limit || lines.is_empty() {
            lines.insert(0, format!("the compiler was stopped: {cause}"));
        }
        lines.truncate(MESSAGE_LINES);
        return Ok(Err(Refusal { message: lines.join("\n"), broke_a_limit }));
    }
    let words = if let Some(names) = &java {
        let flags =
            ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-cp", "."];
        flags.into_iter().chain([&*names.main_class]).map(OsString::from).collect()
    } else if language.runtime == Runtime::Python {
        let printed = String::from_utf8_lossy(&printed);
        vec![printed.lines().last().unwrap_or(language.build[0]).into(), file_name.into()]
    } else {
        vec![folder.join("main").into()]
    };
    Ok(Ok(Launch { words, folder: Some(folder), is_jvm: java.is_some() }))
}
