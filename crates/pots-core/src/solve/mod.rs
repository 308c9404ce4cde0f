//! Finds a shortest plan, by the cheapest method that applies to the puzzle.
//!
//! Each method has a folder, and uses only the model and `limits`. None knows of another, or of
//! any judge's format.

mod limits;
mod obstacle;
mod plan;
mod search;
mod two_pots;

pub use limits::{DEFAULT_MAX_STATES, SearchError};
pub use obstacle::Obstacle;
pub use plan::{Plan, Solution, Step, TooManySteps};
pub(crate) use two_pots::{Cycle, Cycles, Route, kinds_of_round};

use crate::model::Puzzle;
use search::Outcome;

/// Solves a puzzle by arithmetic where it can, and by [`search()`] where it must. Both give the
/// same plan.
///
/// Two pots with a tap and a drain take O(log capacity) time and no search.
///
/// # Errors
/// Only those of [`search()`], which is given `max_states`.
///
/// ```
/// use pots_core::{Goal, Obstacle, Puzzle, Solution, solve};
///
/// let puzzle = Puzzle::new(&[6, 9], Goal::AnyPot(5))?;
/// let Solution::Impossible(why) = solve(&puzzle, 1000)? else { unreachable!() };
/// assert_eq!(why, Obstacle::CommonFactor { factor: 3, target: 5 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn solve(puzzle: &Puzzle, max_states: u64) -> Result<Solution, SearchError> {
    let route = match Cycles::of(puzzle).and_then(Cycles::shortest) {
        Some(cycle) => cycle.into(),
        None if let Some(obstacle) = Obstacle::find(puzzle) => {
            return Ok(Solution::Impossible(obstacle));
        }
        None if let Some(route) = two_pots::shortest_route(puzzle) => route,
        None => return search(puzzle, max_states),
    };
    Ok(Solution::Plan(Plan::new(puzzle, route)))
}

/// Solves a puzzle by breadth-first search alone. Prefer [`solve`], which calls this if it must.
///
/// A *state* is a level for each pot. With N pots, each state met costs O(N²) moves and a few dozen
/// bytes at most. Two empty pots have at most 2(A + B) states.
///
/// # Errors
/// If the search meets more than `max_states` states, or cannot number them.
///
/// ```
/// use pots_core::{Goal, Puzzle, SearchError, search};
///
/// let puzzle = Puzzle::new(&[99, 100], Goal::AnyPot(50))?;
/// assert_eq!(search(&puzzle, 400)?.plan().unwrap().len(), 196);
/// assert_eq!(search(&puzzle, 100).unwrap_err(), SearchError::OutOfStates(100));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search(puzzle: &Puzzle, max_states: u64) -> Result<Solution, SearchError> {
    Ok(match search::run(puzzle, max_states)? {
        Outcome::Found(moves) => Solution::Plan(Plan::new(puzzle, moves.into())),
        Outcome::Exhausted { states } => Solution::Impossible(Obstacle::Exhausted { states }),
    })
}
