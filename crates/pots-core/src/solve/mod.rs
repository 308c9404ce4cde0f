//! Finds a shortest plan, by the cheapest method that applies to the puzzle.
//!
//! Each method has a folder, and uses only the model and `limits`. None knows of another, or of
//! any judge's format.

mod distance;
mod limits;
mod obstacle;
mod plan;
mod search;
mod two_pots;

pub use limits::{DEFAULT_MAX_STATES, SearchError};
pub use obstacle::Obstacle;
pub use plan::{Plan, Solution, Step, TooManySteps};
pub(crate) use search::is_for_perimeter;
pub(crate) use two_pots::{Cycle, Cycles, Route, kinds_of_round};

use crate::model::{Move, Puzzle};
use limits::Budget;
use search::Outcome;

/// The states spent on pots that are too large for both the formula and the search, in case the
/// plan is very short. They take a few milliseconds.
const BRIEF_TRY: u64 = 1 << 14;

/// Solves a puzzle by arithmetic where it can, and by [`search()`] where it must. Both give the
/// same plan.
///
/// With a tap and a drain, two pots take O(log capacity) time and no search. More pots need no
/// search either if the goal is one amount. They need a table, with at most one entry for each
/// amount up to all the capacities together, and each entry counts as a state.
///
/// # Errors
/// Those of [`search()`], which the table can also cause.
///
/// ```
/// use pots_core::{Goal, Obstacle, Puzzle, Solution, solve};
///
/// let puzzle = Puzzle::new(&[6, 9], Goal::AnyPot(5))?;
/// let Solution::Impossible(why) = solve(&puzzle, 1000)? else { unreachable!() };
/// assert_eq!(why, Obstacle::CommonFactor { factor: 3, target: 5 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle, max_states: u64) -> Result<Solution, SearchError> {
    solve_with_progress(puzzle, max_states, |_| {})
}

/// Like [`solve`], but calls `on_progress` with the number of states so far, several times a second
/// while that number grows. A small puzzle ends before the first call.
///
/// # Errors
/// Those of [`solve`].
pub fn solve_with_progress(
    puzzle: &Puzzle,
    max_states: u64,
    mut on_progress: impl FnMut(u64),
) -> Result<Solution, SearchError> {
    let mut budget = Budget { max_states, on_progress: &mut on_progress };
    let route = if puzzle.goal().is_met_by(puzzle.start()) {
        Vec::new().into()
    } else if let Some(obstacle) = Obstacle::find(puzzle) {
        return Ok(Solution::Impossible(obstacle));
    } else if let Some(route) = two_pots::shortest_route(puzzle) {
        route
    } else if let Some(moves) = by_formula(puzzle, &mut budget)? {
        moves.into()
    } else {
        return by_search(puzzle, &mut budget);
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
    by_search(puzzle, &mut Budget { max_states, on_progress: &mut |_| {} })
}

fn by_formula(puzzle: &Puzzle, budget: &mut Budget) -> Result<Option<Vec<Move>>, SearchError> {
    if distance::is_within_reach(puzzle) || !search::is_too_large(puzzle) {
        return distance::shortest_moves(puzzle, budget);
    }
    let max_states = budget.max_states.min(BRIEF_TRY);
    let mut brief = Budget { max_states, on_progress: budget.on_progress };
    distance::shortest_moves(puzzle, &mut brief).or(Err(SearchError::TooLarge))
}

fn by_search(puzzle: &Puzzle, budget: &mut Budget) -> Result<Solution, SearchError> {
    Ok(match search::run(puzzle, budget)? {
        Outcome::Found(moves) => Solution::Plan(Plan::new(puzzle, moves.into())),
        Outcome::Exhausted { states } => Solution::Impossible(Obstacle::Exhausted { states }),
    })
}
