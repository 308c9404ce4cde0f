//! `cargo xtask bench`: each speed and memory target, as a row of a Markdown table.

mod measure;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use pots_core::{Format, Generator};

use crate::measure::{Cost, Workbench};

/// Times whole processes side by side, and exits 1 if a target is missed
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// The groups of rows to measure [default: all]
    groups: Vec<Group>,
    /// An outside solution, timed in each `solve` row whose input it answers rightly
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// The seed of the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    Solve,
    Check,
    Memory,
    Plan,
    Judge,
}

#[derive(Clone, Copy)]
enum Target {
    Faster(f64),
    FasterInHalfTheMemory(f64),
    TimeAtMost(f64),
    /// For a peer.
    None,
}

struct Bench {
    args: Args,
    bench: Workbench,
    all_met: bool,
}

fn main() -> Result<ExitCode> {
    let mut bench = Bench { args: Args::parse(), bench: Workbench::new()?, all_met: true };
    bench.prepare()?;
    println!("| Work | pots | Baseline | Its cost | Ratio | Target |\n|---|---|---|---|---|---|");
    for (group, measure) in [
        (Group::Solve, Bench::solve as fn(&mut Bench) -> Result<()>),
        (Group::Check, Bench::check),
        (Group::Memory, Bench::memory),
        (Group::Plan, Bench::plan),
        (Group::Judge, Bench::judge),
    ] {
        if bench.args.groups.is_empty() || bench.args.groups.contains(&group) {
            measure(&mut bench)?;
        }
    }
    Ok(if bench.all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Bench {
    fn prepare(&self) -> Result<()> {
        let Self { bench, args, .. } = self;
        let generate = |options: &str| format!("pots gen --seed {} {options}", args.seed);
        bench.run(&generate("-f pour-water --cases 20000"), "pour-water.in")?;
        bench.run(&generate("-f jugs --cases 1000000"), "million.in")?;
        bench.run(&generate("-f jugs --cases 1000000 --max 1000000000000000000"), "huge.in")?;
        bench.run(&generate("-f jugs --cases 1000000 --max 30"), "million-small.in")?;
        bench.run("pots solve -f pour-water pour-water.in", "pour-water.answer")?;
        fs::write(bench.path("one.in"), "3 5 4\n")?;
        fs::write(bench.path("long.in"), "50000001 50000002 25000001\n")?;
        fs::write(bench.path("poj.cpp"), include_str!("poj.cpp"))?;
        bench.run("g++ -O2 -o poj-cpp poj.cpp", "output")?;

        // These two formats allow fewer cases an input than there are to time, so `gen` refuses.
        for format in [Format::Poj, Format::Pour1] {
            let file = BufWriter::new(File::create(bench.path(&format!("{format}.in")))?);
            format.write_input(20_000, Generator::new(format).random(args.seed), file)?;
        }
        Ok(())
    }

    fn solve(&mut self) -> Result<()> {
        for (format, input, name, baseline, target) in [
            (
                "pour-water",
                "pour-water.in",
                "textbook BFS",
                "baseline textbook-bfs",
                Target::Faster(150.0),
            ),
            ("pour-water", "pour-water.in", "one cycle", "baseline one-cycle", Target::Faster(5.0)),
            ("poj", "poj.in", "table BFS", "baseline table-bfs", Target::Faster(5.0)),
            ("pour1", "pour1.in", "both cycles", "baseline both-cycles", Target::Faster(50.0)),
            ("poj", "one.in", "a C++ BFS", "./poj-cpp", Target::TimeAtMost(0.8)),
        ] {
            let cases = if input == "one.in" { "one case" } else { "20,000 cases" };
            let (work, ours) = (
                format!("`solve`, `{format}`, {cases}"),
                format!("pots solve -f {format} < {input}"),
            );
            // The judge's limits also stop a peer that was written for another format.
            let verify = |bench: &Workbench, command: &str| {
                bench.run(
                    &format!("pots-judge run {input} -f {format} --time-limit 60s -- {command}"),
                    "output",
                )
            };
            verify(&self.bench, &format!("pots solve -f {format}"))?;
            verify(&self.bench, baseline)?;
            self.row(&work, &ours, name, &format!("{baseline} < {input}"), target)?;
            for peer in self.args.peer.clone().iter().filter(|_| name != "one cycle") {
                let command = from_anywhere(peer)?;
                if verify(&self.bench, &command).is_ok() {
                    self.row(
                        &work,
                        &ours,
                        &format!("`{peer}`"),
                        &format!("{command} < {input}"),
                        Target::None,
                    )?;
                } else {
                    eprintln!("not timed: `{peer}` does not answer {work}");
                }
            }
        }
        let size = fs::metadata(self.bench.path("pour-water.answer"))?.len();
        let (work, ours) = (
            format!("`solve`, `pour-water`, {} MB out", size / 1_000_000),
            "pots solve -f pour-water < pour-water.in",
        );
        self.row(
            &work,
            ours,
            "copying as many zeros",
            &format!("baseline write {size}"),
            Target::TimeAtMost(1.25),
        )?;
        let [huge, small] =
            ["huge.in", "million.in"].map(|input| format!("pots solve --count {input}"));
        self.row(
            "`solve --count`, 10^6 cases near 10^18",
            &huge,
            "as many up to 1000",
            &small,
            Target::TimeAtMost(10.0),
        )
    }

    fn check(&mut self) -> Result<()> {
        let ours = "pots check -f pour-water pour-water.in pour-water.answer";
        self.row(
            "`check`, the `pour-water` answer",
            ours,
            "`wc -w`",
            "wc -w pour-water.answer",
            Target::Faster(3.0),
        )
    }

    fn memory(&mut self) -> Result<()> {
        for (work, input) in
            [("a plan of 10^8 moves", "long.in"), ("10^6 cases", "million-small.in")]
        {
            let solve = self.bench.run(&format!("pots solve {input}"), "long.answer")?;
            let check = self.bench.run(&format!("pots check {input} long.answer"), "output")?;
            for (command, cost) in [("solve", solve), ("check", check)] {
                let verdict = self.verdict(cost.mebibytes < 10.0, "under 10 MiB");
                println!("| `{command}`, {work} | {cost} | | | | {verdict} |");
            }
        }
        Ok(())
    }

    fn plan(&mut self) -> Result<()> {
        for (puzzle, factor) in [
            ("701 853 997 --target 350,426,0", 5.0),
            ("71 83 97 101 --target 35,41,48,0", 5.0),
            ("13 17 19 23 29 --target 6,8,9,11,0", 20.0),
        ] {
            let (ours, theirs) =
                (format!("pots plan {puzzle}"), format!("baseline pathfinding {puzzle}"));
            let length = self.bench.output_of(&theirs)?;
            ensure!(
                self.bench.output_of(&ours)?.contains(&format!(" {} moves", length.trim())),
                "the lengths differ"
            );
            self.row(
                &format!("`plan {puzzle}`"),
                &ours,
                "pathfinding",
                &theirs,
                Target::FasterInHalfTheMemory(factor),
            )?;
        }
        Ok(())
    }

    fn judge(&mut self) -> Result<()> {
        let cases = fs::read_to_string(self.bench.path("poj.in"))?;
        for (folder, count) in [("few", 2000), ("many", 20_000)] {
            fs::create_dir(self.bench.path(folder))?;
            for (number, case) in cases.split_inclusive('\n').take(count).enumerate() {
                fs::write(self.bench.path(&format!("{folder}/{number}.in")), case)?;
            }
        }
        let [few, many] = ["few", "many"]
            .map(|folder| format!("pots-judge run {folder} -f poj -j 2 -- ./poj-cpp"));
        let bare = "baseline spawn few ./poj-cpp";
        self.row(
            "`run -j 2`, 2,000 fixtures",
            &few,
            "a bare spawn loop",
            bare,
            Target::TimeAtMost(1.25),
        )?;
        self.row(
            "`run -j 2`, 20,000 fixtures",
            &many,
            "2,000 fixtures",
            &few,
            Target::TimeAtMost(12.0),
        )
    }

    fn row(
        &mut self,
        work: &str,
        ours: &str,
        name: &str,
        theirs: &str,
        target: Target,
    ) -> Result<()> {
        let [ours, theirs]: [Cost; 2] = self.bench.race([ours, theirs])?;
        let speed_up = theirs.seconds / ours.seconds;
        let ratio = match target {
            Target::TimeAtMost(_) => format!("{:.2}x the time", 1.0 / speed_up),
            _ => format!("{speed_up:.1}x faster"),
        };
        let verdict = match target {
            Target::Faster(factor) => self.verdict(speed_up >= factor, &format!("{factor}x")),
            Target::FasterInHalfTheMemory(factor) => {
                let is_met = speed_up >= factor && ours.mebibytes * 2.0 <= theirs.mebibytes;
                self.verdict(is_met, &format!("{factor}x, half the memory"))
            }
            Target::TimeAtMost(factor) => {
                self.verdict(1.0 / speed_up <= factor, &format!("at most {factor}x"))
            }
            Target::None => String::new(),
        };
        println!("| {work} | {ours} | {name} | {theirs} | {ratio} | {verdict} |");
        Ok(io::stdout().flush()?)
    }

    fn verdict(&mut self, is_met: bool, target: &str) -> String {
        self.all_met &= is_met;
        format!("{target}{}", if is_met { "" } else { ": **missed**" })
    }
}

/// A command line with its relative paths made absolute, since it will run in another folder.
fn from_anywhere(line: &str) -> Result<String> {
    let resolve = |word: &str| match path::Path::new(word).is_file() {
        true => Ok(path::absolute(word)?.to_str().context("the path is not UTF-8")?.to_owned()),
        false => Ok(word.to_owned()),
    };
    Ok(line.split_whitespace().map(resolve).collect::<Result<Vec<_>>>()?.join(" "))
}
