//! `pots validate`

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result};
use pots_core::{Format, ValidateError, validate};

use super::protocol::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol};
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "\
Exit codes:
  testlib  0 valid, 3 invalid
  icpc     42 valid, 43 invalid

Example:
  pots gen --format jugs | pots validate --format jugs")]
pub struct Args {
    /// The problem whose limits apply
    #[arg(short, long, default_value = "poj")]
    format: Format,
    /// How the exit code is read
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
    /// The input ("-" is standard input)
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<u8> {
    let (valid, invalid) = match args.protocol {
        Protocol::Testlib => (0, 3),
        Protocol::Icpc => (ICPC_ACCEPTED, ICPC_REJECTED),
    };
    match validate(args.format, BufReader::new(files::open(&args.file)?)) {
        Ok(_) => Ok(valid),
        Err(ValidateError::Io(error)) => Err(error).context(files::name(&args.file)),
        Err(broken) => {
            files::tell(format_args!("FAIL {}: {broken}", files::name(&args.file)));
            Ok(invalid)
        }
    }
}
