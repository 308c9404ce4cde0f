//! Pots, moves, goals and puzzles.

use std::{array, fmt};

/// The most pots a puzzle may have.
pub const MAX_POTS: usize = 16;

/// The largest capacity or target, 10^18.
pub const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;

/// The most moves that a puzzle may allow: a fill and an empty for each pot, and a pour for each
/// ordered pair.
pub(crate) const MAX_MOVES: usize = MAX_POTS * (MAX_POTS + 1);

const _: () = assert!(
    MAX_AMOUNT.checked_mul(MAX_POTS as u64).is_some(),
    "the water in all the pots together must fit in a `u64`"
);

/// One amount for each pot, stored inline. It dereferences to a slice.
pub type Amounts = tinyvec::ArrayVec<[u64; MAX_POTS]>;

/// A level for each of [`MAX_POTS`] pots. Those that a puzzle does not have are empty.
pub(crate) type Levels = [u64; MAX_POTS];

/// An amount for each of `N` pots, where those that `amounts` leaves out have 0.
pub(crate) fn padded<const N: usize>(amounts: &[u64]) -> [u64; N] {
    array::from_fn(|pot| amounts.get(pot).copied().unwrap_or(0))
}

/// A pot, lettered by its place in the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the letters are the documentation")]
pub enum Pot {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
}

impl Pot {
    /// Every pot, in order.
    pub const ALL: [Self; MAX_POTS] = {
        use Pot::*;
        [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P]
    };

    /// The pot's place in a list of capacities or levels, from 0.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Pot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'A' + *self as u8).fmt(f)
    }
}

/// One move. Moves sort in the order that breaks ties between shortest plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Fill the pot from the tap.
    Fill(Pot),
    /// Empty the pot down the drain.
    Empty(Pot),
    /// Pour the first pot into the second, until the first is empty or the second full.
    Pour(Pot, Pot),
}

impl Move {
    /// Every move among the first `count` pots, in order.
    pub(crate) fn all(count: usize) -> impl Iterator<Item = Self> {
        let pots = Pot::ALL.into_iter().take(count);
        let (fills, empties) = (pots.clone().map(Self::Fill), pots.clone().map(Self::Empty));
        let pours = pots.clone().flat_map(move |from| {
            pots.clone().filter(move |&to| to != from).map(move |to| Self::Pour(from, to))
        });
        fills.chain(empties).chain(pours)
    }

    /// The pots that the move touches: two for a pour, and otherwise the same pot twice.
    pub(crate) fn pots(self) -> [Pot; 2] {
        match self {
            Self::Fill(pot) | Self::Empty(pot) => [pot, pot],
            Self::Pour(from, to) => [from, to],
        }
    }
}

/// Writes `fill A`, `empty A` or `pour A B`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fill(pot) => write!(f, "fill {pot}"),
            Self::Empty(pot) => write!(f, "empty {pot}"),
            Self::Pour(from, to) => write!(f, "pour {from} {to}"),
        }
    }
}

/// What a plan must end with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This amount, in any pot.
    AnyPot(u64),
    /// One entry for each pot: the level it must have, or `None` for any level.
    Levels(Vec<Option<u64>>),
}

impl Goal {
    /// The level that `pot` is asked to reach, if any.
    pub fn target_of(&self, pot: Pot) -> Option<u64> {
        match self {
            Self::AnyPot(target) => Some(*target),
            Self::Levels(targets) => *targets.get(pot.index())?,
        }
    }

    /// Whether pots at these levels meet the goal.
    #[inline]
    pub fn is_met_by(&self, levels: &[u64]) -> bool {
        match self {
            Self::AnyPot(target) => levels.iter().any(|level| level == target),
            Self::Levels(targets) => (levels.iter().zip(targets))
                .all(|(&level, target)| target.is_none_or(|target| target == level)),
        }
    }
}

/// Why some numbers do not describe a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error("a puzzle has 1 to {MAX_POTS} pots, not {0}")]
    PotCount(usize),
    #[error("pot {pot} has capacity {capacity}; a capacity is at most 10^18")]
    Capacity { pot: Pot, capacity: u64 },
    #[error("the target needs one level for each pot: {pots}, not {given}")]
    GoalLength { given: usize, pots: usize },
    #[error("the start needs one level for each pot: {pots}, not {given}")]
    StartLength { given: usize, pots: usize },
    #[error("pot {pot} cannot start with {level}: its capacity is {capacity}")]
    StartAboveCapacity { pot: Pot, level: u64, capacity: u64 },
}

/// Some pots, their starting levels, the moves allowed and a goal.
///
/// ```
/// use pots_core::{Goal, Puzzle};
///
/// let halves = Goal::Levels(vec![Some(4), Some(4), None]);
/// let puzzle = Puzzle::new(&[8, 5, 3], halves)?.starting_at(&[8, 0, 0])?.pour_only();
/// assert_eq!(puzzle.moves().count(), 6);
/// # Ok::<(), pots_core::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    capacities: Amounts,
    start: Amounts,
    goal: Goal,
    pour_only: bool,
}

impl Puzzle {
    /// Empty pots, with a tap and a drain.
    ///
    /// # Errors
    /// Unless there are 1 to [`MAX_POTS`] capacities, each at most [`MAX_AMOUNT`], and a
    /// [`Goal::Levels`] has one entry for each.
    pub fn new(capacities: &[u64], goal: Goal) -> Result<Self, PuzzleError> {
        let pots = capacities.len();
        if !(1..=MAX_POTS).contains(&pots) {
            return Err(PuzzleError::PotCount(pots));
        }
        for (pot, &capacity) in Pot::ALL.into_iter().zip(capacities) {
            if capacity > MAX_AMOUNT {
                return Err(PuzzleError::Capacity { pot, capacity });
            }
        }
        match &goal {
            Goal::Levels(targets) if targets.len() != pots => {
                Err(PuzzleError::GoalLength { given: targets.len(), pots })
            }
            _ => Ok(Self::unchecked(capacities, goal)),
        }
    }

    /// Like [`Puzzle::new`], for numbers that the caller has already checked.
    #[inline]
    pub(crate) fn unchecked(capacities: &[u64], goal: Goal) -> Self {
        let amounts = |all| Amounts::from_array_len(all, capacities.len());
        Self {
            capacities: amounts(padded(capacities)),
            start: amounts([0; MAX_POTS]),
            goal,
            pour_only: false,
        }
    }

    /// Starts from these levels instead of empty pots.
    ///
    /// # Errors
    /// Unless there is one level for each pot, none above its capacity.
    pub fn starting_at(mut self, levels: &[u64]) -> Result<Self, PuzzleError> {
        if levels.len() != self.start.len() {
            return Err(PuzzleError::StartLength { given: levels.len(), pots: self.start.len() });
        }
        for ((pot, capacity), &level) in self.pots().zip(levels) {
            if level > capacity {
                return Err(PuzzleError::StartAboveCapacity { pot, level, capacity });
            }
        }
        self.start.copy_from_slice(levels);
        Ok(self)
    }

    /// Takes away the tap and the drain.
    #[must_use]
    pub fn pour_only(self) -> Self {
        Self { pour_only: true, ..self }
    }

    /// Whether the tap and the drain have been taken away.
    pub fn is_pour_only(&self) -> bool {
        self.pour_only
    }

    /// Each pot with its capacity.
    pub fn pots(&self) -> impl Iterator<Item = (Pot, u64)> + Clone {
        Pot::ALL.into_iter().zip(self.capacities.iter().copied())
    }

    /// The capacity of each pot.
    pub fn capacities(&self) -> &[u64] {
        &self.capacities
    }

    /// The level of each pot before the first move.
    pub fn start(&self) -> &[u64] {
        &self.start
    }

    /// What a plan must end with.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The moves allowed, in order: fills, empties, pours, lower pot first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        Move::all(self.capacities.len())
            .filter(|action| !self.pour_only || matches!(action, Move::Pour(..)))
    }

    /// The pots that can hold water. The others, of capacity 0, play no part in a shortest plan.
    pub(crate) fn usable_pots(&self) -> impl Iterator<Item = (Pot, u64)> + Clone {
        self.pots().filter(|&(_, capacity)| capacity > 0)
    }

    /// The moves that touch only pots that can hold water, in order.
    pub(crate) fn usable_moves(&self) -> impl Iterator<Item = Move> {
        self.moves()
            .filter(|action| action.pots().iter().all(|pot| self.capacities[pot.index()] > 0))
    }
}
