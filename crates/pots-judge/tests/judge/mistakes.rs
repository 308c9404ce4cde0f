//! The built-in suites fail the mistakes that real solutions make, whatever the seed.
//!
//! `examples/student.rs` makes each mistake when it is given the mistake's name.

use std::collections::HashSet;

use pots_core::Format;
use pots_judge::suite::builtin::{AnswerExtension, write_suite};

use crate::TestEnv;

/// The names of the inputs that depend on the seed contain these words.
const SEEDED: [&str; 2] = ["random", "many"];

/// A mistake's name, the verdict that it earns and the formats in which it is a mistake.
const MISTAKES: &[(&str, &str, &str)] = &[
    // Calls a case impossible if one capacity divides the other, or if they share a factor.
    ("a-divides-b", "WA", "poj pour1"),
    ("b-divides-a", "WA", "poj pour1"),
    ("needs-coprime", "WA", "poj pour1"),
    ("only-halves", "WA", "poj pour1"),
    ("equal-pots", "WA", "poj pour-water jugs pour1"),
    // Compares the target with the wrong capacity, or with `<` for `<=`.
    ("assumes-a-larger", "WA", "poj pour1"),
    ("assumes-b-larger", "WA", "poj pour1"),
    ("strict-bound", "WA", "poj pour-water jugs pour1"),
    // Thinks that an impossible case has an answer.
    ("divides-unchecked", "WA", "poj pour1"),
    ("shares-a-factor", "WA", "poj pour1"),
    ("no-size-test", "TLE", "pour1"),
    ("tests-parity", "TLE", "pour1"),
    // Finds a plan, but not always a shortest one.
    ("difference-first", "WA", "poj pour1"),
    ("repeats-a", "WA", "poj pour1"),
    ("repeats-b", "WA", "poj pour1"),
    ("always-a", "WA", "poj pour1"),
    ("larger-first", "WA", "poj pour1"),
    ("smaller-first", "WA", "poj pour1"),
    ("late-test", "WA", "pour1"),
    ("stack", "WA", "poj"),
    // Misreads the goal or a move.
    ("only-in-a", "WA", "poj pour-water jugs"),
    ("only-in-b", "WA", "poj"),
    ("wrong-pot", "WA", "jugs"),
    ("total", "WA", "poj pour-water jugs"),
    ("spills", "WA", "poj"),
    ("never-empties-a", "WA", "poj"),
    ("never-empties-b", "WA", "poj"),
    ("sorts-pots", "WA", "poj"),
    // Has an array or a number type that is too small, or gives two states one key.
    ("small-table", "WA", "poj pour-water jugs"),
    ("small-queue", "WA", "poj pour-water jugs"),
    ("short-path-array", "WA", "poj pour-water jugs"),
    ("short-count", "WA", "pour1"),
    ("few-cases", "PE", "pour1"),
    ("narrow-key", "WA", "poj pour-water jugs"),
    ("joined-key", "WA", "poj pour-water jugs"),
    ("byte-key", "WA", "pour-water jugs"),
    // Carries something over from the case before, or never reads a second case.
    ("stale", "WA", "pour1"),
    ("stale-table", "WA", "pour-water jugs"),
    ("first-case-only", "PE", "pour-water jugs pour1"),
    // Prints a right plan wrongly.
    ("backwards", "WA", "poj pour-water jugs"),
    ("counts-states", "WA", "pour1"),
    ("no-success", "PE", "pour-water jugs"),
    ("capital", "PE", "poj"),
    ("debug", "PE", "poj"),
    // Is right, but many times too slow.
    ("map-search", "TLE", "pour1"),
    ("no-visited", "TLE", "poj"),
];

fn built_in_suite(format: Format, seed: u64) -> TestEnv {
    let env = TestEnv::new(&[]);
    write_suite(&env.path("s"), format, seed, AnswerExtension::Ans).unwrap();
    env
}

/// The seeded inputs are left out, so no seed can let a mistake through.
fn assert_every_mistake_fails(format: Format) {
    let env = built_in_suite(format, 1);
    let run = format!("run s --fail-fast -j 1 --exclude {}", SEEDED.join(" --exclude "));
    for &(mistake, verdict, formats) in MISTAKES {
        if formats.split(' ').any(|name| name == format.to_string()) {
            // Waiting for the usual limit would only make the test slow.
            let limit =
                if verdict == "TLE" { "--time-limit 300ms --memory-limit 2GiB" } else { "" };
            let student = format!("student {format} {mistake}");
            let report = env.example(&format!("{run} {limit}"), &student);
            assert!(report.verdicts().ends_with(verdict), "{student}:\n{}", report.text);
        }
    }
}

#[test]
fn every_poj_mistake_fails() {
    assert_every_mistake_fails(Format::Poj);
}

#[test]
fn every_pour_water_mistake_fails() {
    assert_every_mistake_fails(Format::PourWater);
}

#[test]
fn every_jugs_mistake_fails() {
    assert_every_mistake_fails(Format::Jugs);
}

#[test]
fn every_pour1_mistake_fails() {
    assert_every_mistake_fails(Format::Pour1);
}

#[test]
fn right_solutions_pass() {
    for (format, quirks) in [
        (Format::Poj, ["other-tie", "spaces"]),
        (Format::PourWater, ["always-a", "stack"]),
        (Format::Jugs, ["goes-on", "idle-pour"]),
        (Format::Pour1, ["none", "spaces"]),
    ] {
        for (seed, quirk) in (2..).zip(quirks) {
            let student = format!("student {format} {quirk}");
            built_in_suite(format, seed).example("run s", &student).assert(0, "AC");
        }
    }
}

#[test]
fn a_seed_changes_every_seeded_input_and_no_other() {
    for format in Format::ALL {
        let suites = [0, 1, 2, u64::MAX].map(|seed| built_in_suite(format, seed).files("s"));
        let names: Vec<_> = suites[0].keys().filter(|name| name.ends_with(".in")).collect();
        let is_seeded = |name: &str| SEEDED.iter().any(|word| name.contains(word));
        let seeded = names.iter().filter(|name| is_seeded(name)).count();
        assert!(names.len() < 50 && seeded * 4 > names.len(), "{format}: {names:?}");
        for name in names {
            let texts: HashSet<_> = suites.iter().map(|suite| &suite[name]).collect();
            assert_eq!(texts.len(), if is_seeded(name) { suites.len() } else { 1 }, "{name}");
            assert!(texts.iter().all(|text| pots_core::validate(format, &text[..]).is_ok()));
        }
    }
}
