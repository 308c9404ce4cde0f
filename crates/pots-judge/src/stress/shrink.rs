//! Smaller inputs to try in place of one that fails.

use std::iter::successors;

use pots_core::{Case, Generator};

/// Legal inputs that are smaller than `input`, boldest first: fewer cases, then lower numbers.
pub(crate) fn candidates(
    generator: Generator,
    input: &[Case],
) -> impl Iterator<Item = Vec<Case>> + Send {
    let alone = input.iter().map(|&case| vec![case]).filter(move |alone| alone != input);
    let dropped = halvings(input.len() as u64).flat_map(move |width| {
        let starts = (0..input.len()).step_by(width as usize);
        starts.map(move |start| {
            let end = input.len().min(start + width as usize);
            [&input[..start], &input[end..]].concat()
        })
    });
    let lowered = (0..input.len()).flat_map(move |index| {
        lower_cases(generator, input[index])
            .into_iter()
            .map(move |case| [&input[..index], &[case], &input[index + 1..]].concat())
    });
    alone.chain(dropped).chain(lowered)
}

/// Smallest first. Numbers move together as well as alone, since a fault may hang on how they
/// relate, and a lone change often leaves the format's limits.
fn lower_cases(generator: Generator, case: Case) -> Vec<Case> {
    let numbers = [case.a, case.b, case.target];
    let mut lower = Vec::new();

    let [small_a, small_b, small_target] = numbers.map(|number| [1, 2, 3, 4, number]);
    for (a, b) in small_a.into_iter().flat_map(|a| small_b.map(|b| (a, b))) {
        lower.extend(small_target.map(|target| [a, b, target]));
    }
    for places in [&[0][..], &[1], &[2], &[0, 1], &[0, 2], &[1, 2], &[0, 1, 2]] {
        let least = places.iter().fold(u64::MAX, |least, &place| least.min(numbers[place]));
        for step in halvings(least).chain(1..=6) {
            lower.push(changed(numbers, places, |number| number.saturating_sub(step)));
        }
        for small in 5..=12 {
            lower.push(changed(numbers, places, |_| small));
        }
        lower.push(changed(numbers, places, |number| number / 2));
    }

    let mut lower: Vec<_> = lower.into_iter().map(Case::from).collect();
    lower.retain(|&other| size(other) < size(case) && generator.allows(other));
    lower.sort_by_key(|&other| size(other));
    lower.dedup();
    lower
}

fn changed(mut numbers: [u64; 3], places: &[usize], change: impl Fn(u64) -> u64) -> [u64; 3] {
    for &place in places {
        numbers[place] = change(numbers[place]);
    }
    numbers
}

fn size(case: Case) -> (u64, u64, Case) {
    (case.a.max(case.b).max(case.target), case.a + case.b + case.target, case)
}

/// Half of `whole`, a quarter, and so on down to 1.
fn halvings(whole: u64) -> impl Iterator<Item = u64> {
    successors(Some(whole / 2), |part| Some(part / 2)).take_while(|&part| part > 0)
}
