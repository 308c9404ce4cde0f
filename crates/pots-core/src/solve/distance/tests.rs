//! The formula and the walk, from every state of small puzzles.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::model::{Goal, Levels, Water};

/// The true distance to the goal from every state, by relaxing moves until nothing changes. A state
/// with no plan has none.
fn true_distances(puzzle: &Puzzle) -> Vec<(Levels, Option<u64>)> {
    let mut states = vec![Levels::default()];
    for (pot, capacity) in puzzle.pots() {
        let with_level = |mut levels: Levels, level| {
            levels[pot.index()] = level;
            levels
        };
        states =
            states.iter().flat_map(|&s| (0..=capacity).map(move |x| with_level(s, x))).collect();
    }
    let index: HashMap<_, _> = states.iter().copied().zip(0..).collect();
    let successors = |levels: &Levels| -> Vec<usize> {
        let water = Water::new(puzzle.capacities(), levels);
        puzzle.moves().map(|action| index[&water.levels_after(action.into())]).collect()
    };
    let successors: Vec<_> = states.iter().map(successors).collect();
    let is_goal = |levels: &Levels| puzzle.goal().is_met_by(&levels[..puzzle.start().len()]);
    let mut distances: Vec<_> = states.iter().map(|s| is_goal(s).then_some(0)).collect();
    loop {
        let relax = |state: usize| {
            let by_a_move = successors[state].iter().filter_map(|&next| Some(distances[next]? + 1));
            by_a_move.chain(distances[state]).min()
        };
        let relaxed: Vec<_> = (0..states.len()).map(relax).collect();
        if relaxed == distances {
            return states.into_iter().zip(distances).collect();
        }
        distances = relaxed;
    }
}

#[test]
fn the_formula_is_the_true_distance_and_the_walk_never_sticks() {
    let mut rng = Rng::with_seed(1);
    let (mut solvable, mut unsolvable) = (0, 0);
    for (pots, max, rounds) in
        [(1, 6, 20), (2, 20, 100), (3, 11, 120), (4, 6, 60), (5, 4, 20), (7, 2, 5)]
    {
        for _ in 0..rounds {
            let capacities: Vec<_> = (0..pots).map(|_| rng.u64(..=max)).collect();
            let named = rng.usize(..pots);
            let target = rng.u64(..=capacities[named] + 1);
            let in_named =
                Goal::Levels((0..pots).map(|pot| (pot == named).then_some(target)).collect());
            let goal = if rng.bool() { Goal::AnyPot(target) } else { in_named };
            let puzzle = Puzzle::new(&capacities, goal).unwrap();
            // A pot of capacity 0 that meets the goal for ever is the caller's to notice.
            if puzzle.pots().any(|(pot, c)| c == 0 && puzzle.goal().target_of(pot) == Some(0)) {
                continue;
            }
            let formula = Formula::new(&puzzle).unwrap();
            for (levels, distance) in true_distances(&puzzle) {
                let puzzle = puzzle.clone().starting_at(&levels[..pots]).unwrap();
                let budget = &mut Budget { max_states: u64::MAX, on_progress: &mut |_| {} };
                let mut table = Table::new(&capacities);
                let best = formula.evaluate(puzzle.start(), &mut table, budget).unwrap();
                assert_eq!(best.as_ref().map(|best| best.estimate), distance, "{puzzle:?}");
                let moves = shortest_moves(&puzzle, budget).unwrap();
                assert_eq!(moves.map(|moves| moves.len() as u64), distance, "{puzzle:?}");
                *if distance.is_some() { &mut solvable } else { &mut unsolvable } += 1;
            }
        }
    }
    assert!(solvable > 30_000 && unsolvable > 1000, "{solvable} and {unsolvable}");
}
