//! Remembers how the search reached each state, in four bytes a state.
//!
//! States are numbered in the order they were met, and expanded in the same order. The children of
//! a state therefore have consecutive numbers, and counting them is enough to find a parent.

use super::pruning::MoveIndex;
use crate::model::Move;
use crate::solve::limits::{SearchError, try_push};

pub(super) struct Tree {
    /// The move that first reached each state. The entry for the start means nothing.
    last_moves: Vec<MoveIndex>,
    /// The number of children of each state before the current one. A move gives at most one child.
    child_counts: Vec<MoveIndex>,
    /// The number that the current state's first child has, or will have.
    first_child: usize,
}

impl Tree {
    /// A tree of only the start, which is the *current* state: the one being expanded.
    pub fn new() -> Self {
        Self { last_moves: vec![0], child_counts: Vec::new(), first_child: 1 }
    }

    /// The number of states.
    pub fn len(&self) -> u64 {
        self.last_moves.len() as u64
    }

    /// The move that reached the current state, unless that is the start.
    pub fn last_move(&self) -> Option<MoveIndex> {
        let current = self.child_counts.len();
        (current > 0).then(|| self.last_moves[current])
    }

    pub fn add_child(&mut self, move_index: MoveIndex) -> Result<(), SearchError> {
        try_push(&mut self.last_moves, move_index)
    }

    /// Makes the next state the current one.
    pub fn advance(&mut self) -> Result<(), SearchError> {
        let count = self.last_moves.len() - self.first_child;
        self.first_child = self.last_moves.len();
        try_push(&mut self.child_counts, count as MoveIndex)
    }

    /// The moves from the start to the child that was just added.
    pub fn path_to_newest(&self, moves: &[Move]) -> Result<Vec<Move>, SearchError> {
        let move_to = |state: usize| moves[usize::from(self.last_moves[state])];
        let mut path = vec![move_to(self.last_moves.len() - 1)];
        let (mut state, mut first_child) = (self.child_counts.len(), self.first_child);
        for (parent, &count) in self.child_counts.iter().enumerate().rev() {
            first_child -= usize::from(count);
            if first_child <= state {
                try_push(&mut path, move_to(state))?;
                state = parent;
            }
        }
        path.reverse();
        Ok(path)
    }
}
