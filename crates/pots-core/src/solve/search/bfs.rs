//! Shortest plans for any puzzle, by breadth-first search.

use std::array;
use std::collections::VecDeque;

use crate::model::puzzle::{Move, Puzzle};
use crate::model::transfer::{Transfer, Water};
use crate::solve::obstacle::Obstacle;
use crate::solve::plan::{Plan, Route, Solution};
use crate::solve::search::encoding::{Code, Surface};
use crate::solve::search::pruning::Pruning;
use crate::solve::search::seen::Seen;

/// A state budget that keeps a search to about a minute and two gigabytes.
pub const DEFAULT_MAX_STATES: u64 = 50_000_000;

/// A search ended without an answer. This never means that there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// The state budget, given here, ran out.
    #[error("the search stopped at its limit of {0} states, so a plan may still exist")]
    OutOfStates(u64),
    /// The states cannot be numbered in 128 bits.
    #[error("these pots are too large to search: they have more than 2^128 states")]
    TooLarge,
}

/// Solves a puzzle by search alone. Prefer [`solve`](crate::solve()), which calls this if it must.
///
/// With N pots, each state met costs O(N²) moves and a few dozen bytes at most. Two empty pots
/// have at most 2(A + B) states.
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
    if puzzle.goal().is_met_by(puzzle.start()) {
        return Ok(Solution::Plan(Plan::new(puzzle, Route { opening: Vec::new(), cycle: None })));
    }
    // A constant number of pots lets the compiler unroll every loop over them.
    let searches = [
        search_pots::<1>,
        search_pots::<2>,
        search_pots::<3>,
        search_pots::<4>,
        search_pots::<5>,
        search_pots::<6>,
        search_pots::<7>,
        search_pots::<8>,
    ];
    searches[puzzle.capacities().len() - 1](puzzle, max_states)
}

fn search_pots<const N: usize>(puzzle: &Puzzle, max_states: u64) -> Result<Solution, SearchError> {
    let capacities = array::from_fn(|pot| puzzle.capacities()[pot]);
    let total = puzzle.is_pour_only().then(|| puzzle.start().iter().sum());
    if let Some(surface) = Surface::<N, u64>::new(capacities, total) {
        return explore(puzzle, &surface, max_states);
    }
    let surface = Surface::<N, u128>::new(capacities, total).ok_or(SearchError::TooLarge)?;
    explore(puzzle, &surface, max_states)
}

fn explore<const N: usize, C: Code>(
    puzzle: &Puzzle,
    surface: &Surface<N, C>,
    max_states: u64,
) -> Result<Solution, SearchError> {
    let capacities: [u64; N] = array::from_fn(|pot| puzzle.capacities()[pot]);
    let mut levels: [u64; N] = array::from_fn(|pot| puzzle.start()[pot]);
    let moves: Vec<Move> = puzzle.moves().collect();
    let pruning = Pruning::new(&moves, capacities);
    let mut tree = Tree { arrivals: vec![moves.len() as u8], child_counts: Vec::new() };
    let (mut queue, mut seen) = (VecDeque::new(), Seen::new());
    if let Some(code) = surface.around(&levels).code() {
        seen.insert(code);
    }
    let transfers: Vec<_> = moves.iter().copied().map(Transfer::from).collect();
    let mut children = [(0, C::zero()); 128];
    loop {
        let water = Water::new(&capacities, &levels);
        // Whether a state is new is a coin toss, so this loop does not branch on it.
        let (vicinity, mut count) = (surface.around(&levels), 0);
        for index in pruning.worth_trying(&levels, tree.arrivals[tree.child_counts.len()]) {
            let transfer = transfers[usize::from(index)];
            let code = vicinity.code_after(transfer, water.flow(transfer));
            children[count] = (index, code);
            count += usize::from(!seen.contains(code));
        }
        let first_child = tree.arrivals.len();
        for &(index, code) in &children[..count] {
            // Two of this state's moves may lead to the same new one.
            if !seen.insert(code) {
                continue;
            }
            if tree.arrivals.len() as u64 >= max_states {
                return Err(SearchError::OutOfStates(max_states));
            }
            let mut child = water;
            child.play(transfers[usize::from(index)]);
            if puzzle.goal().is_met_by(&child.levels::<N>()) {
                let mut path = tree.path_to_next_parent(first_child, &moves);
                path.push(moves[usize::from(index)]);
                return Ok(Solution::Plan(Plan::new(puzzle, Route { opening: path, cycle: None })));
            }
            queue.push_back(code);
            tree.arrivals.push(index);
        }
        tree.child_counts.push((tree.arrivals.len() - first_child) as u8);
        seen.adapt(surface.size);
        let Some(code) = queue.pop_front() else {
            let states = tree.arrivals.len() as u64;
            return Ok(Solution::Impossible(Obstacle::Exhausted { states }));
        };
        levels = surface.decode(code);
    }
}

/// The search tree in two bytes a state. States are indexed in the order they were met, so each
/// one's children are adjacent, and counts are enough to find a parent.
struct Tree {
    /// The index of the move that first reached each state.
    arrivals: Vec<u8>,
    /// How many new states each expanded state led to.
    child_counts: Vec<u8>,
}

impl Tree {
    /// The moves to the state being expanded, whose children start at `first_child`.
    fn path_to_next_parent(&self, mut first_child: usize, moves: &[Move]) -> Vec<Move> {
        let mut state = self.child_counts.len();
        let mut path = Vec::new();
        for (parent, &count) in self.child_counts.iter().enumerate().rev() {
            first_child -= usize::from(count);
            if first_child <= state {
                path.push(moves[usize::from(self.arrivals[state])]);
                state = parent;
            }
        }
        path.reverse();
        path
    }
}
