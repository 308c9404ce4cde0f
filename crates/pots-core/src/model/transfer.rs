//! What a move does to the water: the only copy of the rules.
//!
//! Every move transfers water from one *place* to another. The places are the pots and the
//! *outside*, which is both the tap and the drain.

use std::array;
use std::hint::select_unpredictable;

use super::puzzle::{MAX_POTS, Move};

/// The number of places: every pot, and then the outside.
pub(crate) const PLACES: usize = MAX_POTS + 1;
const OUTSIDE: usize = MAX_POTS;

/// A move, as the indices of two different places.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub from: usize,
    pub to: usize,
}

impl From<Move> for Transfer {
    #[inline]
    fn from(action: Move) -> Self {
        match action {
            Move::Fill(pot) => Self { from: OUTSIDE, to: pot.index() },
            Move::Empty(pot) => Self { from: pot.index(), to: OUTSIDE },
            Move::Pour(from, to) => Self { from: from.index(), to: to.index() },
        }
    }
}

/// How much water a transfer moves, and what stops it.
#[derive(Clone, Copy)]
pub(crate) struct Flow {
    pub amount: u64,
    /// Whether the place that gives ends up empty.
    pub empties: bool,
    /// Whether the place that takes ends up full.
    pub fills: bool,
}

/// How much each place can give and take. The outside never runs dry or fills up.
#[derive(Clone, Copy)]
pub(crate) struct Water {
    /// For a pot, its level.
    supply: [u64; PLACES],
    /// For a pot, its capacity less its level.
    room: [u64; PLACES],
}

impl Water {
    /// Any pots that `capacities` leaves out have capacity 0.
    #[inline]
    pub fn new(capacities: &[u64], levels: &[u64]) -> Self {
        let mut water = Self { supply: [0; PLACES], room: [0; PLACES] };
        (water.supply[OUTSIDE], water.room[OUTSIDE]) = (u64::MAX, u64::MAX);
        water.set_levels(capacities, levels);
        water
    }

    #[inline]
    pub fn set_levels(&mut self, capacities: &[u64], levels: &[u64]) {
        for (pot, (&capacity, &level)) in capacities.iter().zip(levels).enumerate() {
            (self.supply[pot], self.room[pot]) = (level, capacity - level);
        }
    }

    #[inline]
    pub fn level(&self, pot: usize) -> u64 {
        self.supply[pot]
    }

    /// The levels of the first `N` pots.
    #[inline]
    pub fn levels<const N: usize>(&self) -> [u64; N] {
        array::from_fn(|pot| self.level(pot))
    }

    /// The rule of every move: water flows until it runs out or has no more room.
    #[inline]
    pub fn flow(&self, Transfer { from, to }: Transfer) -> Flow {
        let (supply, room) = (self.supply[from], self.room[to]);
        Flow { amount: supply.min(room), empties: supply <= room, fills: room <= supply }
    }

    /// The level that a transfer would leave in a pot.
    #[inline]
    pub fn level_after(&self, transfer: Transfer, pot: usize) -> u64 {
        let amount_if = |is_moved| select_unpredictable(is_moved, self.flow(transfer).amount, 0);
        self.level(pot) - amount_if(pot == transfer.from) + amount_if(pot == transfer.to)
    }

    /// The levels that a transfer would leave in the first `N` pots.
    #[inline]
    pub fn levels_after<const N: usize>(&self, transfer: Transfer) -> [u64; N] {
        array::from_fn(|pot| self.level_after(transfer, pot))
    }

    #[inline]
    pub fn play(&mut self, transfer: Transfer) {
        let amount = self.flow(transfer).amount;
        for (place, gain) in [(transfer.from, amount.wrapping_neg()), (transfer.to, amount)] {
            let gain = select_unpredictable(place == OUTSIDE, 0, gain);
            self.supply[place] = self.supply[place].wrapping_add(gain);
            self.room[place] = self.room[place].wrapping_sub(gain);
        }
    }
}
