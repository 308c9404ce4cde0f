//! The search for the two small pots of a judge's case. It meets the same states in the same order
//! as the general search, several times faster, because it has nothing to prepare or decode.
//!
//! The levels of two pots are a point in a rectangle, and every move ends on its perimeter.

use std::mem;

use super::outcome::Outcome;
use crate::model::{Move, Pot, Puzzle, Water};
use crate::solve::limits::{Budget, SearchError};

/// The table of all states is cleared for each search, which pays only while it is this small.
const MAX_CAPACITY: u64 = 1 << 16;

const _: () = assert!(4 * MAX_CAPACITY < u32::MAX as u64, "a level and a position fit in a `u32`");

pub(crate) fn applies_to(puzzle: &Puzzle) -> bool {
    let is_small = |capacity| (1..=MAX_CAPACITY).contains(&capacity);
    matches!(*puzzle.capacities(), [a, b] if is_small(a) && is_small(b)) && !puzzle.is_pour_only()
}

/// Searches a puzzle whose start does not meet its goal.
pub(super) fn bfs(puzzle: &Puzzle, budget: &mut Budget) -> Result<Outcome, SearchError> {
    let mut queue = Queue::new(puzzle);
    for position in 0.. {
        let Some(state) = queue.states.get(position) else { break };
        let levels = state.levels.map(u64::from);
        if position > 0 {
            budget.allow_one_more(position as u64)?;
        }
        if puzzle.goal().is_met_by(&levels) {
            return Ok(Outcome::Found(queue.path_to(position)));
        }
        // The moves are written out so that each is compiled for its own pots.
        queue.visit(position, levels, Move::Fill(Pot::A));
        queue.visit(position, levels, Move::Fill(Pot::B));
        queue.visit(position, levels, Move::Empty(Pot::A));
        queue.visit(position, levels, Move::Empty(Pot::B));
        queue.visit(position, levels, Move::Pour(Pot::A, Pot::B));
        queue.visit(position, levels, Move::Pour(Pot::B, Pot::A));
    }
    Ok(Outcome::Exhausted { states: queue.states.len() as u64 })
}

/// Every state met so far, in order. None is removed, so this is also the search tree.
struct Queue {
    capacities: [u64; 2],
    states: Vec<State>,
    /// Whether each state on the perimeter is in `states`, by its [`Queue::code`].
    seen: Vec<bool>,
}

struct State {
    levels: [u32; 2],
    /// The position of the state that first led here, and the move that did. For the start they
    /// mean nothing.
    parent: u32,
    last_move: Move,
}

impl Queue {
    fn new(puzzle: &Puzzle) -> Self {
        let [[a, b], start] = [puzzle.capacities(), puzzle.start()].map(|both| [both[0], both[1]]);
        let perimeter = 2 * (a + b) as usize;
        let states = Vec::with_capacity(perimeter + 1);
        let mut queue = Self { capacities: [a, b], states, seen: vec![false; perimeter] };
        if start[0].is_multiple_of(a) || start[1].is_multiple_of(b) {
            let code = queue.code(start);
            queue.seen[code] = true;
        }
        queue.push(start, 0, Move::Fill(Pot::A));
        queue
    }

    /// A different number for each point on the perimeter. Two of its sides lead from both pots
    /// empty to both full, as do the other two, and along either pair the total water only grows.
    fn code(&self, [x, y]: [u64; 2]) -> usize {
        let [a, b] = self.capacities;
        (x + y + if x == 0 || y == b { 0 } else { a + b }) as usize
    }

    /// Plays a move from the state at `parent`, and adds the result if it is new.
    #[inline(always)] // Otherwise the move is not a constant, and the search takes 2.5x the time.
    fn visit(&mut self, parent: usize, levels: [u64; 2], action: Move) {
        let levels = Water::new(&self.capacities, &levels).levels_after(action.into());
        let code = self.code(levels);
        if !mem::replace(&mut self.seen[code], true) {
            self.push(levels, parent, action);
        }
    }

    #[inline]
    fn push(&mut self, levels: [u64; 2], parent: usize, last_move: Move) {
        let levels = levels.map(|level| level as u32);
        self.states.push(State { levels, parent: parent as u32, last_move });
    }

    fn path_to(&self, mut position: usize) -> Vec<Move> {
        let mut path = Vec::with_capacity(position);
        while position > 0 {
            path.push(self.states[position].last_move);
            position = self.states[position].parent as usize;
        }
        path.reverse();
        path
    }
}
