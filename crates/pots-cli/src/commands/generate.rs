//! `pots gen`

use anyhow::{Result, ensure};
use clap::value_parser;
use pots_core::text::counted;
use pots_core::{Format, FormatParser, Generator, MAX_AMOUNT};

use crate::files;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pots gen --seed 7
  pots gen --format pour-water --cases 20000 --max 50")]
pub struct Args {
    /// The problem to make an input for
    #[arg(short, long, default_value = "poj", value_parser = FormatParser)]
    format: Format,
    /// The same seed gives the same input on every machine [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases [default: 1 for poj, else 10]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// The largest capacity or target [default: the official limit]
    #[arg(long, value_name = "M", value_parser = value_parser!(u64).range(1..=MAX_AMOUNT))]
    max: Option<u64>,
}

pub fn run(args: &Args) -> Result<()> {
    let (format, most) = (args.format, args.format.max_cases());
    let count = args.cases.unwrap_or(most.min(10));
    ensure!(count > 0, "--cases 0: an input has at least one case");
    ensure!(
        count <= most,
        "--cases {count}: a {format} input has at most {}",
        counted(most, "case")
    );
    let generator = Generator::new(format).up_to(args.max.unwrap_or(format.max_amount()));
    let cases = generator.random(args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let count = usize::try_from(count)?;
    files::print(|output| format.write_input(count, cases, output))
}
