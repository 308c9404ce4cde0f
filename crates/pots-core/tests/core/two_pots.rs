//! The closed form, far beyond the oracle's reach.

use fastrand::Rng;
use pots_core::{Goal, MAX_AMOUNT, Plan, Puzzle, search, solve};

use crate::oracle;

fn goals(target: u64) -> [Goal; 3] {
    let only = |a, b| Goal::Levels(vec![a, b]);
    [Goal::AnyPot(target), only(None, Some(target)), only(Some(target), None)]
}

/// With no states to spend, a search would fail.
fn closed_form(puzzle: &Puzzle) -> Option<Plan> {
    solve(puzzle, 0).unwrap().plan().cloned()
}

#[test]
fn large_plans_are_the_searchs_move_for_move() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let scale = [1, 1, 6, MAX_AMOUNT / 5000][rng.usize(..4)];
        let [a, b, target] = [(); 3].map(|()| rng.u64(1..=5000) * scale);
        for goal in goals(target) {
            let puzzle = Puzzle::new(&[a, b], goal).unwrap();
            let steps = |plan: &Plan| plan.steps().collect::<Vec<_>>();
            let searched = search(&puzzle, 20_000).unwrap();
            assert!(
                closed_form(&puzzle).as_ref().map(steps) == searched.plan().map(steps),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn huge_plans_end_on_the_target_by_legal_moves() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for _ in 0..3000 {
        let mut amount = || match rng.u8(..4) {
            0 => MAX_AMOUNT - rng.u64(..3),
            1 => rng.u64(1..4),
            _ => rng.u64(1..=MAX_AMOUNT),
        };
        let [a, b, target] = [amount(), amount(), amount()];
        let start = if rng.u8(..5) == 0 { [rng.u64(..=a), rng.u64(..=b)] } else { [0, 0] };
        for goal in goals(target) {
            let puzzle = Puzzle::new(&[a, b], goal).unwrap().starting_at(&start).unwrap();
            let Some(plan) = closed_form(&puzzle).filter(|plan| !plan.is_empty()) else { continue };
            let ending: Vec<_> = plan.steps_after(plan.len().saturating_sub(9)).collect();
            assert!(puzzle.goal().is_met_by(&ending.last().unwrap().levels), "{puzzle:?}");
            for pair in ending.windows(2) {
                let mut transfers = oracle::transfers(2, false).into_iter();
                let transfer =
                    transfers.find(|&t| oracle::in_words(t) == pair[1].action.to_string());
                assert_eq!(
                    oracle::play(&[a, b], &pair[0].levels, transfer.unwrap()),
                    pair[1].levels[..]
                );
                assert!(!puzzle.goal().is_met_by(&pair[0].levels), "{puzzle:?}");
            }
            solved += 1;
        }
    }
    assert!(solved > 3000);
}

#[test]
fn skipping_steps_agrees_with_playing_them() {
    let puzzle = Puzzle::new(&[17, 23], Goal::AnyPot(20)).unwrap();
    for solution in [solve(&puzzle, 0).unwrap(), search(&puzzle, 100).unwrap()] {
        let plan = solution.plan().unwrap();
        let all: Vec<_> = plan.steps().collect();
        assert_eq!((all.len() as u64, plan.is_empty()), (plan.len(), false));
        for skipped in 0..=all.len() {
            assert_eq!(plan.steps_after(skipped as u64).collect::<Vec<_>>(), all[skipped..]);
        }
        assert_eq!(plan.steps_after(u64::MAX).count(), 0);
    }
}

#[test]
fn any_start_and_any_goal_need_no_search_and_match_it() {
    let mut rng = Rng::with_seed(8);
    for round in 0..4000 {
        let max = [4, 9, 300][round % 3];
        let [a, b] = [rng.u64(1..=max), rng.u64(1..=max)];
        let mut level =
            |capacity| [0, capacity, rng.u64(..=capacity), rng.u64(..=capacity)][rng.usize(..4)];
        let (start, both) = ([level(a), level(b)], vec![Some(level(a)), Some(level(b))]);
        for goal in goals(level(a.max(b))).into_iter().chain([Goal::Levels(both)]) {
            let puzzle = Puzzle::new(&[a, b], goal).unwrap().starting_at(&start).unwrap();
            let steps = |plan: &Plan| plan.steps_after(round as u64 % 7).collect::<Vec<_>>();
            let searched = search(&puzzle, 20_000).unwrap();
            assert_eq!(
                closed_form(&puzzle).as_ref().map(steps),
                searched.plan().map(steps),
                "{puzzle:?}"
            );
        }
    }
}
