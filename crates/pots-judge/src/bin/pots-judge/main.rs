//! The `pots-judge` program: arguments in, exit codes out.

#![forbid(unsafe_code)]

mod console;
mod feedback;
mod grade;
mod options;
mod run;
mod solution;
mod status;
mod stress;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use pots_core::text::counted;
use pots_core::{Format, FormatParser, answer_cases};
use pots_exec::{WARDEN_COMMAND, serve_as_warden};
use pots_files::display_path;
use pots_judge::suite::builtin;
use pots_judge::toolchain::SOLVER_COMMAND;

use crate::console::Console;
use crate::options::require_format;
use crate::status::Status;

/// Judges, stress-tests and grades solutions to the water-jug problems
#[derive(Parser)]
#[command(
    name = "pots-judge",
    version,
    arg_required_else_help = true,
    after_help = "\
Exit codes: 0 all accepted, 1 a solution failed or a snapshot differs, 2 bad usage or any JE

Examples:
  pots-judge stress main.cpp --format poj                    Find the smallest failing input
  pots-judge run tests/ --format poj -- ./a.out              Judge a folder of fixtures
  pots-judge grade class.zip --format poj --gradebook g.csv  Grade a class

Source files are built and run in a sandbox. A command after `--` runs with your own rights."
)]
enum Command {
    /// Judge a solution on folders of fixtures
    Run(run::Args),
    /// Find the smallest input that breaks a solution
    Stress(stress::Args),
    /// Grade every student in a folder or a download
    Grade(grade::Args),
    /// Write the built-in suite as fixtures, overwriting nothing
    New {
        /// The folder to write to
        dir: PathBuf,
        /// The problem to make fixtures for (required)
        #[arg(short, long, value_parser = FormatParser)]
        format: Option<Format>,
        /// Which random cases the suite has; keep yours secret
        #[arg(long, value_name = "S", default_value_t = builtin::DEFAULT_SEED)]
        seed: u64,
        /// The extension of the answer files
        #[arg(long, value_name = "EXTENSION", default_value = "ans")]
        answers: builtin::AnswerExtension,
    },
    #[command(name = WARDEN_COMMAND, hide = true)]
    Warden,
    #[command(name = SOLVER_COMMAND, hide = true)]
    Solver { format: Format },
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
        Command::New { dir, format, seed, answers } => {
            let format = require_format(format)?;
            let count = builtin::write_suite(&dir, format, seed, answers)?.len() as u64;
            console.print(&format!("wrote {} to {}\n", counted(count, "case"), display_path(dir)));
        }
        Command::Warden => serve_as_warden()?,
        Command::Solver { format } => answer_cases(format.into(), io::stdin(), io::stdout())?,
    }
    Ok(Status::Passed)
}
