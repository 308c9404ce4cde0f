//! `pots-judge stress`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use pots_judge::display_path;
use pots_judge::report::{self, json, terminal};
use pots_judge::stress::{Campaign, Progress, probe_suite, save_input};
use pots_judge::suite::parse_duration;
use pots_judge::toolchain::prepare;

use crate::Status;
use crate::console::Console;
use crate::options::{Common, SolutionArgs, built_in_notice};

#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.required(true)), after_help = "\
Examples:
  pots-judge stress --format poj --source main.cpp
  pots-judge stress --format jugs --for 1m --save failures/ -- python3 jugs.py
  pots-judge stress --format poj --exhaustive --source main.cpp")]
pub struct Args {
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    common: Common,
    /// Which random inputs to try
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// When to stop trying random inputs
    #[arg(long = "for", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    time: Duration,
    /// Try every legal case instead (poj has 671,650)
    #[arg(long)]
    exhaustive: bool,
    /// Keep to capacities and targets up to this [default: the official limit]
    #[arg(long, value_name = "M")]
    max: Option<u64>,
    /// Add the failing input to the fixtures in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

pub fn run(args: Args, console: &mut Console) -> Result<Status> {
    let settings = args.common.settings.resolve()?;
    let campaign = if args.exhaustive {
        Campaign::exhaustive(settings, args.max)?
    } else {
        Campaign::sampled(settings, args.max, args.seed, args.time)?
    };
    args.save.iter().try_for_each(|folder| probe_suite(folder, settings.rules.format))?;
    let executor = args.common.start_executor(None)?;
    let solution = args.solution.into();
    console.print(built_in_notice(&solution));
    let program = prepare(&executor, &solution);

    let started = Instant::now();
    let bar = console.start_progress(campaign.total())?;
    let findings = campaign.run(&executor, &program, |progress| match progress {
        Progress::Tried => bar.inc(1),
        Progress::Shrinking => bar.set_message("- one failed; shrinking it"),
    })?;
    console.end_progress();
    console.print(&terminal::stress(&findings, started.elapsed()));

    report::save(args.common.json.as_deref(), || json::stress(&findings))?;
    let example = findings.failure.as_ref().and_then(|failure| failure.example.as_ref());
    if let Some((folder, example)) = args.save.zip(example) {
        let (fixture, has_same_settings) =
            save_input(&folder, args.common.settings, &example.input)?;
        console.print(&format!("saved as {}\n", display_path(fixture.input)));
        if !has_same_settings {
            console.print(
                "That suite has other settings; to see this failure, pass `run` the same flags.\n",
            );
        }
    }
    Ok(findings.verdict().into())
}
