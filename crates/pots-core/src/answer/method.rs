//! Each way of solving a case, by itself, so that they can be checked against each other.

use std::fmt::{self, Write};

use crate::format::{Case, Format};
use crate::model::{Goal, Puzzle};
use crate::solve::{Cycles, DEFAULT_MAX_STATES, Route, SearchError, is_for_perimeter, search};
use crate::text::counted;

/// What a search spends on pots that are too large for it, in case the plan is short.
const BRIEF_TRY: u64 = 1 << 17;

/// A way of finding a plan. It serves `cargo xtask judge`, and may change in any release.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Arithmetic,
    PerimeterSearch,
    GeneralSearch,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Arithmetic, Self::PerimeterSearch, Self::GeneralSearch];

    /// Its answer, on one line. It is `None` if this is a search that cannot hold the case.
    pub fn answer(self, format: Format, case: Case) -> Option<String> {
        // This bounds the states of two pots, and so the moves of a plan.
        let states = 2 * (case.a + case.b) + 1;
        let is_held = states <= DEFAULT_MAX_STATES;
        let max_states = if is_held { states } else { BRIEF_TRY };
        if self == Self::Arithmetic {
            let cycles = Cycles::new([case.a, case.b], case.target, format.target_pots());
            return Some(describe(cycles.shortest().map(Route::from), max_states));
        }
        let puzzle = self.puzzle(format, case);
        if self == Self::PerimeterSearch && !is_for_perimeter(&puzzle) {
            return None;
        }
        match search(&puzzle, max_states) {
            Ok(solution) => Some(describe(solution.into_route(), max_states)),
            Err(SearchError::OutOfStates(_)) if !is_held => None,
            Err(error) => Some(error.to_string()),
        }
    }

    /// The perimeter search takes only two pots, so a third that holds nothing avoids it.
    fn puzzle(self, format: Format, case: Case) -> Puzzle {
        let puzzle = format.puzzle(case);
        if self == Self::PerimeterSearch {
            return puzzle;
        }
        let mut goal = puzzle.goal().clone();
        if let Goal::Levels(levels) = &mut goal {
            levels.push(None);
        }
        Puzzle::unchecked(&[case.a, case.b, 0], goal)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Arithmetic => "the arithmetic (two_pots/cycle.rs)",
            Self::PerimeterSearch => "the perimeter search (search/perimeter.rs)",
            Self::GeneralSearch => "the general search (search/bfs.rs)",
        })
    }
}

fn describe(route: Option<Route>, most_moves: u64) -> String {
    let Some(route) = route else { return "no plan".to_owned() };
    let mut text = counted(route.len(), "move");
    for action in route.moves().take(most_moves as usize) {
        let _ = write!(text, " / {action}");
    }
    text
}
