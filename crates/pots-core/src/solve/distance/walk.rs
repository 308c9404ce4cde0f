//! Follows h down to the goal.

use std::mem;

use super::formula::{Best, Formula};
use super::table::Table;
use crate::model::{MAX_POTS, Move, Pot, Puzzle, Water};
use crate::solve::limits::{SearchError, try_push};

/// A move that the walk may play.
///
/// Moves on different pots commute. So a move that begins no shortest plan will begin none until
/// another move touches one of its pots, and need not be tried again before then.
struct Candidate {
    action: Move,
    pots: [usize; 2],
    /// The number of the move of the plan that it last failed to be, from 1.
    failed_at: usize,
}

/// Plays the first move that lowers h, until h is 0. Returns `None` if at some point no move does.
/// `best` is the formula's value at the start.
pub(super) fn to_goal(
    puzzle: &Puzzle,
    formula: &Formula,
    table: &Table,
    mut best: Best,
) -> Result<Option<Vec<Move>>, SearchError> {
    let candidate =
        |action: Move| Candidate { action, pots: action.pots().map(Pot::index), failed_at: 0 };
    let mut candidates: Vec<_> = puzzle.usable_moves().map(candidate).collect();
    let mut water = Water::new(puzzle.capacities(), puzzle.start());
    let (mut plan, mut next) = (Vec::new(), Best::default());
    // For each pot, the number of the last move of the plan that touched it.
    let mut touched_at = [0; MAX_POTS];
    'walk: while best.estimate > 0 {
        let number = plan.len() + 1;
        for &mut Candidate { action, pots: [a, b], ref mut failed_at } in &mut candidates {
            if *failed_at > touched_at[a].max(touched_at[b]) {
                continue;
            }
            let moves_water = water.flow(action.into()).amount > 0;
            if moves_water && formula.is_lowered_by(action, &water, table, &best, &mut next)? {
                try_push(&mut plan, action)?;
                water.play(action.into());
                (touched_at[a], touched_at[b]) = (number, number);
                mem::swap(&mut best, &mut next);
                continue 'walk;
            }
            *failed_at = number;
        }
        return Ok(None);
    }
    Ok(Some(plan))
}
