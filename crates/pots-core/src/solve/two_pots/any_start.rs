//! The closed form for two pots with any start and any goal.
//!
//! **Lemma.** A shortest plan is an *opening* of at most three moves, and then perhaps part of a
//! [`Cycle`]. So it is enough to try every opening, and compute how far each cycle is from the goal.
//!
//! **Proof.** Call a state a *corner* if each pot is empty or full. Two moves reach any corner from
//! anywhere, so a shortest plan is never at a corner after its third move or a later one.
//!
//! Every move leaves some pot empty or full. So in each of those later states, one pot P is empty
//! or full, and the other is part full. Filling or emptying the other pot leads to a corner. That
//! leaves two moves that change anything:
//!
//! - the *flip*, which fills P if it is empty, and empties it if it is full;
//! - the one *pour* that moves water: into P if it is empty, and out of P if it is full.
//!
//! A flip undoes a flip. A pour undoes a pour that began with a pot empty or full, as every move
//! but the first does. A shortest plan never returns to a state, so from its third move on, flips
//! and pours alternate.
//!
//! A flip and then a pour are a round of a cycle: P is its source if the flip fills P, and its sink
//! if the flip empties P. The pour leaves the source empty or the sink full, so the next flip and
//! pour are a round of the same cycle. The third move or the fourth is a flip, so the cycle begins
//! after at most three moves. ∎

use super::cycle::Cycle;
use super::route::Route;
use crate::model::{Levels, Pot, Puzzle, Water, padded};

const LONGEST_OPENING: usize = 3;

/// The first shortest plan, if there is one, and the puzzle has a tap, a drain and exactly two pots
/// that can hold water.
pub(in crate::solve) fn shortest_route(puzzle: &Puzzle) -> Option<Route> {
    let pots: Vec<_> = puzzle.usable_pots().map(|(pot, _)| pot).collect();
    let (&[first, second], false) = (&pots[..], puzzle.is_pour_only()) else { return None };
    let (goal, capacities) = (puzzle.goal(), puzzle.capacities());
    let meets_goal = |levels: &Levels| goal.is_met_by(&levels[..capacities.len()]);
    // A cycle can only end the plan with each pot empty, full or at its target.
    let last_levels = |pot: Pot| {
        let capacity = capacities[pot.index()];
        [0, capacity].into_iter().chain(goal.target_of(pot).filter(|&target| target <= capacity))
    };
    let endings = last_levels(first).flat_map(|x| {
        last_levels(second).map(move |y| {
            let mut levels = Levels::default();
            (levels[first.index()], levels[second.index()]) = (x, y);
            levels
        })
    });
    let endings: Vec<_> = endings.filter(meets_goal).collect();

    let moves: Vec<_> = puzzle.usable_moves().collect();
    let mut routes = Vec::new();
    let mut openings = vec![(Vec::new(), padded(puzzle.start()))];
    while let Some((opening, levels)) = openings.pop() {
        if meets_goal(&levels) {
            routes.push(opening.into());
            continue;
        }
        for pots in [[first, second], [second, first]] {
            let cycles =
                endings.iter().filter_map(|&to| Cycle::between(capacities, pots, levels, to));
            routes
                .extend(cycles.map(|cycle| Route { opening: opening.clone(), cycle: Some(cycle) }));
        }
        let water = Water::new(capacities, &levels);
        for &action in moves.iter().filter(|_| opening.len() < LONGEST_OPENING) {
            openings.push(([&opening[..], &[action]].concat(), water.levels_after(action.into())));
        }
    }
    let len = routes.iter().map(Route::len).min()?;
    routes.retain(|route| route.len() == len);
    // Two routes that agree for one round past the longest opening agree to the end.
    routes
        .into_iter()
        .min_by_key(|route| route.moves().take(LONGEST_OPENING + 2).collect::<Vec<_>>())
}
