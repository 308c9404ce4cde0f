//! The rows for `pots solve` and `pots check`.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{self, Path};

use anyhow::{Context, Result};
use pots_core::{Format, Generator};

use crate::measure::Runner;
use crate::table::{Side, Table, Target};

/// Writes the inputs and builds the C++ solution. The judge's rows use those too.
pub fn prepare(runner: &Runner, seed: u64) -> Result<()> {
    // `pots gen` refuses to put this many cases in one `poj` or `pour1` input.
    for format in [Format::Poj, Format::PourWater, Format::Pour1] {
        let file = BufWriter::new(File::create(runner.path(&format!("{format}.in")))?);
        format.write_input(20_000, Generator::new(format).random(seed), file)?;
    }
    for (file, max) in [("small.in", 30), ("medium.in", 1000), ("huge.in", pots_core::MAX_AMOUNT)] {
        runner.run(&format!("pots gen -f jugs --cases 1000000 --seed {seed} --max {max}"), file)?;
    }
    runner.run("pots solve -f pour-water pour-water.in", "pour-water.answer")?;
    fs::write(runner.path("one.in"), "3 5 4\n")?;
    fs::write(runner.path("long.in"), "50000001 50000002 25000001\n")?;
    fs::write(runner.path("poj.cpp"), include_str!("poj.cpp"))?;
    runner.run("g++ -O2 -o poj-cpp poj.cpp", "output").map(drop)
}

/// One input for `pots solve`, and the solutions that it is timed against.
struct Workload {
    format: Format,
    /// More options for `pots solve`, each after a space.
    options: &'static str,
    input: &'static str,
    size: &'static str,
    baselines: &'static [(Side<'static>, Target)],
}

const POUR_WATER: Workload = Workload {
    format: Format::PourWater,
    options: "",
    input: "pour-water.in",
    size: "20,000 cases",
    baselines: &[
        (("table BFS", "baseline pour-water-bfs"), Target::None),
        (("one cycle", "baseline one-cycle"), Target::Faster(5.0)),
    ],
};

const WORKLOADS: [Workload; 5] = [
    POUR_WATER,
    Workload {
        options: " --engine bfs",
        baselines: &[(("table BFS", "baseline pour-water-bfs"), Target::None)],
        ..POUR_WATER
    },
    Workload {
        format: Format::Poj,
        input: "poj.in",
        baselines: &[(("table BFS", "baseline poj-bfs"), Target::None)],
        ..POUR_WATER
    },
    Workload {
        format: Format::Pour1,
        input: "pour1.in",
        baselines: &[(("both cycles", "baseline both-cycles"), Target::Faster(50.0))],
        ..POUR_WATER
    },
    Workload {
        format: Format::Poj,
        options: "",
        input: "one.in",
        size: "one case",
        baselines: &[(("a C++ BFS", "./poj-cpp"), Target::TimeAtMost(0.8))],
    },
];

/// Every solution's answers are checked before it is timed.
pub fn speed(runner: &Runner, table: &mut Table, peers: &[String]) -> Result<()> {
    for Workload { format, options, input, size, baselines } in WORKLOADS {
        let work = format!("`solve{options}`, `{format}`, {size}");
        let ours = format!("pots solve -f {format}{options}");
        let mut time_against = |(name, command): Side, target| {
            let [ours, theirs] = [&*ours, command].map(|command| format!("{command} < {input}"));
            table.compare((&work, &ours), (name, &theirs), target)
        };
        // The judge's limits also stop a peer that was written for another format.
        let verify = |command: &str| {
            let judge = format!("pots-judge run {input} -f {format} --time-limit 60s");
            runner.run(&format!("{judge} -- {command}"), "output")
        };
        verify(&ours)?;
        for &(baseline, target) in baselines {
            verify(baseline.1)?;
            time_against(baseline, target)?;
        }
        for peer in peers {
            let command = with_absolute_paths(peer)?;
            match verify(&command) {
                Ok(_) => time_against((&format!("`{peer}`"), &command), Target::None)?,
                Err(_) => eprintln!("not timed: `{peer}` does not answer {work}"),
            }
        }
    }

    let size = fs::metadata(runner.path("pour-water.answer"))?.len();
    let work = format!("`solve`, `pour-water`, {} MB out", size / 1_000_000);
    table.compare(
        (&work, "pots solve -f pour-water < pour-water.in"),
        ("writing as many zeros", &format!("baseline write {size}")),
        Target::TimeAtMost(1.25),
    )?;
    table.compare(
        ("`solve --count`, 10^6 cases near 10^18", "pots solve --count huge.in"),
        ("as many up to 1000", "pots solve --count medium.in"),
        Target::TimeAtMost(10.0),
    )
}

pub fn check(table: &mut Table) -> Result<()> {
    let ours = "pots check -f pour-water pour-water.in pour-water.answer";
    let baseline = ("`wc -w`", "wc -w pour-water.answer");
    table.compare(("`check`, the `pour-water` answer", ours), baseline, Target::Faster(3.0))
}

pub fn memory(runner: &Runner, table: &mut Table) -> Result<()> {
    for (size, input) in [("a plan of 10^8 moves", "long.in"), ("10^6 cases", "small.in")] {
        let solve = runner.run(&format!("pots solve {input}"), "long.answer")?;
        let check = runner.run(&format!("pots check {input} long.answer"), "output")?;
        for (command, cost) in [("solve", solve), ("check", check)] {
            let work = format!("`{command}`, {size}");
            table.limit_row(&work, cost, "under 10 MiB", cost.mebibytes < 10.0);
        }
    }
    Ok(())
}

/// A command line that names the same files when it runs in the scratch folder.
fn with_absolute_paths(line: &str) -> Result<String> {
    let resolve = |word: &str| match Path::new(word).is_file() {
        true => Ok(path::absolute(word)?.to_str().context("the path is not UTF-8")?.to_owned()),
        false => Ok(word.to_owned()),
    };
    Ok(line.split_whitespace().map(resolve).collect::<Result<Vec<_>>>()?.join(" "))
}
