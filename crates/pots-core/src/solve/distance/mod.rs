//! Shortest plans for one amount, with a tap and a drain, from a formula for the number of moves
//! that remain. It visits only the states on the plan, and knows nothing of the other methods.
//!
//! # The formula
//!
//! Let μ(d) be the fewest capacities that add up to d, where each may be added or subtracted, any
//! number of times. To make a *choice*, pick a *target pot* in which the target t may end, and take
//! one *offer* from each pot. A pot with level x and capacity c has three offers:
//!
//! | Pot | Free offer | Offers that cost 1 |
//! |---|---|---|
//! | the target pot | x | 0, or c |
//! | any other | 0 | x, or x − c |
//!
//! The *estimate* of a choice is the cost of its offers, plus 2μ(t − the sum of its offers).
//! **h is the least estimate of any choice.** Roughly, an offer costs the one move that brings it
//! into play, and each further capacity costs two: a fill and a pour, or a pour and an empty.
//!
//! # h never exceeds the number of moves that remain
//!
//! At a goal, the free offers add up to t, so h is 0. It is therefore enough to show that a move
//! lowers h by at most 1. Take any choice after a move. We *match* it with a choice before the move
//! whose estimate is at most 1 more. The match keeps the target pot, and the offers of the pots
//! that the move does not touch. From the pots that it does touch, the match gets the same sum, for
//! at most 1 more. It may also *buy* a capacity, added or subtracted, for 2, since that raises μ by
//! at most 1.
//!
//! These two rules cover a pot that is empty or full after the move, whatever it held before:
//!
//! - **Rule 1.** The target pot then offers 0 or c. Before, either costs 1.
//! - **Rule 2.** Any other pot then offers 0, or ±c for 1. Before, 0 is free, and ±c costs 2.
//!
//! A fill or an empty touches only such a pot. That leaves the pours, where s is the water in both
//! pots together.
//!
//! **A pour between two pots i and j, neither of them the target pot.** One of them, say j, ends
//! empty or full. If i then offers 0, so did it before, and rule 2 covers j. Otherwise the two
//! offers cost at least 1, and add up to s, less neither, one or both of the two capacities. Before,
//! each of those four sums costs 2.
//!
//! **A pour between the target pot q and another pot j, in either direction.** Before it, q's free
//! offer and one of j's add up to s or to s − cⱼ, for 1.
//!
//! - Suppose that j ends empty or full. If q then makes its free offer, the sum is s or s − cⱼ,
//!   which costs 1 before. If q offers 0 or its capacity, it could do so before at the same cost,
//!   and rule 2 covers j.
//! - Suppose that q ends empty or full. If j then offers 0, so did it before, and rule 1 covers q.
//!   Otherwise, if q makes its free offer, the sum is s or s − cⱼ, which costs 1 before. If q pays
//!   too, the offers cost 2, and the sum is s or s − cⱼ with q's capacity added or subtracted. That
//!   costs 1 + 2 before. ∎
//!
//! # From the formula to the plan
//!
//! The *walk* plays the first move that lowers h by 1, again and again. If it reaches h = 0, it has
//! met the goal in as few moves as h allows, so its plan is a shortest one. Every move that it
//! passed over left h too high for a shortest plan, so the plan is the one that the search finds.
//!
//! That some move always lowers h is tested, but not proved. If none does, the caller searches.

mod formula;
mod table;
mod walk;

use super::limits::{Budget, SearchError};
use crate::model::{Move, Puzzle};
use formula::Formula;
use table::Table;

/// The first shortest plan. Returns `None` if the formula does not apply, or leads to no plan.
/// Each entry of the table of μ counts as a state.
pub(super) fn shortest_moves(
    puzzle: &Puzzle,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, SearchError> {
    let Some(formula) = Formula::new(puzzle) else { return Ok(None) };
    let mut table = Table::new(puzzle.capacities());
    match formula.evaluate(puzzle.start(), &mut table, budget)? {
        Some(best) => walk::to_goal(puzzle, &formula, &table, best),
        None => Ok(None),
    }
}

/// Whether the table is small enough for the part that fits in memory to have a fair chance of
/// holding what a random target needs.
pub(super) fn is_within_reach(puzzle: &Puzzle) -> bool {
    Table::new(puzzle.capacities()).largest_amount() <= 1_000_000_000
}

#[cfg(test)]
mod tests;
