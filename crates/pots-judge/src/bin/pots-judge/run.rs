//! `pots-judge run`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pots_judge::judge::{Transcript, judge_suites};
use pots_judge::report::{self, json, junit, terminal};
use pots_judge::snapshot::{Record, Snapshots};
use pots_judge::suite::{Selection, discover};
use pots_judge::toolchain::prepare;

use crate::Status;
use crate::console::Console;
use crate::options::{Common, SolutionArgs, built_in_notice};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pots-judge run tests/ --format poj --source main.cpp
  pots-judge run suites/ --junit report.xml -- pots solve --format {format}")]
pub struct Args {
    /// Folders to search for NAME.in files, or single ones
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    common: Common,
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
    #[arg(long, requires = "snapshots")]
    accept: bool,
}

pub fn run(args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    let suites = discover(&args.paths, args.common.settings, &args.selection)?;
    #[expect(unsafe_code)]
    // SAFETY: the first threads are started below, with the judge.
    let snapshots = args.snapshots.map(|folder| unsafe { Snapshots::new(folder, args.accept) });
    let snapshots = snapshots.transpose()?;
    let executor = args.common.start_executor(args.junit.as_ref())?;
    let solution = args.solution.into();
    console.print(built_in_notice(&solution));
    let program = prepare(&executor, &solution);

    let planned = suites.iter().map(|suite| suite.fixtures.len()).sum();
    let bar = console.start_progress(Some(planned as u64))?;
    let record =
        |transcript: Transcript| snapshots.as_ref().map(|_| Record::of(transcript)).transpose();
    let mut records = Vec::new();
    let (mut results, mut status) = (Vec::with_capacity(planned), Status::Passed);
    judge_suites(&executor, &program, &suites, record, |result, record| {
        records.push(record.flatten());
        bar.inc(1);
        if !result.outcome.is_accepted() {
            console.print(&terminal::failure(&result, results.last()));
        }
        status = status.max(result.outcome.verdict.into());
        results.push(result);
        let should_stop = args.fail_fast && status != Status::Passed;
        if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    console.end_progress();
    console.print(&terminal::summary(&results, planned, started.elapsed()));

    let saved_json = report::save(args.common.json.as_deref(), || json::run(&results));
    report::save(args.junit.as_deref(), || junit::run(&results)).and(saved_json)?;
    if let Some(snapshots) = snapshots {
        let changes = snapshots.review(&suites, &results, &records)?;
        console.print(&report::snapshots::changes(&changes));
        if changes.iter().any(|change| !change.is_accepted) {
            status = status.max(Status::Failed);
        }
    }
    Ok(status)
}
