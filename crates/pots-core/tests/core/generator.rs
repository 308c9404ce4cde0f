//! Everything generated is legal.

use std::collections::HashSet;

use pots_core::{Case, Cases, Format, Generator, MAX_AMOUNT, validate};

fn assert_valid(format: Format, cases: &[Case]) {
    for cases in cases.chunks(format.max_cases().min(100) as usize) {
        let mut input = Vec::new();
        format.write_input(cases.len(), cases.iter().copied(), &mut input).unwrap();
        assert_eq!(validate(format, &input[..]).unwrap(), cases.len() as u64);
        let read: Result<Vec<_>, _> = Cases::new(format, &input[..]).collect();
        assert_eq!(read.unwrap(), cases);
    }
    assert!(!cases.is_empty() && cases.iter().all(|case| case.target > 0));
}

#[test]
fn whatever_is_generated_passes_validation() {
    for format in Format::ALL {
        assert_valid(format, &Generator::new(format).sample());
        for max in [1, 2, 7, format.max_amount()] {
            let generator = Generator::new(format).up_to(max);
            assert_eq!(generator.max(), max);
            let mut cases = generator.edges();
            cases.extend(generator.all().take(300));
            for seed in 0..10 {
                cases.extend(generator.random(seed).take(50).chain(generator.mixed(seed).take(50)));
                cases.extend(generator.batch(seed).into_iter().flatten());
            }
            cases.extend(generator.slowest().into_iter().flatten());
            assert_valid(format, &cases);
            assert!(cases.iter().all(|case| case.a.max(case.b).max(case.target) <= max));
        }
    }
}

#[test]
fn all_yields_each_legal_case_once_in_order_of_size() {
    // Up to 4: the sum of max(A, B); of B over the coprime pairs; and 4 cubed.
    for (format, count) in Format::ALL.into_iter().zip([50, 17, 17, 64]) {
        let generator = Generator::new(format).up_to(4);
        let cases: Vec<_> = generator.all().collect();
        assert!(cases.is_sorted_by_key(|case| case.a.max(case.b).max(case.target)));
        assert_eq!((cases.len(), cases.iter().collect::<HashSet<_>>().len()), (count, count));
        assert_eq!(generator.count_up_to(count as u64), Some(count as u64));
        assert_eq!(generator.count_up_to(count as u64 - 1), None);
    }
    assert_eq!(Generator::new(Format::Poj).all().count(), 671_650);
}

#[test]
fn the_samples_are_the_statements() {
    let sample = |format| {
        Generator::new(format).sample().iter().map(Case::to_string).collect::<Vec<_>>().join("/")
    };
    assert_eq!(Format::ALL.map(sample), ["3 5 4", "2 7 5/2 7 4", "3 5 4/5 7 3", "5 2 3/2 3 4"]);
}

#[test]
fn the_edges_hold_the_known_traps() {
    let edges = Generator::new(Format::Poj).edges();
    for trap in [
        [99, 100, 50],
        [100, 99, 50],
        [99, 100, 99],
        [1, 100, 50],
        [100, 3, 1],
        [100, 100, 100],
        [2, 2, 1],
        [6, 2, 4],
    ] {
        assert!(edges.contains(&trap.into()), "{trap:?}");
    }
    assert_eq!(Generator::new(Format::Poj).batch(0), None);
    let batch = Generator::new(Format::Pour1).batch(0).unwrap();
    let count_within = |max| batch.iter().filter(|case| case.a.max(case.b) <= max).count();
    assert_eq!((batch.len(), count_within(30), count_within(4000)), (100, 50, 75));
}

#[test]
fn the_slowest_input_is_many_different_cases_near_the_limit() {
    assert_eq!(Generator::new(Format::Poj).slowest(), None);
    for (format, count, first, last) in [
        (Format::Pour1, 100, [39_999, 40_000, 20_000], [39_900, 39_901, 19_950]),
        (Format::Jugs, 20, [999, 1000, 500], [980, 981, 490]),
    ] {
        let cases = Generator::new(format).slowest().unwrap();
        assert_eq!((cases.len(), cases[0], cases[count - 1]), (count, first.into(), last.into()));
    }
}

/// Problem packages store the seed, not the input, so these must never change.
#[test]
fn a_seed_always_gives_the_same_cases() {
    let first = |generator: Generator| generator.random(7).next().unwrap().to_string();
    assert_eq!(first(Generator::new(Format::Poj)), "78 23 57");
    assert_eq!(
        first(Generator::new(Format::Jugs).up_to(MAX_AMOUNT)),
        "444218441518286842 620561809245608917 17672511837531580"
    );
    let hundredth = |format| Generator::new(format).random(7).nth(99).unwrap().to_string();
    assert_eq!(
        [Format::PourWater, Format::Jugs, Format::Pour1].map(hundredth),
        ["296 619 79", "296 619 79", "30804 8171 9691"]
    );
}
