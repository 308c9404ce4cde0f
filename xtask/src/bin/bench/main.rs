//! `cargo xtask bench`: each speed and memory target, as a row of a Markdown table.
//!
//! `measure` times processes and `table` prints the rows. Each other module holds a group of rows.

mod judge;
mod measure;
mod plan;
mod solve;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::measure::Runner;
use crate::table::Table;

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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Solve,
    Check,
    Memory,
    Plan,
    Judge,
}

fn main() -> Result<ExitCode> {
    let Args { groups, peer, seed } = Args::parse();
    let runner = Runner::new()?;
    solve::prepare(&runner, seed)?;
    let mut table = Table::start(&runner);
    for group in Group::value_variants() {
        match group {
            _ if !groups.is_empty() && !groups.contains(group) => {}
            Group::Solve => solve::speed(&runner, &mut table, &peer)?,
            Group::Check => solve::check(&mut table)?,
            Group::Memory => solve::memory(&runner, &mut table)?,
            Group::Plan => plan::rows(&runner, &mut table, seed)?,
            Group::Judge => judge::rows(&runner, &mut table)?,
        }
    }
    Ok(if table.are_targets_met() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
