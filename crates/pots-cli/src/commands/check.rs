//! `pots check`

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use pots_core::text::counted;
use pots_core::{CheckError, Format, FormatParser, Judgement, Rules, check_with_reference};
use pots_files::output::{self, OutputFile};

use crate::files;
use crate::protocol::{Outcome, Protocol, Report, TestlibLabels};

#[derive(clap::Args)]
#[command(
    override_usage = "\
pots check [OPTIONS] INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       pots check [OPTIONS] --protocol icpc INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    after_help = "\
Exit codes:
  testlib  0 accepted, 1 wrong answer, 2 unreadable or missing answer, 3 could not judge
  icpc     42 accepted, 43 rejected, 3 could not judge

Examples:
  pots check input.txt mine.txt
  ./a.out < input.txt | pots check --format jugs input.txt -"
)]
pub struct Args {
    /// The problem whose input and answer are meant
    #[arg(short, long, default_value = "poj", value_parser = FormatParser)]
    format: Format,
    /// Ask for a shortest plan even where the format does not
    #[arg(long)]
    shortest: bool,
    /// How the arguments and the exit code are read
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
    /// Write REPORT as XML. testlib's spelling, -appes, works too
    #[arg(long)]
    appes: bool,
    #[command(flatten)]
    labels: TestlibLabels,
    /// OUTPUT is the answer to judge. ANSWER is the jury's, which is checked too but not needed
    // clap refuses an empty `PathBuf`, but a script may pass "" for a missing ANSWER.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
}

/// The files that a protocol's arguments stand for.
struct Roles<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<&'a Path>,
    feedback_dir: Option<&'a Path>,
}

pub fn run(args: &Args) -> Result<u8> {
    let roles = assign_roles(args)?;
    let report_file =
        roles.report.map(|path| OutputFile::claim(path, Report::is_ours)).transpose()?;
    let report = judge(Rules { format: args.format, shortest: args.shortest }, &roles)
        .unwrap_or_else(|error| Report { outcome: Outcome::Failed, message: format!("{error:#}") });
    if let Some(file) = report_file {
        let line = if args.appes { report.to_xml() } else { report.to_string() };
        file.write(format!("{line}\n").as_bytes())?;
    }
    if let Some(folder) = roles.feedback_dir {
        output::append(&folder.join("judgemessage.txt"), format!("{report}\n").as_bytes())?;
    }
    files::tell(&report);
    Ok(report.outcome.exit_code(args.protocol))
}

fn assign_roles(args: &Args) -> Result<Roles<'_>> {
    let paths: Vec<&Path> = args.files.iter().map(Path::new).collect();
    let (input, output, answer, report, feedback_dir) = match (args.protocol, &paths[..]) {
        (Protocol::Testlib, &[input, output, ref rest @ ..]) if rest.len() <= 2 => {
            (input, output, rest.first().copied(), rest.get(1).copied(), None)
        }
        // A package may pass further arguments of its own.
        (Protocol::Icpc, &[input, answer, feedback_dir, ..]) => {
            (input, Path::new("-"), Some(answer), None, Some(feedback_dir))
        }
        (Protocol::Testlib, _) => bail!("expected the arguments INPUT OUTPUT [ANSWER [REPORT]]"),
        (Protocol::Icpc, _) => bail!("expected the arguments INPUT ANSWER FEEDBACK_DIR"),
    };
    let read = [input, output].into_iter().chain(answer);
    ensure!(read.filter(|path| files::is_stdin(path)).count() <= 1, "only one file can be stdin");
    Ok(Roles {
        input,
        output,
        answer: answer.filter(|path| *path != Path::new("")),
        report,
        feedback_dir,
    })
}

fn judge(rules: Rules, roles: &Roles) -> Result<Report> {
    let (outcome, message) = match files::open(roles.output) {
        // The contestant's program wrote no file. A fault in the jury's files still comes first.
        Err(error) if files::is_caused_by(&error, io::ErrorKind::NotFound) => {
            check_files(rules, roles, io::empty())?;
            (Outcome::Unreadable, format!("{error:#}"))
        }
        output => match check_files(rules, roles, output?)? {
            Judgement::Accepted { cases } => (Outcome::Accepted, counted(cases, "case")),
            Judgement::Rejected(why) if why.fault.is_unreadable() => {
                (Outcome::Unreadable, why.to_string())
            }
            Judgement::Rejected(why) => (Outcome::WrongAnswer, why.to_string()),
        },
    };
    Ok(Report { outcome, message })
}

fn check_files(rules: Rules, roles: &Roles, output: impl Read) -> Result<Judgement> {
    let input = files::open(roles.input)?;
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
