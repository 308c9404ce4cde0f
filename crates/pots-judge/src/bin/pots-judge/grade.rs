//! `pots-judge grade`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pots_judge::grade::{Class, builtin_suite};
use pots_judge::judge::Verdict;
use pots_judge::report::{self, csv, json, terminal};
use pots_judge::suite::{Selection, discover};

use crate::Status;
use crate::console::Console;
use crate::options::Common;

#[derive(clap::Args)]
#[command(after_help = "\
Exit codes: 0 once all are graded, whatever their verdicts; 2 bad usage or any JE

Example:
  pots-judge grade submissions/ --format poj --csv grades.csv

The limits are not a sandbox: submissions run with your rights. Grade in a container, a virtual
machine or a spare account.")]
pub struct Args {
    /// The folder of C, C++, Rust, Python and Java files, searched recursively
    dir: PathBuf,
    /// Judge on these fixtures [default: the built-in suite]
    #[arg(long, value_name = "PATH")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// Also write the results for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub fn run(args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    let class = Class::find(&args.dir)?;
    let executor = args.common.start_executor(args.csv.as_ref())?;
    let suites = match args.suite {
        Some(path) => discover(&[path], args.common.settings, &Selection::default())?,
        None => vec![builtin_suite(&executor, args.common.settings.resolve()?)?],
    };

    let fixtures: usize = suites.iter().map(|suite| suite.fixtures.len()).sum();
    let bar = console.start_progress(Some((class.submissions.len() * (1 + fixtures)) as u64))?;
    let grades = class.grade(&executor, &suites, || bar.inc(1));
    console.end_progress();
    console.print(&terminal::grades(&grades, &class.ungraded, started.elapsed()));

    let saved_json =
        report::save(args.common.json.as_deref(), || json::grade(&grades, &class.ungraded));
    report::save(args.csv.as_deref(), || csv::grade(&grades)).and(saved_json)?;
    let is_in_doubt = grades.iter().any(|grade| grade.verdict() == Verdict::JudgeError);
    Ok(if is_in_doubt { Status::Trouble } else { Status::Passed })
}
