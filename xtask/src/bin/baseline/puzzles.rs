//! Searches for puzzles of more than two pots. Each prints the length of a shortest plan.

use anyhow::{Context, Result};
use pots_core::{Goal, Puzzle};

/// A search that needs more states than this is too slow to time over several rounds.
const MAX_STATES: u64 = 10_000_000;

/// Five pots have this many moves: each can be filled, emptied or poured into four others.
const MAX_MOVES: usize = 30;

/// Our own search, without the methods that let `pots plan` avoid it.
pub fn search(capacities: &[&str], amount: &str) -> Result<()> {
    let capacities = capacities.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()?;
    let puzzle = Puzzle::new(&capacities, Goal::AnyPot(amount.parse()?))?;
    println!("{}", pots_core::search(&puzzle, MAX_STATES)?.plan().context("no plan")?.len());
    Ok(())
}

/// The pathfinding crate's BFS, for three to five pots with a level for each, such as `4,4,0`.
pub fn pathfinding(capacities: &[&str], levels: &str) -> Result<()> {
    let parse =
        |words: &[&str]| words.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>();
    let search = [shortest::<3>, shortest::<4>, shortest::<5>][capacities.len() - 3];
    let levels: Vec<_> = levels.split(',').collect();
    println!("{}", search(&parse(capacities)?, &parse(&levels)?)?);
    Ok(())
}

fn shortest<const N: usize>(capacities: &[u32], goal: &[u32]) -> Result<usize> {
    let (capacities, goal): ([u32; N], [u32; N]) = (capacities.try_into()?, goal.try_into()?);
    let successors = |&levels: &[u32; N]| {
        let (mut states, mut count) = ([levels; MAX_MOVES], 0);
        for from in 0..N {
            for level in [capacities[from], 0].into_iter().filter(|&level| level != levels[from]) {
                states[count][from] = level;
                count += 1;
            }
            for to in (0..N).filter(|&to| to != from) {
                let amount = levels[from].min(capacities[to] - levels[to]);
                if amount > 0 {
                    states[count][from] -= amount;
                    states[count][to] += amount;
                    count += 1;
                }
            }
        }
        states.into_iter().take(count)
    };
    let path = pathfinding::prelude::bfs(&[0; N], successors, |levels| *levels == goal);
    Ok(path.context("no plan")?.len() - 1)
}
