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

use super::congruence::Congruence;
use crate::model::{Levels, Move, Pot, Water};

/// The first `len` moves of the cycle that keeps pouring `source` into `sink`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub source: Pot,
    sink: Pot,
    source_capacity: u64,
    sink_capacity: u64,
    /// The total water before the first round.
    pub start: u64,
    pub len: u64,
}

/// Both cycles of a puzzle: the one that fills A, and the one that fills B.
#[derive(Clone, Copy)]
pub(crate) struct Cycles {
    capacities: [u64; 2],
    /// For each cycle, the number of moves until it meets the goal, or [`NEVER`].
    lens: [u64; 2],
}

/// The length of a cycle that does not meet the goal before the other.
const NEVER: u64 = u64::MAX;

impl Cycles {
    /// The cycles of two empty pots, neither of capacity 0, that must measure `target`. The goal
    /// may be met in A if `in_a`, and in B if `in_b`.
    #[inline]
    pub fn new([a, b]: [u64; 2], target: u64, [in_a, in_b]: [bool; 2]) -> Self {
        let filling_a = Congruence::new(a, a + b);
        let len = |source: u64, in_source: bool, sink: u64, in_sink: bool, rounds: Congruence| {
            // A target that fits both pots shows in the source one round before the sink.
            let total = match target {
                0 => return 0,
                _ if in_source && target == source => return 1,
                _ if in_source && target < source => sink + target,
                _ if in_sink && target < sink => target,
                _ => return NEVER,
            };
            rounds.solve(total).map_or(NEVER, |rounds| 2 * rounds)
        };
        let lens = [len(a, in_a, b, in_b, filling_a), len(b, in_b, a, in_a, filling_a.negated())];
        Self { capacities: [a, b], lens }
    }

    /// The shorter cycle, if there is a plan. A tie goes to filling A, as it does in the search.
    #[inline]
    pub fn shortest(self) -> Option<Cycle> {
        self.shortest_from(if self.lens[0] <= self.lens[1] { Pot::A } else { Pot::B })
    }

    /// The cycle that fills `source`, if it is a shortest plan.
    #[inline]
    pub fn shortest_from(self, source: Pot) -> Option<Cycle> {
        let sink = if source == Pot::A { Pot::B } else { Pot::A };
        let (ours, theirs) = (source.index(), sink.index());
        let len = self.lens[ours];
        let (source_capacity, sink_capacity) = (self.capacities[ours], self.capacities[theirs]);
        let cycle = Cycle { source, sink, source_capacity, sink_capacity, start: 0, len };
        (len != NEVER && len <= self.lens[theirs]).then_some(cycle)
    }
}

/// The two kinds of round: the one that fills the source, and the one that empties the sink.
pub(crate) fn kinds_of_round([source, sink]: [Pot; 2]) -> [[Move; 2]; 2] {
    [Move::Fill(source), Move::Empty(sink)].map(|first| [first, Move::Pour(source, sink)])
}

impl Cycle {
    /// The part of a cycle that leads from the levels `from` to the levels `to`. There is none
    /// unless a round can end at `from`, and the cycle then passes through `to`. Every pot but the
    /// source and the sink must be empty.
    pub(super) fn between(
        capacities: &[u64],
        [source, sink]: [Pot; 2],
        from: Levels,
        to: Levels,
    ) -> Option<Self> {
        let [source_capacity, sink_capacity] = [source, sink].map(|pot| capacities[pot.index()]);
        let (start, modulus) = (from.iter().sum(), source_capacity + sink_capacity);
        let cycle = Self { source, sink, source_capacity, sink_capacity, start, len: 0 };
        if cycle.levels_after(0) != from {
            return None;
        }
        let gain = to.iter().sum::<u64>() + modulus - start;
        let rounds = Congruence::new(source_capacity, modulus).solve(gain)?;
        // The total changes in the first half of a round, so `to` may be there or at the end.
        let mut water = Water::new(capacities, &cycle.levels_after(rounds.checked_sub(1)?));
        let whole = Self { len: 2 * rounds, ..cycle };
        let steps_to_end = whole.moves_after(rounds - 1).position(|action| {
            water.play(action.into());
            water.levels() == to
        })?;
        Some(Self { len: 2 * rounds - 1 + steps_to_end as u64, ..cycle })
    }

    /// Plays one round on the total water, and returns its index in [`kinds_of_round`].
    #[inline]
    pub fn play_round(&self, total: &mut u64) -> usize {
        let (drained, not_full) = total.overflowing_sub(self.sink_capacity);
        *total = select_unpredictable(not_full, *total + self.source_capacity, drained);
        usize::from(!not_full)
    }

    fn total_after(&self, rounds: u64) -> u64 {
        let poured = u128::from(self.start) + u128::from(rounds) * u128::from(self.source_capacity);
        (poured % u128::from(self.source_capacity + self.sink_capacity)) as u64
    }

    /// The levels after some whole rounds.
    pub(super) fn levels_after(&self, rounds: u64) -> Levels {
        let total = self.total_after(rounds);
        let mut levels = Levels::default();
        levels[self.source.index()] = total.saturating_sub(self.sink_capacity);
        levels[self.sink.index()] = total.min(self.sink_capacity);
        levels
    }

    /// The moves that follow some whole rounds.
    pub fn moves_after(self, rounds: u64) -> impl Iterator<Item = Move> {
        let mut total = self.total_after(rounds);
        let mut round = 0;
        let kinds = kinds_of_round([self.source, self.sink]);
        (2 * rounds..self.len).map(move |index| {
            if index % 2 == 0 {
                round = self.play_round(&mut total);
            }
            kinds[round][(index % 2) as usize]
        })
    }
}
