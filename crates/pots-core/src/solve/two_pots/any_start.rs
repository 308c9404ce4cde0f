//! The closed form, stretched to two pots with any start and any goal.
//!
//! Within three moves a shortest plan has either ended, or just poured and has no choice left: it
//! is on a [`Cycle`]. So try every opening, and let arithmetic say how far off the goal is.

use crate::model::puzzle::{Move, Pot, Puzzle};
use crate::model::transfer::Water;
use crate::solve::plan::Route;
use crate::solve::two_pots::cycle::Cycle;

const LONGEST_OPENING: usize = 3;

/// The first shortest plan, if there is one and the puzzle is two pots with a tap and a drain.
pub(crate) fn shortest(puzzle: &Puzzle) -> Option<Route> {
    let (&[a, b], false) = (puzzle.capacities(), puzzle.is_pour_only()) else { return None };
    // Every move leaves a pot empty or full, so these are the only ways to end.
    let choices = |pot, capacity| {
        let target = puzzle.goal().target_of(pot).filter(|&target| target <= capacity);
        [0, capacity].into_iter().chain(target)
    };
    let endings = choices(Pot::A, a).flat_map(|x| choices(Pot::B, b).map(move |y| [x, y]));
    let endings: Vec<_> = endings.filter(|levels| puzzle.goal().is_met_by(levels)).collect();

    let mut routes = Vec::new();
    let mut openings = vec![(Vec::new(), Water::new(&[a, b], puzzle.start()))];
    while let Some((opening, water)) = openings.pop() {
        let levels = water.levels();
        if puzzle.goal().is_met_by(&levels) {
            routes.push(Route { opening, cycle: None });
            continue;
        }
        for source in [Pot::A, Pot::B] {
            let cycles =
                endings.iter().filter_map(|&to| Cycle::between([a, b], source, levels, to));
            routes
                .extend(cycles.map(|cycle| Route { opening: opening.clone(), cycle: Some(cycle) }));
        }
        for action in Move::all(2).filter(|_| opening.len() < LONGEST_OPENING) {
            let mut next = water;
            next.play(action.into());
            openings.push(([&opening[..], &[action]].concat(), next));
        }
    }
    let len = routes.iter().map(Route::len).min()?;
    routes.retain(|route| route.len() == len);
    // Two routes that agree for a round past the longest opening are on the same cycle.
    routes
        .into_iter()
        .min_by_key(|route| route.moves().take(LONGEST_OPENING + 2).collect::<Vec<_>>())
}
