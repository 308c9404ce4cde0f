//! Shortest plans for any puzzle, by breadth-first search.
//!
//! It uses no arithmetic about plans, so it is an independent check on the other methods.

mod bfs;
mod encoding;
mod outcome;
mod perimeter;
mod pruning;
mod seen;
mod successors;
mod tree;

pub(super) use outcome::Outcome;
pub(crate) use perimeter::applies_to as is_for_perimeter;

use super::limits::{Budget, SearchError};
use crate::model::{MAX_POTS, Puzzle, padded};
use encoding::Encoding;

pub(super) fn run(puzzle: &Puzzle, budget: &mut Budget) -> Result<Outcome, SearchError> {
    if puzzle.goal().is_met_by(puzzle.start()) {
        return Ok(Outcome::Found(Vec::new()));
    }
    if perimeter::applies_to(puzzle) {
        return perimeter::bfs(puzzle, budget);
    }
    // A constant number of pots lets the compiler unroll every loop over them. The rarer numbers
    // share their code, and are padded with pots of capacity 0.
    let search = match puzzle.capacities().len() {
        ..=2 => with_narrowest_codes::<2, 1>,
        3 => with_narrowest_codes::<3, 1>,
        4 => with_narrowest_codes::<4, 1>,
        5 => with_narrowest_codes::<5, 1>,
        6 => with_narrowest_codes::<6, 1>,
        7 => with_narrowest_codes::<7, 1>,
        8 => with_narrowest_codes::<8, 2>,
        9..=12 => with_narrowest_codes::<12, 3>,
        _ => with_narrowest_codes::<MAX_POTS, 5>,
    };
    search(puzzle, budget)
}

/// Whether [`run`] would refuse the puzzle with [`SearchError::TooLarge`].
pub(super) fn is_too_large(puzzle: &Puzzle) -> bool {
    encoding_of::<MAX_POTS, u128>(puzzle).is_none()
}

/// Searches up to `N` pots, whose sets of moves take `WORDS` words.
fn with_narrowest_codes<const N: usize, const WORDS: usize>(
    puzzle: &Puzzle,
    budget: &mut Budget,
) -> Result<Outcome, SearchError> {
    if let Some(encoding) = encoding_of(puzzle) {
        return bfs::bfs::<N, WORDS, u64>(puzzle, &encoding, budget);
    }
    let encoding = encoding_of(puzzle).ok_or(SearchError::TooLarge)?;
    bfs::bfs::<N, WORDS, u128>(puzzle, &encoding, budget)
}

fn encoding_of<const N: usize, C: encoding::Code>(puzzle: &Puzzle) -> Option<Encoding<N, C>> {
    let total = puzzle.is_pour_only().then(|| puzzle.start().iter().sum());
    Encoding::new(padded(puzzle.capacities()), total)
}
