//! Any number of pots, any start and any goal.

use fastrand::Rng;
use pots_core::{
    Goal, MAX_AMOUNT, Obstacle, Plan, Pot, Puzzle, PuzzleError, SearchError, Solution, search,
    solve, solve_with_progress,
};

use crate::oracle;

const ANY: u64 = u64::MAX;

fn levels(targets: &[u64]) -> Goal {
    Goal::Levels(targets.iter().map(|&target| (target != ANY).then_some(target)).collect())
}

fn poured(capacities: &[u64], start: &[u64], goal: Goal) -> Puzzle {
    Puzzle::new(capacities, goal).unwrap().starting_at(start).unwrap().pour_only()
}

fn length(puzzle: &Puzzle) -> Option<u64> {
    solve(puzzle, 100_000).unwrap().plan().map(Plan::len)
}

fn random_puzzle(rng: &mut Rng, pots: usize, max: u64, scale: u64) -> Puzzle {
    let factor = rng.u64(1..=2);
    // The oracle is slow with many pots, so past eight most of them have capacity 0.
    let mut capacity = || if rng.usize(..pots.max(8)) < 7 { rng.u64(1..=max) } else { 0 };
    let capacities: Vec<_> = (0..pots).map(|_| capacity() * factor * scale).collect();
    let level = |rng: &mut Rng, capacity: u64| rng.u64(0..=capacity / scale) * scale;
    let is_empty = rng.u8(..3) == 0;
    let start: Vec<_> =
        capacities.iter().map(|&c| if is_empty { 0 } else { level(rng, c) }).collect();
    let goal = match rng.u8(..3) {
        0 => Goal::AnyPot(level(rng, (max * factor + 1) * scale)),
        1 => Goal::Levels(capacities.iter().map(|&c| Some(level(rng, c))).collect()),
        _ => Goal::Levels(
            capacities.iter().map(|&c| rng.bool().then(|| level(rng, c + scale))).collect(),
        ),
    };
    let puzzle = Puzzle::new(&capacities, goal).unwrap().starting_at(&start).unwrap();
    if rng.u8(..3) == 0 { puzzle.pour_only() } else { puzzle }
}

pub fn assert_matches_oracle(puzzle: &Puzzle) {
    let is_goal = |levels: &[u64]| match puzzle.goal() {
        Goal::AnyPot(target) => levels.contains(target),
        Goal::Levels(all) => (0..all.len()).all(|i| all[i].unwrap_or(levels[i]) == levels[i]),
    };
    let expected =
        oracle::shortest(puzzle.capacities(), puzzle.start(), puzzle.is_pour_only(), is_goal);
    for solution in [solve(puzzle, u64::MAX).unwrap(), search(puzzle, u64::MAX).unwrap()] {
        match (solution, &expected) {
            (Solution::Plan(plan), Ok(transfers)) => {
                assert_eq!(plan.len(), transfers.len() as u64, "{puzzle:?}");
                assert_eq!(plan.is_empty(), transfers.is_empty());
                let mut levels = puzzle.start().to_vec();
                for (step, &transfer) in plan.steps().zip(transfers) {
                    levels = oracle::play(puzzle.capacities(), &levels, transfer);
                    assert_eq!(step.action.to_string(), oracle::in_words(transfer), "{puzzle:?}");
                    assert_eq!(step.levels[..], levels, "{puzzle:?}");
                }
            }
            (Solution::Impossible(Obstacle::Exhausted { states }), &Err(reachable)) => {
                assert_eq!(states, reachable as u64, "{puzzle:?}");
            }
            (Solution::Impossible(_), Err(_)) => {}
            (solution, _) => panic!("{puzzle:?}: {solution:?}, but the oracle has {expected:?}"),
        }
    }
}

#[test]
fn random_puzzles_match_the_oracle_move_for_move() {
    let mut rng = Rng::with_seed(3);
    for (pots, max, rounds) in [
        (1, 9, 300),
        (2, 15, 5000),
        (3, 8, 1500),
        (4, 4, 500),
        (5, 2, 60),
        (6, 2, 20),
        (7, 1, 10),
        (8, 1, 6),
        (11, 1, 4),
        (16, 1, 3),
    ] {
        for _ in 0..rounds {
            assert_matches_oracle(&random_puzzle(&mut rng, pots, max, 1));
        }
    }
}

#[test]
fn huge_pots_with_short_plans_match_the_oracle() {
    let mut rng = Rng::with_seed(4);
    for (pots, scale) in [(2, MAX_AMOUNT / 10), (3, 10_000_000), (3, MAX_AMOUNT / 10), (4, 1 << 30)]
    {
        for _ in 0..100 {
            assert_matches_oracle(&random_puzzle(&mut rng, pots, 4, scale));
        }
    }
}

#[test]
fn the_classics_take_their_known_lengths() {
    assert_eq!(length(&poured(&[8, 5, 3], &[8, 0, 0], levels(&[4, 4, 0]))), Some(7));
    assert_eq!(length(&Puzzle::new(&[2, 5], levels(&[2, 4])).unwrap()), Some(5));
    assert_eq!(length(&poured(&[7, 5, 3], &[7, 0, 0], levels(&[ANY, ANY, 2]))), Some(2));
}

#[test]
fn pots_of_capacity_0_leave_two_pots_their_closed_form() {
    let puzzle = Puzzle::new(&[0, 0, 300_000, 1], levels(&[0, 0, 151_515, 0])).unwrap();
    let solution = solve(&puzzle, 0).unwrap();
    let plan = solution.plan().unwrap();
    assert_eq!(plan.len(), 296_971);
    assert!(plan.steps().eq(search(&puzzle, u64::MAX).unwrap().plan().unwrap().steps()));
    assert_eq!(plan.steps_after(296_970).next().unwrap().levels[..], [0, 0, 151_515, 0]);
}

#[test]
fn many_pots_are_searched() {
    assert_eq!(length(&Puzzle::new(&[8; 14], levels(&[8; 14])).unwrap()), Some(14));
    // Every one of the 272 moves is possible at this start, and the plan needs the last.
    let mut goal = [1; 16];
    (goal[14], goal[15]) = (2, 0);
    assert_matches_oracle(
        &Puzzle::new(&[2; 16], levels(&goal)).unwrap().starting_at(&[1; 16]).unwrap(),
    );
}

#[test]
fn sixteen_of_the_largest_pots_overflow_nothing() {
    let capacities: Vec<_> = (0..16).map(|pot| MAX_AMOUNT - pot).collect();
    let new = |goal| Puzzle::new(&capacities, goal).unwrap();
    let full = |goal| new(goal).starting_at(&capacities).unwrap();
    assert_eq!(length(&new(Goal::AnyPot(15))), Some(2));
    assert_eq!(length(&new(Goal::AnyPot(29))), Some(5));
    assert_eq!(length(&full(Goal::AnyPot(15))), Some(2));
    let total = capacities.iter().sum();
    let Ok(Solution::Impossible(why)) = solve(&full(Goal::AnyPot(1)).pour_only(), 0) else {
        panic!()
    };
    assert_eq!(why, Obstacle::TooMuchWater { room: total - capacities[15] + 1, total });
    assert_eq!(solve(&new(levels(&capacities)), 100).unwrap_err(), SearchError::TooLarge);
}

#[test]
fn progress_counts_up_to_the_limit() {
    for goal in [Goal::AnyPot(350_000), levels(&[350_000, 426_000, 0])] {
        let puzzle = Puzzle::new(&[700_001, 853_007, 997_013], goal).unwrap();
        let mut reports = Vec::new();
        let outcome = solve_with_progress(&puzzle, 200_000, |states| reports.push(states));
        assert_eq!(outcome.unwrap_err(), SearchError::OutOfStates(200_000));
        assert!(reports.len() > 1 && reports.is_sorted() && reports.last() < Some(&200_000));
    }
}

#[test]
fn any_sum_of_starting_levels_can_be_measured() {
    let capacities = [100, 200, 300];
    for (target, moves) in [(3, 1), (5, 1), (6, 1), (7, 2)] {
        assert_eq!(length(&poured(&capacities, &[1, 2, 4], Goal::AnyPot(target))), Some(moves));
    }
}

#[test]
fn arithmetic_settles_what_it_can_without_a_search() {
    let tapped = |capacities: &[u64], start: &[u64], goal| {
        Puzzle::new(capacities, goal).unwrap().starting_at(start).unwrap()
    };
    let too_large = |target, pot, capacity| Obstacle::TooLarge { target, pot, capacity };
    for (puzzle, expected) in [
        (
            tapped(&[6, 9], &[0, 0], Goal::AnyPot(5)),
            Obstacle::CommonFactor { factor: 3, target: 5 },
        ),
        (
            tapped(&[8, 12], &[2, 0], Goal::AnyPot(5)),
            Obstacle::CommonFactor { factor: 2, target: 5 },
        ),
        (tapped(&[10, 15], &[1, 1], Goal::AnyPot(8)), Obstacle::Remainder { factor: 5, target: 8 }),
        (tapped(&[3, 7, 5], &[0; 3], Goal::AnyPot(8)), too_large(8, Pot::B, 7)),
        (tapped(&[3, 7], &[0, 0], levels(&[4, ANY])), too_large(4, Pot::A, 3)),
        (tapped(&[3, 7], &[0, 0], levels(&[1, 2])), Obstacle::NoPotEmptyOrFull),
        (tapped(&[0, 3, 0, 7], &[0; 4], levels(&[0, 1, ANY, 2])), Obstacle::NoPotEmptyOrFull),
        (tapped(&[0, 0], &[0, 0], Goal::AnyPot(1)), too_large(1, Pot::A, 0)),
        (
            poured(&[8, 5], &[3, 0], Goal::AnyPot(4)),
            Obstacle::TooLittleWater { needed: 4, total: 3 },
        ),
        (poured(&[8, 5], &[8, 2], Goal::AnyPot(1)), Obstacle::TooMuchWater { room: 9, total: 10 }),
    ] {
        let Ok(Solution::Impossible(obstacle)) = solve(&puzzle, 0) else { panic!("{puzzle:?}") };
        assert_eq!(obstacle, expected);
    }
}

#[test]
fn running_out_of_states_is_an_error_and_never_impossible() {
    let unsolvable = Puzzle::new(&[2, 4], Goal::AnyPot(3)).unwrap();
    assert!(matches!(
        search(&unsolvable, 6),
        Ok(Solution::Impossible(Obstacle::Exhausted { states: 6 }))
    ));
    assert_eq!(search(&unsolvable, 5).unwrap_err(), SearchError::OutOfStates(5));
    let vast =
        Puzzle::new(&[MAX_AMOUNT, MAX_AMOUNT - 1, 5, MAX_AMOUNT - 2], Goal::AnyPot(MAX_AMOUNT / 2))
            .unwrap();
    assert_eq!(solve(&vast, u64::MAX).unwrap_err(), SearchError::TooLarge);
}

#[test]
fn numbers_that_are_no_puzzle_are_refused() {
    let new = |capacities: &[u64]| Puzzle::new(capacities, Goal::AnyPot(1));
    assert_eq!(new(&[]), Err(PuzzleError::PotCount(0)));
    assert_eq!(new(&[1; 17]), Err(PuzzleError::PotCount(17)));
    let capacity = MAX_AMOUNT + 1;
    assert_eq!(new(&[1, capacity]), Err(PuzzleError::Capacity { pot: Pot::B, capacity }));
    assert_eq!(
        Puzzle::new(&[1, 2], levels(&[1])),
        Err(PuzzleError::GoalLength { given: 1, pots: 2 })
    );
    let start = |levels: &[u64]| new(&[3, 5]).unwrap().starting_at(levels);
    assert_eq!(start(&[1, 2, 3]), Err(PuzzleError::StartLength { given: 3, pots: 2 }));
    assert_eq!(
        start(&[4, 0]),
        Err(PuzzleError::StartAboveCapacity { pot: Pot::A, level: 4, capacity: 3 })
    );
}
