//! What `pots` is timed against: each job as a competent programmer would do it, or its bare cost.
//! Every baseline buffers its output, and none clears or allocates more than it must.

mod puzzles;
mod solutions;
mod system;

use std::env;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["pour-water-bfs"] => solutions::pour_water_bfs(),
        ["one-cycle"] => solutions::one_cycle(),
        ["poj-bfs"] => solutions::poj_bfs(),
        ["both-cycles"] => solutions::both_cycles(),
        ["write", size] => system::write_zeros(size.parse()?),
        ["spawn", folder, program] => system::spawn_loop(folder, program),
        ["pathfinding", capacities @ .., "--target", levels] => {
            puzzles::pathfinding(capacities, levels)
        }
        ["search", capacities @ .., "--target", amount] => puzzles::search(capacities, amount),
        _ => bail!("unknown baseline: {args:?}"),
    }
}
