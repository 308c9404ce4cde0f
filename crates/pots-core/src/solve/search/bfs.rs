//! The general search.

use std::collections::VecDeque;

use super::encoding::{Code, Encoding};
use super::outcome::Outcome;
use super::seen::Seen;
use super::successors::Successors;
use super::tree::Tree;
use crate::model::{Move, Puzzle, padded};
use crate::solve::limits::{Budget, SearchError};

/// Searches a puzzle whose start does not meet its goal.
pub(super) fn bfs<const N: usize, const WORDS: usize, C: Code>(
    puzzle: &Puzzle,
    encoding: &Encoding<N, C>,
    budget: &mut Budget,
) -> Result<Outcome, SearchError> {
    let moves: Vec<Move> = puzzle.usable_moves().collect();
    let mut levels = padded(puzzle.start());
    let mut successors = Successors::<N, WORDS, C>::new(&moves, encoding, &levels);
    let (mut queue, mut seen, mut tree) = (VecDeque::new(), Seen::new(), Tree::new());
    if let Some(code) = encoding.around(&levels).code() {
        seen.insert(code)?;
    }
    loop {
        for next in successors.unseen(&levels, tree.last_move(), &seen) {
            // Two moves from one state may lead to the same new one.
            if !seen.insert(next.code)? {
                continue;
            }
            budget.allow_one_more(tree.len())?;
            tree.add_child(next.move_index)?;
            if puzzle.goal().is_met_by(&next.levels[..puzzle.capacities().len().min(N)]) {
                return tree.path_to_newest(&moves).map(Outcome::Found);
            }
            queue.try_reserve(1)?;
            queue.push_back(next.code);
        }
        let Some(code) = queue.pop_front() else {
            return Ok(Outcome::Exhausted { states: tree.len() });
        };
        levels = encoding.decode(code);
        tree.advance()?;
        seen.switch_if_dense(encoding.size)?;
    }
}
