//! The states that are one move away from a state.

use super::encoding::{Code, Encoding, FaceChange};
use super::pruning::{MoveIndex, Pruning};
use super::seen::{Seen, has_bit};
use crate::model::{MAX_MOVES, Move, Water};

pub(super) struct Successor<const N: usize, C> {
    pub move_index: MoveIndex,
    pub code: C,
    pub levels: [u64; N],
}

/// Lists the successors of one state after another.
pub(super) struct Successors<'a, const N: usize, const WORDS: usize, C> {
    encoding: &'a Encoding<N, C>,
    pruning: Pruning<N, WORDS>,
    /// The puzzle's moves, in order.
    changes: Vec<FaceChange<N, C>>,
    /// The latest state, and its successors. They are fields only to be reused.
    water: Water,
    found: [(MoveIndex, C); MAX_MOVES],
}

impl<'a, const N: usize, const WORDS: usize, C: Code> Successors<'a, N, WORDS, C> {
    pub fn new(moves: &[Move], encoding: &'a Encoding<N, C>, start: &[u64; N]) -> Self {
        Self {
            encoding,
            pruning: Pruning::new(moves, encoding.capacities, start),
            changes: moves.iter().map(|&action| encoding.change(action.into())).collect(),
            water: Water::new(&[], &[]),
            found: [(0, C::zero()); _],
        }
    }

    /// The successors of `levels` that are not in `seen`, in the order of their moves.
    /// `last_move` is the move that first reached `levels`, unless they are the start.
    #[inline]
    pub fn unseen<'s>(
        &'s mut self,
        levels: &[u64; N],
        last_move: Option<MoveIndex>,
        seen: &Seen<C>,
    ) -> impl Iterator<Item = Successor<N, C>> + use<'s, N, WORDS, C> {
        self.water.set_levels(&self.encoding.capacities, levels);
        // With a loop for each kind of set, the kind is not asked for again at each move.
        let count = match seen {
            Seen::Sparse(codes) => self.find(levels, last_move, |code| codes.contains(&code)),
            Seen::Dense(words) => self.find(levels, last_move, |code| has_bit(words, code.as_())),
        };
        let Self { changes, water, found, .. } = self;
        found[..count].iter().map(|&(move_index, code)| {
            let levels = water.levels_after(changes[usize::from(move_index)].transfer);
            Successor { move_index, code, levels }
        })
    }

    /// Puts the successors that are not seen in `found`, and counts them.
    #[inline]
    fn find(
        &mut self,
        levels: &[u64; N],
        last_move: Option<MoveIndex>,
        is_seen: impl Fn(C) -> bool,
    ) -> usize {
        let Self { encoding, pruning, changes, water, found } = self;
        let (codes, mut count) = (encoding.around(levels), 0);
        pruning.worth_trying(levels, last_move).for_each(|move_index| {
            let change = &changes[usize::from(move_index)];
            let code = codes.code_after(change, water.flow(change.transfer));
            // The processor cannot predict whether a state is new, so this does not branch on it.
            found[count] = (move_index, code);
            count += usize::from(!is_seen(code));
        });
        count
    }
}
