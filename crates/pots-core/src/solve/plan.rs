//! A shortest plan, which knows its length and yields its moves lazily.

use super::obstacle::Obstacle;
use super::two_pots::Route;
use crate::model::{Amounts, Move, Puzzle, Water};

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

    pub(crate) fn into_route(self) -> Option<Route> {
        match self {
            Self::Plan(plan) => Some(plan.route),
            Self::Impossible(_) => None,
        }
    }
}

/// A sequence of moves. A plan that [`solve`](crate::solve()) finds for two pots with a tap and a
/// drain takes constant memory, however long it is.
#[derive(Clone, Debug)]
pub struct Plan {
    capacities: Vec<u64>,
    start: Vec<u64>,
    route: Route,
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

impl TooManySteps {
    pub(crate) fn check(len: u64, max_steps: u64) -> Result<(), Self> {
        if len > max_steps { Err(Self { len, max_steps }) } else { Ok(()) }
    }
}

impl Plan {
    pub(super) fn new(puzzle: &Puzzle, route: Route) -> Self {
        Self { capacities: puzzle.capacities().to_vec(), start: puzzle.start().to_vec(), route }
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
        TooManySteps::check(self.len(), max_steps)
    }

    /// The moves, in O(1) each.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.route.moves()
    }

    /// The moves, each with the levels that it leaves.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps_after(0)
    }

    /// The steps that follow the first `skipped`. A plan in constant memory jumps there in O(1).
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
        let mut levels = self.start.clone();
        let (jumped, moves) = self.route.jump(skipped, &mut levels);
        let mut water = Water::new(&self.capacities, &levels);
        let steps = moves.map(move |action| {
            water.play(action.into());
            Step { action, levels: Amounts::from_array_len(water.levels(), levels.len()) }
        });
        // Not `skip`, which may pass over moves without playing them.
        steps.zip(jumped..).filter_map(move |(step, index)| (index >= skipped).then_some(step))
    }
}
