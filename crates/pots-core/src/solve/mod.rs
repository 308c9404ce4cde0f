//! Picks the cheapest way to a solution.

pub(crate) mod obstacle;
pub(crate) mod plan;
pub(crate) mod search;
pub(crate) mod two_pots;

use crate::model::puzzle::Puzzle;
use crate::solve::obstacle::Obstacle;
use crate::solve::plan::{Plan, Route, Solution};
use crate::solve::search::bfs::{SearchError, search};
use crate::solve::two_pots::any_start;
use crate::solve::two_pots::cycle::Cycles;

/// Solves a puzzle by arithmetic where it can, and by [`search`] where it must. Both give the
/// same plan.
///
/// Two pots with a tap and a drain take O(log capacity) time and no search.
///
/// # Errors
/// Only those of [`search`], which is given `max_states`.
///
/// ```
/// use pots_core::{Goal, Obstacle, Puzzle, Solution, solve};
///
/// let puzzle = Puzzle::new(&[6, 9], Goal::AnyPot(5))?;
/// let Solution::Impossible(why) = solve(&puzzle, 1000)? else { unreachable!() };
/// assert_eq!(why, Obstacle::CommonFactor { factor: 3, target: 5 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn solve(puzzle: &Puzzle, max_states: u64) -> Result<Solution, SearchError> {
    let route = match Cycles::of(puzzle).and_then(Cycles::shortest) {
        Some(cycle) => Route { opening: Vec::new(), cycle: Some(cycle) },
        None if let Some(obstacle) = Obstacle::find(puzzle) => {
            return Ok(Solution::Impossible(obstacle));
        }
        None if let Some(route) = any_start::shortest(puzzle) => route,
        None => return search(puzzle, max_states),
    };
    Ok(Solution::Plan(Plan::new(puzzle, route)))
}
