//! `pots-judge run`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use pots_core::Method;
use pots_exec::Executor;
use pots_judge::cross_check::first_disagreement;
use pots_judge::judge::{Checker, FixtureResult, Input, Judge, Verdict};
use pots_judge::programs::SmallTest;
use pots_judge::report::{self, json, junit, terminal};
use pots_judge::snapshot::{Mode, Record, Snapshots};
use pots_judge::suite::{Selection, Suite, index_of_smallest};

use crate::console::Console;
use crate::options::{CheckerArgs, Common, Existing, claim_reports, paths, write_report};
use crate::solution::{Solution, SolutionArgs};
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
    /// First check that our methods of solving agree on every case
    #[arg(long, hide = true)]
    cross_check: bool,
}

impl Args {
    fn apply_wrapper_args(&mut self) {
        let WrapperArgs { default_path, default_snapshots, .. } = &self.wrapper;
        if self.paths.is_empty() {
            self.paths.push(default_path.clone());
        }
        if self.snapshots.is_none() && self.paths.iter().all(|path| is_within(path, default_path)) {
            self.snapshots.clone_from(default_snapshots);
        }
    }

    fn snapshot_mode(&self) -> Mode {
        if self.accept { Mode::Accept } else { Mode::Propose }
    }
}

/// What came of each fixture that was judged.
#[derive(Default)]
struct Judged<'a> {
    results: Vec<FixtureResult<'a>>,
    /// Each is `None` if its fixture failed, or if there are no snapshots.
    records: Vec<Option<Record>>,
}

pub fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    args.apply_wrapper_args();
    ensure!(!args.accept || args.snapshots.is_some(), "--accept needs --snapshots DIR");
    let Args { common, solution, .. } = &args;
    let suites = args.checker.discover(&args.paths, common.settings, &args.selection, console)?;
    ensure!(!suites.is_empty(), "--exclude leaves no case");
    let [json_file, junit_file] = claim_reports([
        (&common.json, Existing::ReplacedIf(json::is_run_report)),
        (&args.junit, Existing::ReplacedIf(junit::is_report)),
    ])?;
    let (languages, checker) = (common.languages()?, args.checker.checker()?);
    let mut snapshots = None;
    if let Some(folder) = &args.snapshots {
        snapshots = Some(Snapshots::open(folder.clone(), args.snapshot_mode(), &suites)?);
    }
    if args.wrapper.cross_check
        && let Some(disagreement) = first_disagreement(&suites, Method::answer)
    {
        console.print(&terminal::disagreement(&disagreement));
        if let Some(snapshots) = &snapshots {
            snapshots.remove_proposals(&suites)?;
        }
        return Ok(Status::Failed);
    }

    let own_files = paths([&args.checker.checker, &args.snapshots, &args.junit]);
    let executor = solution.start_executor(common, &suites, &own_files)?;
    let solution = solution.read(&executor, &languages, common.main.as_deref(), &own_files)?;
    if let Solution::BuiltIn = solution
        && let Some(suite) = suites.iter().find(|suite| suite.settings.format().is_none())
    {
        bail!(
            "{} has no format for the built-in solver; name your solution with --source or after `--`",
            suite.name
        );
    }
    let (submission, builder) =
        solution.build(&executor, || small_test(&executor, checker.as_ref(), &suites), console)?;
    let judge = Judge {
        executor: &executor,
        checker: checker.as_ref(),
        submission: &submission,
        builder: builder.as_ref(),
    };
    let Judged { results, records } =
        judge_all(&args, judge, &suites, snapshots.as_ref(), console)?;
    console.print(&terminal::summary(&results, count_fixtures(&suites), started.elapsed()));
    if args.wrapper.cross_check
        && results.iter().any(|result| result.outcome.verdict == Verdict::JudgeError)
    {
        console.print(terminal::JUDGE_MAY_BE_WRONG);
    }

    let saved_json = write_report(json_file, || json::run(&results, executor.is_sandboxed()));
    write_report(junit_file, || junit::run(&results)).and(saved_json)?;
    let mut status = Status::Passed;
    if let Some(snapshots) = &snapshots {
        status = review_snapshots(&args, snapshots, &suites, &records, console)?;
    }
    Ok(results.iter().map(|result| result.outcome.verdict.into()).fold(status, Status::max))
}

fn small_test<'a>(
    executor: &'a Executor,
    checker: Option<&'a Checker>,
    suites: &'a [Suite],
) -> SmallTest<'a> {
    let mut all = Vec::new();
    for suite in suites {
        all.extend(suite.fixtures.iter().map(|fixture| (suite.settings, fixture)));
    }
    let (settings, fixture) = all[index_of_smallest(all.iter().map(|&(_, fixture)| fixture))];
    SmallTest { executor, checker, settings, input: Input::Fixture(fixture) }
}

/// Prints each failure as it comes.
fn judge_all<'a>(
    args: &Args,
    judge: Judge,
    suites: &'a [Suite],
    snapshots: Option<&Snapshots>,
    console: &mut Console,
) -> Result<Judged<'a>> {
    let mut judged = Judged::default();
    let bar = console.start_progress(Some(count_fixtures(suites) as u64))?;
    judge.suites(
        suites,
        |transcript| snapshots.map(|snapshots| snapshots.record(transcript)).transpose(),
        |result, record| {
            bar.inc(1);
            let has_failed = !result.outcome.is_accepted();
            if has_failed {
                console.print(&terminal::failure(&result, judged.results.last()));
            }
            judged.results.push(result);
            judged.records.push(record);
            if has_failed && args.fail_fast {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    console.end_progress();
    Ok(judged)
}

fn review_snapshots(
    args: &Args,
    snapshots: &Snapshots,
    suites: &[Suite],
    records: &[Option<Record>],
    console: &mut Console,
) -> Result<Status> {
    let mut changes = snapshots.review(suites, records)?;
    if args.selection.is_everything() {
        changes.extend(snapshots.review_orphans(&args.paths, suites)?);
    }
    let mode = args.snapshot_mode();
    console.print(&report::snapshots::changes(&changes, mode));
    Ok(if mode == Mode::Accept || changes.is_empty() { Status::Passed } else { Status::Failed })
}

fn count_fixtures(suites: &[Suite]) -> usize {
    suites.iter().map(|suite| suite.fixtures.len()).sum()
}

fn is_within(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}
