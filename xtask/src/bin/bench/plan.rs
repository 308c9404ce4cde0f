//! The rows for `pots plan`.

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::measure::{Cost, Runner};
use crate::table::{Table, Target};

const MAX_CAPACITY: u64 = 1_000_000;

pub fn rows(runner: &Runner, table: &mut Table, seed: u64) -> Result<()> {
    level_for_every_pot(runner, table)?;
    one_amount_against_the_search(runner, table, &mut Rng::with_seed(seed))?;
    one_amount_in_large_pots(runner, table, &mut Rng::with_seed(seed))
}

fn level_for_every_pot(runner: &Runner, table: &mut Table) -> Result<()> {
    for (puzzle, factor) in [
        ("701 853 997 --target 350,426,0", 5.0),
        ("71 83 97 101 --target 35,41,48,0", 5.0),
        ("13 17 19 23 29 --target 6,8,9,11,0", 20.0),
    ] {
        let costs = compare_plans(runner, "pathfinding", puzzle)?;
        let target = Target::FasterInHalfTheMemory(factor);
        table.comparison_row(&format!("`plan {puzzle}`"), "pathfinding", costs, target);
    }
    Ok(())
}

/// Times a slow puzzle for each number of pots, and shows the one with the median ratio.
fn one_amount_against_the_search(runner: &Runner, table: &mut Table, rng: &mut Rng) -> Result<()> {
    let time = |pots| compare_plans(runner, "search", &slow_puzzle(runner, pots, rng));
    let mut costs = (4..=8).map(time).collect::<Result<Vec<_>>>()?;
    let speed_up = |[ours, search]: &[Cost; 2]| search.seconds / ours.seconds;
    costs.sort_by(|a, b| speed_up(a).total_cmp(&speed_up(b)));
    let work = "`plan`, one amount, 4 to 8 pots; the median of 5 puzzles";
    table.comparison_row(work, "the search alone", costs[costs.len() / 2], Target::Faster(100.0));
    Ok(())
}

/// Runs ten puzzles for each number of pots, and shows the most time and the most memory.
fn one_amount_in_large_pots(runner: &Runner, table: &mut Table, rng: &mut Rng) -> Result<()> {
    let mut worst = Cost { seconds: 0.0, mebibytes: 0.0 };
    for pots in (3..=8).flat_map(|pots| [pots; 10]) {
        let puzzle = random_puzzle(pots, MAX_CAPACITY, rng);
        let cost = runner.run(&format!("pots plan {puzzle}"), "output")?;
        worst.seconds = worst.seconds.max(cost.seconds);
        worst.mebibytes = worst.mebibytes.max(cost.mebibytes);
    }
    let work = "`plan`, one amount, 3 to 8 pots of up to 10^6; the worst of 60 puzzles";
    let is_met = worst.seconds < 1.0 && worst.mebibytes < 100.0;
    table.limit_row(work, worst, "under 1 s and 100 MiB", is_met);
    Ok(())
}

/// Times `pots plan` against a baseline, once their plans are seen to be equally long.
fn compare_plans(runner: &Runner, baseline: &str, puzzle: &str) -> Result<[Cost; 2]> {
    let (ours, theirs) = (format!("pots plan {puzzle}"), format!("baseline {baseline} {puzzle}"));
    let length = format!(" {} moves", runner.output_of(&theirs)?.trim());
    ensure!(runner.output_of(&ours)?.contains(&length), "`{ours}` does not take{length}");
    runner.compare([&ours, &theirs])
}

/// Draws ever larger puzzles until the search needs half a second to solve one.
fn slow_puzzle(runner: &Runner, pots: usize, rng: &mut Rng) -> String {
    let mut max = 100;
    loop {
        let puzzle = random_puzzle(pots, max, rng);
        match runner.run(&format!("baseline search {puzzle}"), "output") {
            Ok(cost) if cost.seconds >= 0.5 => return puzzle,
            Ok(_) => max += max / 4,
            // The search gave up.
            Err(_) => max -= max / 4,
        }
    }
}

/// The arguments of a solvable puzzle with one amount as its goal.
fn random_puzzle(pots: usize, max: u64, rng: &mut Rng) -> String {
    let capacities: Vec<_> = (0..pots).map(|_| rng.u64(1..=max)).collect();
    let (factor, largest) =
        capacities.iter().fold((0, 0), |(factor, most), &size| (gcd(factor, size), size.max(most)));
    let words: Vec<_> = capacities.iter().map(u64::to_string).collect();
    format!("{} --target {}", words.join(" "), factor * rng.u64(1..=largest / factor))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
