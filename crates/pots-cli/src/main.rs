//! The `pots` program. This file picks the command, and turns its result into an exit code.

#![forbid(unsafe_code)]

mod commands;
mod files;
mod protocol;
mod render;

use std::env;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{check, generate, plan, solve, validate};
use crate::protocol::{Outcome, adapt_arguments};

/// The exit code for bad usage, bad input or an I/O error.
const ERROR: u8 = 2;

/// Solves water-jug puzzles, and checks answers to them
#[derive(Parser)]
#[command(
    name = "pots",
    version,
    arg_required_else_help = true,
    defer = true,
    after_help = "\
Examples:
  echo 3 5 4 | pots solve          Answer a POJ 3414 input
  pots check input.txt mine.txt    Say what is wrong with an answer
  pots plan 3 5 --target 4         Explain a puzzle, move by move"
)]
enum Command {
    /// Read a judge's input and print the judge's answer
    Solve(solve::Args),
    /// Replay an answer, and accept any plan that the format allows
    Check(check::Args),
    /// Explain and draw a shortest plan for 1 to 16 pots
    Plan(plan::Args),
    /// Print a random input
    Gen(generate::Args),
    /// Hold an input to the official limits and exact layout
    Validate(validate::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load the script
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let mut words = env::args_os().skip(1).filter_map(|arg| arg.into_string().ok());
    let name = words.find(|word| Command::has_subcommand(word)).unwrap_or_default();
    // A judge takes exit code 2 from a checker to mean that the contestant's answer was unreadable,
    // so `check` reports its own errors, even those of usage, with another code.
    let is_checker = name == "check";
    let (error_code, label) = if is_checker {
        (Outcome::Failed as u8, Outcome::Failed.label())
    } else {
        (ERROR, "error:")
    };
    let outcome = match parse_arguments(&name) {
        Ok(command) => run(command),
        Err(usage) => {
            let code = if usage.use_stderr() { error_code } else { 0 };
            usage.print().map(|()| code).context(files::CANNOT_PRINT)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        if !is_checker && files::is_caused_by(&error, ErrorKind::BrokenPipe) {
            return 0;
        }
        files::tell(format_args!("{label} {error:#}"));
        error_code
    }))
}

fn parse_arguments(name: &str) -> Result<Command, clap::Error> {
    let mut error = match Command::try_parse() {
        Ok(command) => return Ok(command),
        Err(error) => error,
    };
    let mut program = Command::command();
    program.build();
    // Other judges call `check` and `validate`, so arguments that fail are tried again as theirs.
    if let ("check" | "validate", Some(command)) = (name, program.find_subcommand(name)) {
        return Command::try_parse_from(adapt_arguments(command, env::args_os()));
    }
    if name == "solve"
        && let Some(ContextValue::String(extra)) = error.get(ContextKind::InvalidArg)
        && extra.parse::<u64>().is_ok()
    {
        let tip = "cases come from a file or from standard input: echo 3 5 4 | pots solve";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    Err(error)
}

fn run(command: Command) -> Result<u8> {
    match command {
        Command::Solve(args) => solve::run(&args).map(|()| 0),
        Command::Check(args) => check::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Gen(args) => generate::run(&args).map(|()| 0),
        Command::Validate(args) => validate::run(&args),
        Command::Completions { shell } => {
            // The script goes into memory first, because `generate` panics if its writer fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "pots", &mut script);
            files::print(|output| output.write_all(&script)).map(|()| 0)
        }
    }
}
