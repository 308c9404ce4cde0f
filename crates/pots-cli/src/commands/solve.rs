//! `pots solve`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use pots_core::{
    BatchError, BatchOptions, DEFAULT_MAX_STEPS, Engine, Format, FormatParser, answer_cases,
};

use crate::files;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 3 5 4 | pots solve
  pots solve --format pour-water cases.txt
  echo 999999999 1000000000 5000 | pots solve --count")]
pub struct Args {
    /// The problem whose input and answer are meant
    #[arg(short, long, default_value = "poj", value_parser = FormatParser)]
    format: Format,
    /// Print only the number of moves, one line a case
    #[arg(long)]
    count: bool,
    /// How to find plans; both print the same bytes
    #[arg(long, default_value = "auto")]
    engine: Engine,
    /// Refuse to print a plan of more moves than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// Cases written "A B C": two capacities and a target ("-" is standard input)
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let &Args { format, count, engine, max_steps, ref file } = args;
    let options = BatchOptions { format, count_only: count, engine, max_steps };
    let Err(error) = answer_cases(options, files::open(file)?, io::stdout().lock()) else {
        return Ok(());
    };
    let advice = match error {
        BatchError::Output(cause) => return Err(cause).context(files::CANNOT_PRINT),
        BatchError::TooManySteps { .. } => "; use --count for its length, or raise --max-steps",
        BatchError::Search { .. } => "; --engine auto needs no search",
        _ => "",
    };
    bail!("{}: {error}{advice}", files::name(file))
}
