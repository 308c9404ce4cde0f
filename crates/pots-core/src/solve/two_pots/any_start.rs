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
use crate::model::{Move, Pot, Puzzle, Water};

const LONGEST_OPENING: usize = 3;

/// The first shortest plan, if there is one and the puzzle is two pots with a tap and a drain.
pub(in crate::solve) fn shortest_route(puzzle: &Puzzle) -> Option<Route> {
    let (&[a, b], false) = (puzzle.capacities(), puzzle.is_pour_only()) else { return None };
    // A cycle can only end the plan with each pot empty, full or at its target.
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
    // Two routes that agree for one round past the longest opening agree to the end.
    routes
        .into_iter()
        .min_by_key(|route| route.moves().take(LONGEST_OPENING + 2).collect::<Vec<_>>())
}
