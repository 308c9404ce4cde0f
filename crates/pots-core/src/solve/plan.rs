//! A shortest plan, which knows its length and yields its moves lazily.

use crate::model::puzzle::{Amounts, Move, Puzzle};
use crate::model::transfer::Water;
use crate::solve::obstacle::Obstacle;
use crate::solve::two_pots::cycle::Cycle;

/// The answer to a puzzle.
#[derive(Clone, Debug)]
pub enum Solution {
    /// The shortest plan that comes first in the order of [`Move`].
    Plan(Plan),
    /// No plan exists, for this reason.
    Impossible(Obstacle),
}

impl Solution {
    /// The plan, if there is one.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Plan(plan) => Some(plan),
            Self::Impossible(_) => None,
        }
    }
}

/// A run of moves. One from the closed form takes constant memory, however long it is.
#[derive(Clone, Debug)]
pub struct Plan {
    capacities: Amounts,
    start: Amounts,
    pub(crate) route: Route,
}

/// Some listed moves, and then perhaps a cycle.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub opening: Vec<Move>,
    pub cycle: Option<Cycle>,
}

impl Route {
    #[inline]
    pub fn len(&self) -> u64 {
        self.opening.len() as u64 + self.cycle.map_or(0, |cycle| cycle.len)
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves_of(&self.opening, 0)
    }

    fn moves_of(&self, opening: &[Move], skipped_rounds: u64) -> impl Iterator<Item = Move> {
        let cycled = self.cycle.map(|cycle| cycle.moves_after(skipped_rounds));
        opening.iter().copied().chain(cycled.into_iter().flatten())
    }
}

/// A move and what it leaves in the pots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub action: Move,
    /// The level of each pot afterwards.
    pub levels: Amounts,
}

/// A plan is longer than its caller is willing to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the plan has {len} moves, more than the limit of {max_steps}")]
pub struct TooManySteps {
    /// The length of the plan.
    pub len: u64,
    /// The limit that it broke.
    pub max_steps: u64,
}

impl Plan {
    #[inline(always)]
    pub(crate) fn new(puzzle: &Puzzle, route: Route) -> Self {
        Self { capacities: puzzle.capacities, start: puzzle.start, route }
    }

    /// The number of moves, in O(1).
    pub fn len(&self) -> u64 {
        self.route.len()
    }

    /// Whether the start already meets the goal.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Guards against printing a plan that would never end.
    ///
    /// # Errors
    /// If the plan has more than `max_steps` moves.
    pub fn limit_to(&self, max_steps: u64) -> Result<(), TooManySteps> {
        let len = self.len();
        if len > max_steps { Err(TooManySteps { len, max_steps }) } else { Ok(()) }
    }

    /// The moves, in O(1) each.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.route.moves()
    }

    /// The moves, each with the levels that it leaves.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps_after(0)
    }

    /// The steps that follow the first `skipped`. The closed form jumps there in O(1).
    ///
    /// ```
    /// use pots_core::{Goal, Puzzle, solve};
    ///
    /// let puzzle = Puzzle::new(&[999_999_999, 1_000_000_000], Goal::AnyPot(500_000_000))?;
    /// let solution = solve(&puzzle, 0)?;
    /// let plan = solution.plan().unwrap();
    /// let last = plan.steps_after(plan.len() - 1).next().unwrap();
    /// assert!(last.levels.contains(&500_000_000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps_after(&self, skipped: u64) -> impl Iterator<Item = Step> {
        let skipped = skipped.min(self.len());
        let mut levels = self.start;
        let Route { opening, cycle } = &self.route;
        let (moves, still_to_skip) = match (cycle, skipped.checked_sub(opening.len() as u64)) {
            (Some(cycle), Some(skipped)) => {
                levels.copy_from_slice(&cycle.levels_after(skipped / 2));
                (self.route.moves_of(&[], skipped / 2), skipped % 2)
            }
            _ => (self.route.moves_of(opening, 0), skipped),
        };
        let mut water = Water::new(&self.capacities, &levels);
        let steps = moves.map(move |action| {
            water.play(action.into());
            Step { action, levels: Amounts::from_array_len(water.levels(), levels.len()) }
        });
        // Not `skip`, which may pass over moves without playing them.
        steps.zip(0..).filter_map(move |(step, index)| (index >= still_to_skip).then_some(step))
    }
}
