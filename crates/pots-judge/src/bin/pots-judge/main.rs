//! The `pots-judge` program: arguments in, exit codes out.

mod console;
mod grade;
mod options;
mod run;
mod stress;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use pots_core::text::counted;
use pots_core::{Format, answer_cases};
use pots_judge::display_path;
use pots_judge::exec::{WARDEN_COMMAND, serve_as_warden};
use pots_judge::judge::Verdict;
use pots_judge::suite::builtin;
use pots_judge::toolchain::SOLVER_COMMAND;

use crate::console::Console;

/// Judges, stress-tests and grades solutions to the water-jug problems
#[derive(Parser)]
#[command(
    name = "pots-judge",
    version,
    arg_required_else_help = true,
    after_help = "\
Exit codes: 0 all accepted, 1 a solution failed or a snapshot differs, 2 bad usage or any JE

Examples:
  pots-judge stress --format poj --source main.cpp             Find the smallest failing input
  pots-judge run tests/ --format poj -- ./a.out                Judge a folder of fixtures
  pots-judge grade submissions/ --format poj --csv grades.csv  Grade a class

The limits catch accidents. They are not a sandbox: a solution runs with your rights."
)]
enum Command {
    /// Judge a solution on folders of fixtures
    Run(run::Args),
    /// Find the smallest input that breaks a solution
    Stress(stress::Args),
    /// Build and judge every source file in a folder
    Grade(grade::Args),
    /// Write the built-in suite as fixtures, overwriting nothing
    New {
        /// The folder to write to
        dir: PathBuf,
        /// The problem to make fixtures for
        #[arg(short, long)]
        format: Format,
    },
    #[command(name = WARDEN_COMMAND, hide = true)]
    Warden,
    #[command(name = SOLVER_COMMAND, hide = true)]
    Solver { format: Format },
}

/// How a command ended, from best to worst. The numbers are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Trouble = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Passed,
            Verdict::JudgeError => Self::Trouble,
            _ => Self::Failed,
        }
    }
}

fn main() -> ExitCode {
    let mut console = Console::default();
    let status = run(Command::parse(), &mut console);
    let status = console.finish().and(status).unwrap_or_else(|error| {
        // If this fails too, there is nowhere left to say so.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn run(command: Command, console: &mut Console) -> Result<Status> {
    match command {
        Command::Run(args) => return run::run(args, console),
        Command::Stress(args) => return stress::run(args, console),
        Command::Grade(args) => return grade::run(args, console),
        Command::New { dir, format } => {
            let count = builtin::write_suite(&dir, format, builtin::DEFAULT_SEED)?.len() as u64;
            console.print(&format!("wrote {} to {}\n", counted(count, "case"), display_path(dir)));
        }
        Command::Warden => serve_as_warden()?,
        Command::Solver { format } => answer_cases(format.into(), io::stdin(), io::stdout())?,
    }
    Ok(Status::Passed)
}
