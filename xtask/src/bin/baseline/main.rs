//! What `pots` is timed against: the usual ways of doing each job, and its bare cost.

mod solutions;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["textbook-bfs"] => solutions::textbook_bfs(),
        ["one-cycle"] => solutions::one_cycle(),
        ["table-bfs"] => solutions::table_bfs(),
        ["both-cycles"] => solutions::both_cycles(),
        ["write", size] => write_zeros(size.parse()?),
        ["spawn", folder, program] => spawn_loop(folder, program),
        ["pathfinding", capacities @ .., "--target", target] => {
            let numbers = |words: &[&str]| {
                words.iter().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()
            };
            let target = numbers(&target.split(',').collect::<Vec<_>>())?;
            let search = [search::<3>, search::<4>, search::<5>][capacities.len() - 3];
            search(&numbers(capacities)?, &target)
        }
        _ => bail!("unknown baseline: {args:?}"),
    }
}

/// As `dd if=/dev/zero bs=128K` does it.
fn write_zeros(mut left: usize) -> Result<()> {
    let mut output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (mut zeros, mut block) = (File::open("/dev/zero")?, vec![0; 128 * 1024]);
    while left > 0 {
        zeros.read_exact(&mut block)?;
        left -= output.write(&block[..left.min(block.len())])?;
    }
    Ok(())
}

/// Starts the program on every input and waits for it, on two threads, and judges nothing.
fn spawn_loop(folder: &str, program: &str) -> Result<()> {
    let inputs =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let spawn_all = |inputs: &[_]| {
        inputs.iter().try_for_each(|input| {
            ensure!(Command::new(program).stdin(File::open(input)?).status()?.success());
            Ok(())
        })
    };
    let (ours, theirs) = inputs.split_at(inputs.len() / 2);
    thread::scope(|scope| {
        let other = scope.spawn(|| spawn_all(theirs));
        spawn_all(ours).and(other.join().expect("spawning does not panic"))
    })
}

/// The pathfinding crate, with states as small arrays. Prints the length of the plan.
fn search<const N: usize>(capacities: &[u32], target: &[u32]) -> Result<()> {
    let successors = |&levels: &[u32; N]| {
        let mut next = Vec::with_capacity(N * (N + 1));
        for from in 0..N {
            for level in [capacities[from], 0] {
                next.push(std::array::from_fn(|pot| if pot == from { level } else { levels[pot] }));
            }
            for to in (0..N).filter(|&to| to != from) {
                let (mut poured, amount) = (levels, levels[from].min(capacities[to] - levels[to]));
                poured[from] -= amount;
                poured[to] += amount;
                next.push(poured);
            }
        }
        next
    };
    let path = pathfinding::prelude::bfs(&[0; N], successors, |levels| levels == target);
    println!("{}", path.context("no plan")?.len() - 1);
    Ok(())
}
