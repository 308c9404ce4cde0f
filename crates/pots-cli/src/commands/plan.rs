//! `pots plan`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, anyhow, ensure};
use pots_core::{
    DEFAULT_MAX_STATES, DEFAULT_MAX_STEPS, Goal, Puzzle, SearchError, Solution, parse_amount,
    solve_with_progress,
};
use pots_files::output::OutputFile;

use crate::files;
use crate::render::progress::Progress;
use crate::render::{json, svg, table};

const NO_PLAN: u8 = 1;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Exit codes: 0 a plan, 1 no plan exists, 2 bad usage or a limit reached

Examples:
  pots plan 3 5 --target 4
  pots plan 8 5 3 --start 8,0,0 --target 4,4,0 --pour-only
  pots plan 3 5 --target _,4 --svg plan.svg"
)]
pub struct Args {
    /// The capacities of pots A, B, ... (1 to 16 of them)
    #[arg(value_name = "CAPACITY", required = true, value_parser = amount)]
    capacities: Vec<u64>,
    /// An amount in any pot (4), or a level for each pot (4,4,0), where _ is any level
    #[arg(short, long, value_name = "T", value_parser = goal)]
    target: Goal,
    /// The level of each pot at the start [default: all empty]
    #[arg(short, long, value_name = "L,L,...", value_delimiter = ',', value_parser = level)]
    start: Option<Vec<u64>>,
    /// Take away the tap and the drain
    #[arg(long)]
    pour_only: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also draw the plan in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Give up after meeting this many states
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES)]
    max_states: u64,
    /// Refuse to print JSON for a plan of more moves than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
}

fn amount(text: &str) -> Result<u64> {
    Ok(parse_amount(text.trim().as_bytes())?)
}

/// An entry of a comma-separated list.
fn level(text: &str) -> Result<u64> {
    ensure!(
        text.len() < 3 || !text.starts_with('0'),
        "commas separate the pots' levels; write 1000, not 1,000"
    );
    amount(text)
}

fn goal(text: &str) -> Result<Goal> {
    if !text.contains([',', '_']) {
        return amount(text).map(Goal::AnyPot);
    }
    let target = |entry: &str| (entry.trim() != "_").then(|| level(entry)).transpose();
    text.split(',').map(target).collect::<Result<_>>().map(Goal::Levels)
}

fn claim_picture(path: &Path) -> Result<OutputFile> {
    ensure!(
        path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg")),
        "cannot write {}: the picture is SVG, so end its name in .svg",
        files::name(path)
    );
    OutputFile::claim(path, svg::is_ours)
}

/// Solves the puzzle, and shows progress if standard error is a terminal.
fn solve(puzzle: &Puzzle, max_states: u64) -> Result<Solution> {
    let started = Instant::now();
    let mut progress = io::stderr().is_terminal().then(|| Progress::new(io::stderr(), max_states));
    let show = |states| {
        if let Some(progress) = &mut progress {
            progress.show(states, started.elapsed());
        }
    };
    solve_with_progress(puzzle, max_states, show).map_err(|error| match error {
        SearchError::OutOfStates(_) => anyhow!("{error}; raise --max-states to go further"),
        _ => error.into(),
    })
}

pub fn run(args: &Args) -> Result<u8> {
    let picture = args.svg.as_deref().map(claim_picture).transpose()?;
    let mut puzzle = Puzzle::new(&args.capacities, args.target.clone())?;
    if let Some(start) = &args.start {
        puzzle = puzzle.starting_at(start)?;
    }
    if args.pour_only {
        puzzle = puzzle.pour_only();
    }
    let solution = solve(&puzzle, args.max_states)?;

    if let Some(plan) = solution.plan().filter(|_| args.json) {
        let advice = "drop --json for an abridged table, or raise --max-steps";
        plan.limit_to(args.max_steps).map_err(|error| anyhow!("{error}; {advice}"))?;
    }
    match (picture.zip(args.svg.as_ref()), solution.plan()) {
        (Some((file, _)), Some(plan)) => file.write(svg::draw(&puzzle, plan).as_bytes())?,
        (Some((_, path)), None) => {
            files::tell(format_args!("nothing to draw in {}", files::name(path)))
        }
        (None, _) => {}
    }
    let appearance = table::Appearance {
        bars: io::stdout().is_terminal(),
        colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
    };
    files::print(|output| match &solution {
        _ if args.json => json::write(&solution, output),
        Solution::Plan(plan) => table::write(&puzzle, plan, appearance, output),
        Solution::Impossible(why) => writeln!(output, "Impossible: {why}."),
    })?;
    Ok(if solution.plan().is_some() { 0 } else { NO_PLAN })
}
