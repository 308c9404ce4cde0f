//! The arguments that several commands share.

use std::env;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pots_judge::exec::Executor;
use pots_judge::report;
use pots_judge::suite::Settings;
use pots_judge::toolchain::Solution;

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub settings: Settings,
    /// How many runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Also write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

impl Common {
    /// Refuses at once if the JSON or `other_report` could not be written afterwards.
    pub fn start_executor(&self, other_report: Option<&PathBuf>) -> Result<Executor> {
        ensure!(
            self.json.is_none() || self.json.as_ref() != other_report,
            "two reports cannot share a file"
        );
        self.json.iter().chain(other_report).try_for_each(|path| report::probe(path))?;
        let helper = env::current_exe().context("cannot find the pots-judge program")?;
        Executor::new(helper, self.jobs.and_then(NonZero::new))
    }
}

#[derive(clap::Args)]
pub struct SolutionArgs {
    /// Build and judge this C, C++, Rust, Python or Java file
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Judge this command, with no shell; {format} stands for the format [default: our solver]
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl From<SolutionArgs> for Solution {
    fn from(args: SolutionArgs) -> Self {
        match args.source {
            Some(path) => Self::Source(path),
            None if args.command.is_empty() => Self::BuiltIn,
            None => Self::Command(args.command),
        }
    }
}

/// So that a pass is never mistaken for a pass of the user's own solution.
pub fn built_in_notice(solution: &Solution) -> &'static str {
    match solution {
        Solution::BuiltIn => {
            "Judging the built-in solver; name yours with --source or after `--`.\n"
        }
        _ => "",
    }
}
