//! Which moves can lead a breadth-first search somewhere new. Skipping the rest changes neither
//! the states that it meets nor their order.

use std::array;

use crate::model::{MAX_MOVES, MAX_POTS, Move, Pot, Water};

/// A position in a puzzle's list of moves, or a number of its moves.
pub(super) type MoveIndex = u16;

const _: () = assert!(MAX_MOVES <= MoveIndex::MAX as usize, "every move needs an index");

/// Some of a puzzle's moves, with a bit for each.
#[derive(Clone, Copy)]
pub(super) struct MoveSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> MoveSet<WORDS> {
    fn of(moves: &[Move], is_member: impl Fn(Move) -> bool) -> Self {
        let mut words = [0; WORDS];
        for (index, &action) in moves.iter().enumerate() {
            words[index / 64] |= u64::from(is_member(action)) << (index % 64);
        }
        Self(words)
    }

    fn intersection(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// Visits the members in order.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(MoveIndex)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit((64 * word + bits.trailing_zeros() as usize) as MoveIndex);
                bits &= bits - 1;
            }
        }
    }
}

pub(super) struct Pruning<const N: usize, const WORDS: usize> {
    capacities: [u64; N],
    all: MoveSet<WORDS>,
    /// For each move, the moves that are worth trying after it.
    after: Vec<MoveSet<WORDS>>,
    /// For each pot, the moves that are worth trying at each [`Fullness`].
    useful: [[MoveSet<WORDS>; 3]; N],
}

impl<const N: usize, const WORDS: usize> Pruning<N, WORDS> {
    pub fn new(moves: &[Move], capacities: [u64; N], start: &[u64; N]) -> Self {
        const { assert!(N * (N + 1) <= 64 * WORDS, "every move needs a bit") };
        let after = |&last| MoveSet::of(moves, |next| may_follow(last, next));
        let useful = |pot: usize, now: Fullness| {
            let at_first = Fullness::of(start[pot], capacities[pot]);
            MoveSet::of(moves, |action| is_useful(action, Pot::ALL[pot], now, at_first))
        };
        Self {
            capacities,
            all: MoveSet::of(moves, |_| true),
            after: moves.iter().map(after).collect(),
            useful: array::from_fn(|pot| Fullness::ALL.map(|now| useful(pot, now))),
        }
    }

    /// The moves to try from `levels`, which `last_move` was the first to reach.
    #[inline]
    pub fn worth_trying(&self, levels: &[u64; N], last_move: Option<MoveIndex>) -> MoveSet<WORDS> {
        let useful =
            |pot: usize| self.useful[pot][Fullness::of(levels[pot], self.capacities[pot]) as usize];
        let after = last_move.map_or(self.all, |index| self.after[usize::from(index)]);
        (0..N).map(useful).fold(after, MoveSet::intersection)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fullness {
    Empty,
    PartFull,
    Full,
}

impl Fullness {
    const ALL: [Self; 3] = [Self::Empty, Self::PartFull, Self::Full];

    #[inline]
    fn of(level: u64, capacity: u64) -> Self {
        Self::ALL[usize::from(level > 0) + usize::from(level == capacity)]
    }
}

/// Whether the level of one pot leaves a move worth trying.
fn is_useful(action: Move, pot: Pot, now: Fullness, at_first: Fullness) -> bool {
    // In pots that hold 2, the levels 0, 1 and 2 stand for empty, part full and full.
    let mut levels = [1; MAX_POTS];
    levels[pot.index()] = now as u64;
    let moves_water = Water::new(&[2; MAX_POTS], &levels).flow(action.into()).amount > 0;

    // A pour that leaves this pot part full leaves its other pot empty or full. If this pot is then
    // filled or emptied, all that remains of the pour is what the tap or the drain could have done
    // to the other. A plan that uses them instead is as short, and comes earlier.
    let was_left_by_a_pour = now == Fullness::PartFull && at_first != Fullness::PartFull;
    let wastes_the_pour = was_left_by_a_pour && action.pots() == [pot, pot];
    moves_water && !wastes_the_pour
}

fn may_follow(last: Move, next: Move) -> bool {
    let ([a, b], next_pots) = (last.pots(), next.pots());
    // A move on the very same pots ends as it would have without the last one. Moves on
    // different pots commute, and the search has already tried them in sorted order.
    let is_on_same_pots = next_pots == [a, b] || next_pots == [b, a];
    let shares_a_pot = next_pots.contains(&a) || next_pots.contains(&b);
    !is_on_same_pots && (shares_a_pot || next > last)
}
