//! Why a puzzle has no plan, and the arithmetic that shows it without a search.

use num_integer::gcd;

use crate::model::{Goal, Pot, Puzzle};

/// Why a puzzle has no plan. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Obstacle {
    #[error("the target {target} is too large: pot {pot} holds only {capacity}")]
    TooLarge { target: u64, pot: Pot, capacity: u64 },
    #[error("every amount you can make is a multiple of {factor}, and {target} is not")]
    CommonFactor { factor: u64, target: u64 },
    #[error(
        "every amount you can make differs from a sum of starting levels by a multiple of \
         {factor}, and {target} does not"
    )]
    Remainder { factor: u64, target: u64 },
    #[error("the target needs {needed} of water, but there is only {total}, and no tap")]
    TooLittleWater { needed: u64, total: u64 },
    #[error("the target leaves room for {room} of water, but there is {total}, and no drain")]
    TooMuchWater { room: u64, total: u64 },
    #[error("every move leaves a pot empty or full, and the target has no such pot")]
    NoPotEmptyOrFull,
    #[error("every reachable state was tried ({states} in all), and none meets the target")]
    Exhausted { states: u64 },
}

impl Obstacle {
    /// Looks for an obstacle by arithmetic alone, in a puzzle whose start does not meet its goal.
    /// The puzzle may have no plan even if none is found.
    pub(super) fn find(puzzle: &Puzzle) -> Option<Self> {
        let (goal, pots) = (puzzle.goal(), puzzle.pots());
        // Where any pot will do, test only the smallest that fits, or else the largest: if that
        // pot fails a test, so does every other.
        let best_pot = match *goal {
            Goal::AnyPot(target) => (pots.clone())
                .min_by_key(|&(_, capacity)| (capacity < target, capacity.abs_diff(target))),
            Goal::Levels(_) => None,
        };
        let factor = puzzle.capacities().iter().copied().fold(0, gcd);
        // The water that the goal asks for, and the capacity of the pots that it leaves free.
        let (mut needed, mut spare, mut may_end_empty_or_full) = (0, 0, false);
        for (pot, capacity) in pots {
            let is_asked = best_pot.is_none_or(|(chosen, _)| chosen == pot);
            match goal.target_of(pot).filter(|_| is_asked) {
                None => {
                    spare += capacity;
                    may_end_empty_or_full |= capacity > 0;
                }
                Some(target) if target > capacity => {
                    return Some(Self::TooLarge { target, pot, capacity });
                }
                Some(target) if !has_reachable_remainder(puzzle.start(), factor, target) => {
                    return Some(Self::of_remainder(puzzle.start(), factor, target));
                }
                Some(target) => {
                    needed += target;
                    may_end_empty_or_full |= capacity > 0 && (target == 0 || target == capacity);
                }
            }
        }
        let (total, room) = (puzzle.start().iter().sum(), needed + spare);
        if puzzle.is_pour_only() && total < needed {
            Some(Self::TooLittleWater { needed, total })
        } else if puzzle.is_pour_only() && total > room {
            Some(Self::TooMuchWater { room, total })
        } else {
            (!may_end_empty_or_full).then_some(Self::NoPotEmptyOrFull)
        }
    }

    /// Explains a target with the wrong remainder, in the simpler words if they apply: that some
    /// factor of every capacity and starting level does not divide it.
    fn of_remainder(start: &[u64], factor: u64, target: u64) -> Self {
        match start.iter().copied().fold(factor, gcd) {
            factor if !target.is_multiple_of(factor) => Self::CommonFactor { factor, target },
            _ => Self::Remainder { factor, target },
        }
    }
}

/// Modulo a factor of every capacity, a move either zeroes a level or merges two into one. So
/// every level stays congruent to a sum of some of the starting levels.
fn has_reachable_remainder(start: &[u64], factor: u64, target: u64) -> bool {
    let mut sums = (0..1_u32 << start.len()).map(|subset| {
        let chosen = start.iter().enumerate().filter(|(pot, _)| subset >> pot & 1 == 1);
        chosen.map(|(_, level)| level).sum::<u64>()
    });
    sums.any(|sum| sum.abs_diff(target).is_multiple_of(factor))
}
