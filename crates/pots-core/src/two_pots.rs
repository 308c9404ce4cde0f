//! The closed form for two empty pots.
//!
//! Every move leaves a pot empty or full. Pouring back, emptying a part-full pot or topping one
//! up only returns to a state that is nearer the start, so once the first fill has chosen a
//! *source* and a *sink*, a shortest plan has no choice left. It is a run of *rounds*: empty the
//! sink if it is full, otherwise fill the source; then pour source into sink. Call that a *cycle*.
//!
//! A round adds `source` to the total water or takes `sink` away, and modulo `source + sink`
//! those are the same. So after `r` rounds the total is `r * source mod (source + sink)`, and the
//! sink holds as much of it as fits. The target stands in the sink when the total is `target`,
//! and in the source when it is `sink + target`. One modular inverse finds `r` for both cycles.

use std::hint::select_unpredictable;

use num_integer::Integer;

use crate::puzzle::{Goal, Move, Pot, Puzzle};

/// The first `len` moves of the cycle that keeps pouring `source` into `sink`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    source: Pot,
    sink: Pot,
    source_capacity: u64,
    sink_capacity: u64,
    pub len: u64,
}

/// The cycles that fill A and B, each cut where it first meets the goal, or `None` if it never
/// does before the other. The outer `None` is a puzzle that has no closed form.
pub(crate) fn cycles(puzzle: &Puzzle) -> Option<[Option<Cycle>; 2]> {
    let (&[a, b], [0, 0], false) = (puzzle.capacities(), puzzle.start(), puzzle.is_pour_only())
    else {
        return None;
    };
    let goal = puzzle.goal();
    let target = match goal {
        Goal::AnyPot(target) => *target,
        Goal::Levels(targets) => targets[0].xor(targets[1])?,
    };

    // `a + b` is at most 2 * 10^18, so the casts and Euclid's coefficients fit in an `i64`.
    let euclid = (a as i64).extended_gcd(&((a + b) as i64));
    let factor = euclid.gcd as u64;
    if target % factor != 0 {
        return Some([None, None]);
    }
    let period = (a + b) / factor;
    let inverse_of_a = euclid.x.rem_euclid(period as i64) as u64;

    let cycle = |source, sink, source_capacity, sink_capacity, inverse: u64| {
        let moves_until = |total: u64| {
            2 * (u128::from(total / factor) * u128::from(inverse) % u128::from(period)) as u64
        };
        let counts_in = |pot| goal.target_of(pot).is_some();
        // A target that fits both pots shows in the source one round before the sink.
        let len = match target {
            0 => 0,
            _ if counts_in(source) && target == source_capacity => 1,
            _ if counts_in(source) && target < source_capacity => {
                moves_until(sink_capacity + target)
            }
            _ if counts_in(sink) && target < sink_capacity => moves_until(target),
            _ => return None,
        };
        Some(Cycle { source, sink, source_capacity, sink_capacity, len })
    };
    Some([
        cycle(Pot::A, Pot::B, a, b, inverse_of_a),
        cycle(Pot::B, Pot::A, b, a, period - inverse_of_a),
    ])
}

/// The shorter cycle. A tie goes to the one that fills A, as it does in the search.
pub(crate) fn shorter(cycles: [Option<Cycle>; 2]) -> Option<Cycle> {
    cycles.into_iter().flatten().min_by_key(|cycle| cycle.len)
}

impl Cycle {
    /// The two kinds of round: the one that fills the source, and the one that empties the sink.
    pub fn kinds_of_round(&self) -> [[Move; 2]; 2] {
        let pour = Move::Pour(self.source, self.sink);
        [[Move::Fill(self.source), pour], [Move::Empty(self.sink), pour]]
    }

    /// Plays one round on the total water, and returns its index in [`Cycle::kinds_of_round`].
    #[inline(always)]
    pub fn play_round(&self, total: &mut u64) -> usize {
        let (drained, not_full) = total.overflowing_sub(self.sink_capacity);
        *total = select_unpredictable(not_full, *total + self.source_capacity, drained);
        usize::from(!not_full)
    }

    fn total_after(&self, rounds: u64) -> u64 {
        let poured = u128::from(rounds) * u128::from(self.source_capacity);
        (poured % u128::from(self.source_capacity + self.sink_capacity)) as u64
    }

    /// The levels of A and B after some whole rounds.
    pub fn levels_after(&self, rounds: u64) -> [u64; 2] {
        let total = self.total_after(rounds);
        let mut levels = [total.min(self.sink_capacity); 2];
        levels[self.source.index()] = total.saturating_sub(self.sink_capacity);
        levels
    }

    /// The moves that follow some whole rounds.
    pub fn moves_after(self, rounds: u64) -> impl Iterator<Item = Move> {
        let mut total = self.total_after(rounds);
        let mut round = 0;
        let kinds = self.kinds_of_round();
        (2 * rounds..self.len).map(move |index| {
            if index % 2 == 0 {
                round = self.play_round(&mut total);
            }
            kinds[round][(index % 2) as usize]
        })
    }
}
