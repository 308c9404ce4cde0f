//! `pots validate`

use std::ffi::OsString;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pots_core::{Format, FormatParser, ValidateError, validate};
use pots_files::output;

use crate::files;
use crate::protocol::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol, TestlibLabels};

#[derive(clap::Args)]
#[command(after_help = "\
Exit codes:
  testlib  0 valid, 3 invalid
  icpc     42 valid, 43 invalid

Example:
  pots gen --format jugs | pots validate --format jugs")]
pub struct Args {
    /// The problem whose limits apply
    #[arg(short, long, default_value = "poj", value_parser = FormatParser)]
    format: Format,
    /// How the exit code is read
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
    /// The input ("-" is standard input)
    #[arg(default_value = "-")]
    file: PathBuf,
    // An ICPC package may pass arguments of its own.
    #[arg(hide = true)]
    extra: Vec<OsString>,
    #[command(flatten)]
    labels: TestlibLabels,
    // testlib lists here which limits the input reaches. Callers expect the file, even if empty.
    #[arg(long = "testOverviewLogFileName", hide = true)]
    overview_log: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<u8> {
    let (valid, invalid) = match args.protocol {
        Protocol::Testlib => (0, 3),
        Protocol::Icpc => (ICPC_ACCEPTED, ICPC_REJECTED),
    };
    let is_icpc = args.protocol == Protocol::Icpc;
    ensure!(is_icpc || args.extra.is_empty(), "expected one FILE; validate them one at a time");
    // Under ICPC the input comes on standard input, and a word that names no file is the package's.
    let file = if is_icpc && !args.file.exists() { Path::new("-") } else { &args.file };
    if let Some(log) = &args.overview_log {
        output::append(log, b"")?;
    }
    match validate(args.format, BufReader::new(files::open(file)?)) {
        Ok(_) => Ok(valid),
        Err(ValidateError::Io(error)) => Err(error).context(files::name(file)),
        Err(broken) => {
            files::tell(format_args!("FAIL {}: {broken}", files::name(file)));
            Ok(invalid)
        }
    }
}
