//! What a move does to the water: the only copy of the rules.

use std::array;
use std::hint::select_unpredictable;

use crate::model::puzzle::{MAX_POTS, Move};

/// Water stands in the pots or outside them, in the tap and the drain.
pub(crate) const PLACES: usize = MAX_POTS + 1;
const OUTSIDE: usize = MAX_POTS;

/// A move, as the indices of two places.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub from: usize,
    pub to: usize,
}

impl From<Move> for Transfer {
    #[inline(always)]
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
    pub empties: bool,
    pub fills: bool,
}

/// What each place can give and take. The outside never runs dry or fills up.
#[derive(Clone, Copy)]
pub(crate) struct Water {
    supply: [u64; PLACES],
    room: [u64; PLACES],
}

impl Water {
    #[inline(always)]
    pub fn new(capacities: &[u64], levels: &[u64]) -> Self {
        let mut water = Self { supply: [u64::MAX; PLACES], room: [u64::MAX; PLACES] };
        for (pot, (&capacity, &level)) in capacities.iter().zip(levels).enumerate() {
            (water.supply[pot], water.room[pot]) = (level, capacity - level);
        }
        water
    }

    #[inline(always)]
    pub fn levels<const N: usize>(&self) -> [u64; N] {
        array::from_fn(|pot| self.supply[pot])
    }

    /// The rule of every move: water flows until it runs out or has no more room.
    #[inline(always)]
    pub fn flow(&self, Transfer { from, to }: Transfer) -> Flow {
        let (supply, room) = (self.supply[from], self.room[to]);
        Flow { amount: supply.min(room), empties: supply <= room, fills: room <= supply }
    }

    #[inline(always)]
    pub fn play(&mut self, transfer: Transfer) {
        let amount = self.flow(transfer).amount;
        for (place, gain) in [(transfer.from, amount.wrapping_neg()), (transfer.to, amount)] {
            let gain = select_unpredictable(place == OUTSIDE, 0, gain);
            self.supply[place] = self.supply[place].wrapping_add(gain);
            self.room[place] = self.room[place].wrapping_sub(gain);
        }
    }
}
