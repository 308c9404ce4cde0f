//! A mistake in one of our own methods of solving is found, and named as ours.

use pots_core::{Case, Format, Method};
use pots_judge::cross_check::first_disagreement;
use pots_judge::report::terminal;
use pots_judge::suite::{Selection, Settings, discover};

use crate::{ANSWER, TestEnv};

/// The report on these `pour-water` cases, in plain words. It is empty if the methods agree.
fn report(cases: &str, solver: fn(Method, Format, Case) -> Option<String>) -> String {
    let env = TestEnv::new(&[("s/suite.toml", "format = 'pour-water'"), ("s/1.in", cases)]);
    let suites = discover(&[env.path("s")], Settings::default(), &Selection::default(), |_| {});
    let Some(found) = first_disagreement(&suites.unwrap(), solver) else { return String::new() };
    let text = anstream::adapter::strip_str(&terminal::disagreement(&found)).to_string();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_first_case_that_differs_is_shown_with_each_answer() {
    let calls_equal_pots_impossible = |method: Method, format, case: Case| {
        if method == Method::Arithmetic && case.a == case.b {
            return Some("no plan".to_owned());
        }
        method.answer(format, case)
    };
    let cases = "3 5 4\n1 1 1\n2 2 2\n";
    assert_eq!(report(cases, Method::answer), "");
    let text = report(cases, calls_equal_pots_impossible);
    let answers = "/s/1 the arithmetic (two_pots/cycle.rs): no plan \
                   the perimeter search (search/perimeter.rs): 1 move / fill A \
                   the general search (search/bfs.rs): 1 move / fill A These must agree";
    assert!(text.starts_with("the solver is wrong on `1 1 1`") && text.contains(answers), "{text}");
}

#[test]
fn long_plans_are_shown_where_they_part() {
    let text = report("999 1000 500", |method, format, case| {
        let ending = if method == Method::GeneralSearch { " / empty A" } else { "" };
        Some(method.answer(format, case)? + ending)
    });
    assert!(text.contains("bfs.rs): 1996 moves / ... / fill A / pour A B / empty A T"), "{text}");
}

#[test]
fn methods_that_all_panic_do_not_agree() {
    let text = report("1 1 1", |_, _, _| panic!("an edit went wrong"));
    assert_eq!(text.matches("it panicked").count(), 3, "{text}");
}

#[test]
fn huge_pots_are_searched_only_if_the_plan_is_short() {
    let pots = [999_999_999_999_999_999, 1_000_000_000_000_000_000];
    for (target, searched) in [(10_000, true), (500_000_000_000_000_000, false)] {
        let case = [pots[0], pots[1], target].into();
        assert_eq!(Method::GeneralSearch.answer(Format::Pour1, case).is_some(), searched);
        assert_eq!(Method::PerimeterSearch.answer(Format::Pour1, case), None);
        assert_eq!(report(&case.to_string(), Method::answer), "");
    }
}

#[test]
fn a_fixture_that_our_own_judge_blames_may_be_right() {
    let env = TestEnv::new(&[("s/1.in", "1 1 1"), ("s/1.ans", "impossible")]);
    let has_doubt = |args| {
        let report = env.script(args, ANSWER);
        report.assert(2, "1 JE").text.contains("the mistake is in pots-core")
    };
    assert!(has_doubt("run s -f poj --cross-check"));
    assert!(!has_doubt("run s -f poj"));
}
