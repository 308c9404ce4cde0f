//! `pots check`

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pots_core::text::counted;
use pots_core::{CheckError, Format, Judgement, Rules, check_with_reference};

use super::protocol::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol};
use crate::files;

/// The exit code when the answer could not be judged, under either protocol.
pub const CANNOT_JUDGE: u8 = 3;

#[derive(clap::Args)]
#[command(
    override_usage = "\
pots check [OPTIONS] INPUT OUTPUT [ANSWER [REPORT]]
       pots check [OPTIONS] --protocol icpc INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    after_help = "\
Exit codes:
  testlib  0 accepted, 1 wrong answer, 2 unreadable answer, 3 the checker's own trouble
  icpc     42 accepted, 43 rejected, 3 the checker's own trouble

Examples:
  pots check input.txt mine.txt
  ./a.out < input.txt | pots check --format jugs input.txt -"
)]
pub struct Args {
    /// The problem whose input and answer are meant
    #[arg(short, long, default_value = "poj")]
    format: Format,
    /// Ask for a shortest plan even where the format does not
    #[arg(long)]
    shortest: bool,
    /// How the arguments and the exit code are read
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
    /// OUTPUT is the answer to judge. ANSWER is the jury's, which is checked too but not needed
    // Not `PathBuf`, which may not be empty: `oj` passes "" for a missing ANSWER.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
}

/// The files that a protocol's arguments stand for.
struct Roles<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<u8> {
    let roles = assign_roles(args)?;
    let rules = Rules { format: args.format, shortest: args.shortest };
    let (testlib, icpc, message) = match judge(rules, &roles) {
        Ok(Judgement::Accepted { cases }) => {
            (0, ICPC_ACCEPTED, format!("ok {}", counted(cases, "case")))
        }
        Ok(Judgement::Rejected(why)) if why.fault.is_unreadable() => {
            (2, ICPC_REJECTED, format!("wrong output format {why}"))
        }
        Ok(Judgement::Rejected(why)) => (1, ICPC_REJECTED, format!("wrong answer {why}")),
        Err(error) => (CANNOT_JUDGE, CANNOT_JUDGE, format!("FAIL {error:#}")),
    };
    if let Some(report) = &roles.report {
        files::save(report, &format!("{message}\n"))?;
    }
    files::tell(message);
    Ok(match args.protocol {
        Protocol::Testlib => testlib,
        Protocol::Icpc => icpc,
    })
}

fn assign_roles(args: &Args) -> Result<Roles<'_>> {
    let paths: Vec<&Path> = args.files.iter().map(Path::new).collect();
    let (input, output, answer, report) = match (args.protocol, &paths[..]) {
        (Protocol::Testlib, &[input, output, ref rest @ ..]) if rest.len() <= 2 => {
            (input, output, rest.first().copied(), rest.get(1).map(PathBuf::from))
        }
        // A package may pass further arguments of its own.
        (Protocol::Icpc, &[input, answer, feedback, ..]) => {
            (input, Path::new("-"), Some(answer), Some(feedback.join("judgemessage.txt")))
        }
        (Protocol::Testlib, _) => bail!("expected the arguments INPUT OUTPUT [ANSWER [REPORT]]"),
        (Protocol::Icpc, _) => bail!("expected the arguments INPUT ANSWER FEEDBACK_DIR"),
    };
    let read = [input, output].into_iter().chain(answer);
    ensure!(read.filter(|path| files::is_stdin(path)).count() <= 1, "only one file can be stdin");
    Ok(Roles { input, output, answer: answer.filter(|path| *path != ""), report })
}

fn judge(rules: Rules, roles: &Roles) -> Result<Judgement> {
    let (input, output) = (files::open(roles.input)?, files::open(roles.output)?);
    let mut reference = None;
    if let Some(path) = roles.answer {
        let mut answer = BufReader::new(files::open(path)?);
        // Judges insist on the file, so an empty one stands for none.
        if !answer.fill_buf().with_context(|| files::name(path))?.is_empty() {
            reference = Some(answer);
        }
    }
    check_with_reference(rules, input, output, reference).map_err(|error| {
        let file = match error {
            CheckError::WrongReference(_) | CheckError::ReferenceIo(_) => roles.answer,
            CheckError::AnswerIo(_) => Some(roles.output),
            _ => Some(roles.input),
        };
        anyhow!("{}: {error}", file.map(files::name).unwrap_or_default())
    })
}
