//! The table of results, and the targets that its rows are held to.

use anyhow::Result;

use crate::measure::{Cost, Runner};

/// One side of a comparison: its name in the table, and its command line.
pub type Side<'a> = (&'a str, &'a str);

/// What our side of a comparison must achieve.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times faster than the baseline.
    Faster(f64),
    FasterInHalfTheMemory(f64),
    /// At most this many times the baseline's time.
    TimeAtMost(f64),
    /// The row is for information only.
    None,
}

/// Prints each row as soon as it is measured.
pub struct Table<'a> {
    runner: &'a Runner,
    are_targets_met: bool,
}

impl<'a> Table<'a> {
    /// Prints the heading.
    pub fn start(runner: &'a Runner) -> Self {
        println!("| Work | pots | Baseline | Its cost | Ratio | Target |");
        println!("|---|---|---|---|---|---|");
        Self { runner, are_targets_met: true }
    }

    pub fn are_targets_met(&self) -> bool {
        self.are_targets_met
    }

    /// Times both sides, and prints their row.
    pub fn compare(&mut self, ours: Side, baseline: Side, target: Target) -> Result<()> {
        let costs = self.runner.compare([ours.1, baseline.1])?;
        self.comparison_row(ours.0, baseline.0, costs, target);
        Ok(())
    }

    /// Prints a comparison that has been measured already.
    pub fn comparison_row(&mut self, work: &str, baseline: &str, costs: [Cost; 2], target: Target) {
        let [ours, theirs] = costs;
        let speed_up = theirs.seconds / ours.seconds;
        let ratio = if speed_up < 1.0 || matches!(target, Target::TimeAtMost(_)) {
            format!("{:.2}x the time", 1.0 / speed_up)
        } else {
            format!("{speed_up:.1}x faster")
        };
        let (target, is_met) = match target {
            Target::Faster(factor) => (format!("{factor}x"), speed_up >= factor),
            Target::FasterInHalfTheMemory(factor) => (
                format!("{factor}x, half the memory"),
                speed_up >= factor && ours.mebibytes * 2.0 <= theirs.mebibytes,
            ),
            Target::TimeAtMost(factor) => (format!("at most {factor}x"), 1.0 / speed_up <= factor),
            Target::None => (String::new(), true),
        };
        let target = self.record(&target, is_met);
        println!("| {work} | {ours} | {baseline} | {theirs} | {ratio} | {target} |");
    }

    /// Prints a row that has a fixed limit in place of a baseline.
    pub fn limit_row(&mut self, work: &str, cost: Cost, limit: &str, is_met: bool) {
        println!("| {work} | {cost} | | | | {} |", self.record(limit, is_met));
    }

    /// Notes whether a target was met, and returns its cell.
    fn record(&mut self, target: &str, is_met: bool) -> String {
        self.are_targets_met &= is_met;
        format!("{target}{}", if is_met { "" } else { ": **missed**" })
    }
}
