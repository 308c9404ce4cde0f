//! `pots-judge stress`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pots_files::display_path;
use pots_judge::judge::{Input, Judge};
use pots_judge::programs::SmallTest;
use pots_judge::report::{json, terminal};
use pots_judge::stress::{Campaign, Progress, probe_suite, save_input, stress};
use pots_judge::suite::{Compare, parse_duration};

use crate::console::Console;
use crate::options::{Common, Existing, claim_reports, require_format, write_report};
use crate::solution::SolutionArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.help("The problem being solved (required)")), after_help = "\
Examples:
  pots-judge stress main.cpp --format poj
  pots-judge stress --format jugs --for 1m --save failures/ -- python3 jugs.py
  pots-judge stress main.cpp --format poj --exhaustive")]
pub struct Args {
    /// The same as --source PATH
    #[arg(value_name = "PATH", conflicts_with_all = ["source", "command"])]
    file: Option<PathBuf>,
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

pub fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    args.solution.source = args.file.take().or(args.solution.source);
    let Args { common, solution, .. } = &args;
    let format = require_format(common.settings.format)?;
    let settings = common.settings.resolve()?;
    ensure!(
        settings.compare == Compare::Replay,
        "comparing needs answer files, and stress has none"
    );
    let campaign = if args.exhaustive {
        Campaign::exhaustive(format, args.max)?
    } else {
        Campaign::sampled(format, args.max, args.seed, args.time)?
    };
    args.save.iter().try_for_each(|folder| probe_suite(folder, format))?;
    let [json_file] =
        claim_reports([(&common.json, Existing::ReplacedIf(json::is_stress_report))])?;
    let languages = common.languages()?;
    let executor = solution.start_executor(common, &[], args.save.as_deref().as_slice())?;

    let solution = solution.read(&executor, &languages, common.main.as_deref(), &[])?;
    let first_input = campaign.first_input()?;
    let input = Input::Text(&first_input);
    let small_test = SmallTest { executor: &executor, checker: None, settings, input };
    let (submission, builder) = solution.build(&executor, || small_test, console)?;

    let started = Instant::now();
    let bar = console.start_progress(campaign.total())?;
    let judge = Judge {
        executor: &executor,
        checker: None,
        submission: &submission,
        builder: builder.as_ref(),
    };
    let result = stress(judge, settings, &campaign, |progress| match progress {
        Progress::Tried { cases } => bar.set_position(cases),
        Progress::Shrinking => bar.set_message("- one failed; shrinking it (Ctrl-C shows it now)"),
        Progress::Diagnosing => bar.set_message("- looking for the line at fault"),
    })?;
    console.end_progress();
    console.print(&terminal::stress(&result, started.elapsed()));

    write_report(json_file, || json::stress(&result, executor.is_sandboxed()))?;
    let example = result.failure.as_ref().and_then(|failure| failure.example.as_ref());
    if let Some((folder, example)) = args.save.as_ref().zip(example) {
        let (fixture, has_same_settings) =
            save_input(folder, format, common.settings, &example.input)?;
        console.print(&format!("saved as {}\n", display_path(fixture.input)));
        if !has_same_settings {
            console.print(
                "That suite has other settings; to see this failure, pass `run` the same flags.\n",
            );
        }
    } else if result.shows_part_of_its_input() {
        console.print("To keep the whole input, run again with --save DIR.\n");
    }
    Ok(result.verdict().into())
}
