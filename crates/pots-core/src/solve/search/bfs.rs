//! The search itself.

use std::array;
use std::collections::VecDeque;

use super::encoding::{Code, Encoding};
use super::seen::Seen;
use super::successors::Successors;
use super::tree::Tree;
use crate::model::{MAX_POTS, Move, Puzzle};
use crate::solve::limits::SearchError;

/// How a search that stayed within its limits ended.
pub(in crate::solve) enum Outcome {
    /// The shortest plan that comes first in the order of [`Move`].
    Found(Vec<Move>),
    /// None of the reachable states, which are counted here, meets the goal.
    Exhausted { states: u64 },
}

pub(in crate::solve) fn run(puzzle: &Puzzle, max_states: u64) -> Result<Outcome, SearchError> {
    if puzzle.goal().is_met_by(puzzle.start()) {
        return Ok(Outcome::Found(Vec::new()));
    }
    // A constant number of pots lets the compiler unroll every loop over them.
    let searches: [_; MAX_POTS] = [
        with_narrowest_codes::<1, 1>,
        with_narrowest_codes::<2, 1>,
        with_narrowest_codes::<3, 1>,
        with_narrowest_codes::<4, 1>,
        with_narrowest_codes::<5, 1>,
        with_narrowest_codes::<6, 1>,
        with_narrowest_codes::<7, 1>,
        with_narrowest_codes::<8, 2>,
    ];
    searches[puzzle.capacities().len() - 1](puzzle, max_states)
}

/// Searches `N` pots, whose sets of moves take `WORDS` words.
fn with_narrowest_codes<const N: usize, const WORDS: usize>(
    puzzle: &Puzzle,
    max_states: u64,
) -> Result<Outcome, SearchError> {
    let capacities = array::from_fn(|pot| puzzle.capacities()[pot]);
    let total = puzzle.is_pour_only().then(|| puzzle.start().iter().sum());
    if let Some(encoding) = Encoding::new(capacities, total) {
        return bfs::<N, WORDS, u64>(puzzle, &encoding, max_states);
    }
    let encoding = Encoding::new(capacities, total).ok_or(SearchError::TooLarge)?;
    bfs::<N, WORDS, u128>(puzzle, &encoding, max_states)
}

fn bfs<const N: usize, const WORDS: usize, C: Code>(
    puzzle: &Puzzle,
    encoding: &Encoding<N, C>,
    max_states: u64,
) -> Result<Outcome, SearchError> {
    let moves: Vec<Move> = puzzle.moves().collect();
    let mut successors = Successors::<N, WORDS, C>::new(&moves, encoding);
    let (mut queue, mut seen, mut tree) = (VecDeque::new(), Seen::new(), Tree::new());
    let mut levels = array::from_fn(|pot| puzzle.start()[pot]);
    if let Some(code) = encoding.around(&levels).code() {
        seen.insert(code);
    }
    loop {
        for next in successors.unseen(&levels, tree.last_move(), &seen) {
            // Two moves from one state may lead to the same new one.
            if !seen.insert(next.code) {
                continue;
            }
            if tree.len() >= max_states {
                return Err(SearchError::OutOfStates(max_states));
            }
            tree.add_child(next.move_index);
            if puzzle.goal().is_met_by(&next.levels) {
                return Ok(Outcome::Found(tree.path_to_newest(&moves)));
            }
            queue.push_back(next.code);
        }
        let Some(code) = queue.pop_front() else {
            return Ok(Outcome::Exhausted { states: tree.len() });
        };
        levels = encoding.decode(code);
        tree.advance();
        seen.switch_if_dense(encoding.size);
    }
}
