//! One amount in three pots or more, which the distance formula solves without a search.

use fastrand::Rng;
use pots_core::{Goal, MAX_AMOUNT, Plan, Puzzle, SearchError, Solution, search, solve};

use crate::oracle;
use crate::puzzles::assert_matches_oracle;

/// Pots that are random, nearly equal or mostly equal, from any start. Some have capacity 0, and
/// some puzzles have no plan.
fn random_puzzle(rng: &mut Rng, pots: usize, max: u64) -> Puzzle {
    let (least, factor) =
        (rng.choice([0, 1, max / 2, max - 1]).unwrap(), rng.u64(1..=4).div_ceil(3));
    let capacities: Vec<_> = (0..pots).map(|_| rng.u64(least..=max) * factor).collect();
    let is_empty = rng.bool();
    let mut level = |&capacity: &u64| [0, capacity, rng.u64(..=capacity)][rng.usize(..3)];
    let start: Vec<_> = capacities.iter().map(|c| if is_empty { 0 } else { level(c) }).collect();
    let (target, named) = (rng.u64(..=max * factor), rng.usize(..pots));
    let goal = match rng.bool() {
        true => Goal::AnyPot(target),
        false => Goal::Levels((0..pots).map(|pot| (pot == named).then_some(target)).collect()),
    };
    Puzzle::new(&capacities, goal).unwrap().starting_at(&start).unwrap()
}

fn plan(puzzle: &Puzzle, max_states: u64) -> Plan {
    solve(puzzle, max_states).unwrap().plan().unwrap().clone()
}

/// Plays the plan by the oracle's rules, and returns its length.
fn replayed_len(puzzle: &Puzzle, plan: &Plan) -> u64 {
    let transfers = oracle::transfers(puzzle.capacities().len(), false);
    let words: Vec<_> = transfers.iter().copied().map(oracle::in_words).collect();
    let mut levels = puzzle.start().to_vec();
    for action in plan.moves().map(|action| action.to_string()) {
        let transfer = transfers[words.iter().position(|word| *word == action).unwrap()];
        levels = oracle::play(puzzle.capacities(), &levels, transfer);
    }
    assert!(puzzle.goal().is_met_by(&levels), "{puzzle:?}");
    plan.moves().count() as u64
}

#[test]
fn plans_are_the_oracles() {
    let mut rng = Rng::with_seed(11);
    for (pots, max, rounds) in [(1, 5, 50), (3, 12, 500), (4, 6, 200), (5, 4, 40)] {
        for _ in 0..rounds {
            assert_matches_oracle(&random_puzzle(&mut rng, pots, max));
        }
    }
}

#[test]
fn plans_are_the_searchs_and_take_no_more_states_than_there_are_amounts() {
    let mut rng = Rng::with_seed(12);
    for (pots, max, rounds) in [(3, 90, 300), (4, 25, 200), (5, 13, 100), (8, 7, 50), (16, 4, 20)] {
        for _ in 0..rounds {
            let puzzle = random_puzzle(&mut rng, pots, max);
            let amounts = puzzle.capacities().iter().sum::<u64>() + 1;
            let Solution::Plan(plan) = solve(&puzzle, amounts).unwrap() else { continue };
            let searched = search(&puzzle, u64::MAX).unwrap();
            assert!(plan.moves().eq(searched.plan().unwrap().moves()), "{puzzle:?}");
        }
    }
}

#[test]
fn a_limit_that_is_enough_for_the_search_is_enough_for_the_formula() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..3000 {
        let (pots, max_states) = (rng.usize(3..=6), rng.u64(1..60));
        let puzzle = random_puzzle(&mut rng, pots, 20);
        assert!(
            search(&puzzle, max_states).is_err() || solve(&puzzle, max_states).is_ok(),
            "{puzzle:?}"
        );
    }
}

#[test]
fn large_puzzles_take_their_known_lengths_and_replay() {
    let any_pot =
        |capacities: &[u64], target| Puzzle::new(capacities, Goal::AnyPot(target)).unwrap();
    let in_b = Goal::Levels(vec![None, Some(700), None, None]);
    for (puzzle, len) in [
        (any_pot(&[100, 99, 98, 97], 50), 63),
        (Puzzle::new(&[1009, 1427, 2203, 2917], in_b).unwrap(), 19),
        (any_pot(&[7001, 8537, 9973], 3500).starting_at(&[1234, 777, 4321]).unwrap(), 98),
        (any_pot(&[70001, 85301, 99701], 35000), 1137),
        (any_pot(&[1000, 999, 998, 997, 996, 995, 994, 993], 500), 282),
    ] {
        assert_eq!(replayed_len(&puzzle, &plan(&puzzle, 300_000)), len);
    }
}

#[test]
fn a_common_factor_costs_nothing() {
    let scaled = |scale: u64| {
        Puzzle::new(&[100, 99, 98, 97].map(|c| c * scale), Goal::AnyPot(50 * scale)).unwrap()
    };
    assert!(plan(&scaled(MAX_AMOUNT / 100), 395).moves().eq(plan(&scaled(1), 395).moves()));
}

#[test]
fn huge_pots_with_a_short_plan_need_few_states() {
    let capacities = [MAX_AMOUNT, 700_000_000_000_000_003, 300_000_000_000_000_019, 1 << 50];
    let target = capacities[0] - 2 * capacities[2] + capacities[3];
    let puzzle = Puzzle::new(&capacities, Goal::AnyPot(target)).unwrap();
    assert_eq!(replayed_len(&puzzle, &plan(&puzzle, 100)), 6);
}

#[test]
fn the_table_counts_against_the_limit() {
    let puzzle = Puzzle::new(&[70001, 85301, 99701], Goal::AnyPot(35000)).unwrap();
    assert_eq!(solve(&puzzle, 10_000).unwrap_err(), SearchError::OutOfStates(10_000));
}

#[test]
fn pots_too_large_to_search_get_the_whole_limit_only_if_the_table_has_a_chance() {
    let outcome = |largest: u64, pots: u64| {
        let capacities: Vec<_> = (0..pots).map(|pot| largest - pot).collect();
        solve(&Puzzle::new(&capacities, Goal::AnyPot(largest / 2)).unwrap(), 20_000).unwrap_err()
    };
    assert_eq!(outcome(125_000_003, 8), SearchError::OutOfStates(20_000));
    assert_eq!(outcome(125_000_004, 8), SearchError::TooLarge);
    assert_eq!(outcome(MAX_AMOUNT, 3), SearchError::OutOfStates(20_000));
}
