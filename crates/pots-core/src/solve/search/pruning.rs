//! Which moves can lead a breadth-first search somewhere new. Skipping the rest changes neither
//! the states that it meets nor their order.

use std::array;

use crate::model::puzzle::{Move, Pot};
use crate::model::transfer::Water;

/// Indices into a puzzle's list of moves, of which there are at most 72.
#[derive(Clone, Copy)]
pub(crate) struct MoveSet(u128);

impl MoveSet {
    fn of(moves: &[Move], is_member: impl Fn(Move) -> bool) -> Self {
        Self(moves.iter().rfold(0, |set, &action| set << 1 | u128::from(is_member(action))))
    }
}

impl Iterator for MoveSet {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

pub(crate) struct Pruning<const N: usize> {
    capacities: [u64; N],
    /// What is worth trying after each move and, last, at the start.
    sequels: Vec<MoveSet>,
    /// For each pot, the moves that are not idle when it is empty, part full, and full.
    active: [[MoveSet; 3]; N],
}

impl<const N: usize> Pruning<N> {
    pub fn new(moves: &[Move], capacities: [u64; N]) -> Self {
        let sequels = moves.iter().map(|&last| MoveSet::of(moves, |next| may_follow(last, next)));
        let active = |pot: usize, level: u64| {
            let mut levels = [1; N];
            levels[pot] = level;
            MoveSet::of(moves, |action| Water::new(&[2; N], &levels).flow(action.into()).amount > 0)
        };
        Self {
            capacities,
            sequels: sequels.chain([MoveSet::of(moves, |_| true)]).collect(),
            active: array::from_fn(|pot| [0, 1, 2].map(|level| active(pot, level))),
        }
    }

    /// The moves to try from `levels`, first reached by the move with index `arrival`.
    #[inline(always)]
    pub fn worth_trying(&self, levels: &[u64; N], arrival: u8) -> MoveSet {
        let active = |pot: usize| {
            let level = levels[pot];
            self.active[pot][usize::from(level > 0) + usize::from(level == self.capacities[pot])].0
        };
        MoveSet((0..N).map(active).fold(self.sequels[usize::from(arrival)].0, |all, one| all & one))
    }
}

fn may_follow(last: Move, next: Move) -> bool {
    let (last_pots, next_pots) = (pots_of(last), pots_of(next));
    // A move on the very same pots ends as it would have without the last one. Moves on
    // different pots commute, and the search has already tried them in sorted order.
    next_pots != last_pots && (next_pots & last_pots != 0 || next > last)
}

fn pots_of(action: Move) -> u8 {
    let bit = |pot: Pot| 1 << pot.index();
    match action {
        Move::Fill(pot) | Move::Empty(pot) => bit(pot),
        Move::Pour(from, to) => bit(from) | bit(to),
    }
}
