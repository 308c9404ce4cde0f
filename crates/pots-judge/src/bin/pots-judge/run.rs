//! `pots-judge run`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pots_judge::judge::{Input, Judge};
use pots_judge::report::{self, json, junit, terminal};
use pots_judge::snapshot::{Mode, Record, Snapshots};
use pots_judge::suite::{Selection, smallest_fixture};

use crate::console::Console;
use crate::options::{CheckerArgs, Common, claim_reports, paths, write_report};
use crate::solution::SolutionArgs;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pots-judge run tests/ --format poj --source main.cpp
  pots-judge run suites/ --junit report.xml -- pots solve --format {format}")]
pub struct Args {
    /// Folders to search for NAME.in files, or single inputs of any name [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    checker: CheckerArgs,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Compare each suite's outputs with its snapshot in this folder
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// Take changed snapshots, if their suites pass
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    wrapper: WrapperArgs,
}

/// Hidden options that let a wrapper, such as `cargo xtask judge`, pass on its user's arguments
/// without parsing them.
#[derive(clap::Args)]
struct WrapperArgs {
    /// The PATH if the user gives none
    #[arg(long, hide = true, default_value = ".")]
    default_path: PathBuf,
    /// The snapshots if the user names none and every PATH is within the default one
    #[arg(long, hide = true)]
    default_snapshots: Option<PathBuf>,
    /// This run repeats one that passed, so it writes no file, and --exclude may leave no case
    #[arg(long, hide = true)]
    recheck: bool,
}

impl Args {
    fn apply_wrapper_args(&mut self) {
        let WrapperArgs { default_path, default_snapshots, recheck } = &self.wrapper;
        if self.paths.is_empty() {
            self.paths.push(default_path.clone());
        }
        if self.snapshots.is_none() && default_snapshots.is_some() {
            let is_within =
                |path: &PathBuf| match (path.canonicalize(), default_path.canonicalize()) {
                    (Ok(path), Ok(default_path)) => path.starts_with(default_path),
                    _ => false,
                };
            self.snapshots = default_snapshots.clone().filter(|_| self.paths.iter().all(is_within));
        }
        if *recheck {
            (self.common.json, self.junit) = (None, None);
        }
    }
}

pub fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    args.apply_wrapper_args();
    ensure!(!args.accept || args.snapshots.is_some(), "--accept needs --snapshots DIR");
    let suites =
        args.checker.discover(&args.paths, args.common.settings, &args.selection, console)?;
    if suites.is_empty() {
        ensure!(args.wrapper.recheck, "--exclude leaves no case");
        return Ok(Status::Passed);
    }
    let mode = match (args.wrapper.recheck, args.accept) {
        (true, _) => Mode::Compare,
        (_, true) => Mode::Accept,
        _ => Mode::Propose,
    };
    let [json_file, junit_file] =
        claim_reports([(&args.common.json, json::is_run_report), (&args.junit, junit::is_report)])?;
    let (languages, checker) = (args.common.languages()?, args.checker.checker()?);
    let snapshots =
        args.snapshots.clone().map(|folder| Snapshots::open(folder, mode)).transpose()?;
    let private = paths([&args.checker.checker, &args.snapshots, &args.junit]);
    let executor = args.solution.start_executor(&args.common, &suites, &private)?;

    let checker_path = args.checker.checker.as_deref();
    let solution = args.solution.read(
        &executor,
        &languages,
        args.common.main.as_deref(),
        checker_path.as_slice(),
    )?;
    let (suite, smallest) = smallest_fixture(&suites).context("there is no case")?;
    let submission =
        solution.build(&executor, suite.settings, Input::Fixture(smallest), console)?;

    let planned = suites.iter().map(|suite| suite.fixtures.len()).sum();
    let mut records = Vec::new();
    let (mut results, mut status) = (Vec::with_capacity(planned), Status::Passed);
    let bar = console.start_progress(Some(planned as u64))?;
    let judge = Judge { executor: &executor, checker: checker.as_ref(), submission: &submission };
    judge.suites(
        &suites,
        |transcript| snapshots.as_ref().map(|_| Record::of(transcript)).transpose(),
        |result, record| {
            records.push(record);
            bar.inc(1);
            if !result.outcome.is_accepted() {
                console.print(&terminal::failure(&result, results.last()));
            }
            status = status.max(result.outcome.verdict.into());
            results.push(result);
            let should_stop = args.fail_fast && status != Status::Passed;
            if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    console.end_progress();
    console.print(&terminal::summary(&results, planned, started.elapsed()));

    let saved_json = write_report(json_file, || json::run(&results, executor.is_sandboxed()));
    write_report(junit_file, || junit::run(&results)).and(saved_json)?;
    if let Some(snapshots) = snapshots {
        let mut changes = snapshots.review(&suites, &records)?;
        if args.selection.is_everything() {
            changes.extend(snapshots.review_orphans(&args.paths, &suites)?);
        }
        console.print(&report::snapshots::changes(&changes, mode));
        if mode != Mode::Accept && !changes.is_empty() {
            status = status.max(Status::Failed);
        }
    }
    Ok(status)
}
