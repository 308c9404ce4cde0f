//! Whole processes, timed side by side.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wait4::Wait4;

const MIN_ROUNDS: usize = 3;
const MAX_ROUNDS: usize = 501;
const TIME_PER_ROW: Duration = Duration::from_secs(4);
/// Three rounds of a few seconds are too noisy for a thin margin, so a row that can fit this many
/// into this time gets them.
const WANTED_ROUNDS: usize = 11;
const MAX_TIME_PER_ROW: Duration = Duration::from_secs(35);

/// The wall time and peak memory of one run, or the medians of several.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.seconds < 0.01 { 2 } else { usize::from(self.seconds < 0.1) };
        write!(f, "{:.decimals$} ms, {:.1} MiB", self.seconds * 1000.0, self.mebibytes)
    }
}

/// Runs command lines in a scratch folder, which is in memory if the system has `/dev/shm`.
///
/// A command line is words between spaces, and may end with `< FILE`. Our programs need no path.
/// As in a shell, a line that starts with `!` is expected to fail, here with exit code 1.
pub struct Runner {
    folder: TempDir,
    programs: PathBuf,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let folder = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new())?;
        Ok(Self { folder, programs: env::current_exe()?.with_file_name("") })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs a command line, which must succeed, with its output going to the file `output`.
    pub fn run(&self, line: &str, output: &str) -> Result<Cost> {
        let (expected_code, words) = line.strip_prefix('!').map_or((0, line), |rest| (1, rest));
        let (words, input) = words.split_once(" < ").unwrap_or((words, "/dev/null"));
        let mut words = words.split_whitespace().map(|word| match word {
            "pots" | "pots-judge" | "baseline" => self.programs.join(word),
            _ => word.into(),
        });
        let mut command = Command::new(words.next().context("an empty command")?);
        command.args(words).current_dir(&self.folder).env("LC_ALL", "C").stderr(Stdio::null());
        // Cargo's folders there would slow the start of every dynamically linked program.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(File::open(self.path(input))?).stdout(File::create(self.path(output))?);

        let started = Instant::now();
        let ended = command.spawn().with_context(|| format!("cannot start `{line}`"))?.wait4()?;
        let seconds = started.elapsed().as_secs_f64();
        ensure!(ended.status.code() == Some(expected_code), "`{line}` ended with {}", ended.status);
        Ok(Cost { seconds, mebibytes: ended.rusage.maxrss as f64 / f64::from(1 << 20) })
    }

    /// Runs a command line, and returns what it printed.
    pub fn output_of(&self, line: &str) -> Result<String> {
        self.run(line, "output")?;
        Ok(fs::read_to_string(self.path("output"))?)
    }

    /// Times two command lines. They take turns, so that a slow moment falls on both alike.
    pub fn compare(&self, lines: [&str; 2]) -> Result<[Cost; 2]> {
        let mut costs = [Vec::new(), Vec::new()];
        let started = Instant::now();
        for round in 0..MAX_ROUNDS {
            let enough = if round < WANTED_ROUNDS { MAX_TIME_PER_ROW } else { TIME_PER_ROW };
            if round >= MIN_ROUNDS && started.elapsed() > enough {
                break;
            }
            for (line, costs) in lines.iter().zip(&mut costs) {
                costs.push(self.run(line, "output")?);
            }
        }
        Ok(costs.map(|costs| Cost {
            seconds: median(costs.iter().map(|cost| cost.seconds)),
            mebibytes: median(costs.iter().map(|cost| cost.mebibytes)),
        }))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
