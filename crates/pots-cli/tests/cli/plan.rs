use std::fs;

use serde_json::{Value, json};

use crate::{command, folder, pots, run};

const HUGE: &str = "plan 999999999999999999 1000000000000000000 --target 500000000000000000";

#[test]
fn a_pipe_gets_a_plain_table() {
    insta::assert_snapshot!(pots("plan 7 5 3 --start 7,0,0 --target _,_,2 --pour-only", "").stdout, @"
    Pots: A holds 7, B holds 5, C holds 3. No tap and no drain.
    Goal: 2 in C. Shortest plan: 2 moves.

    #  Move           A  B  C
    0  start          7  0  0
    1  pour A into B  2  5  0
    2  pour A into C  0  5  2  <- goal
    ");
}

#[test]
fn json_has_every_step_or_the_reason() {
    let parse = |args| serde_json::from_str::<Value>(&pots(args, "").stdout).unwrap();
    let steps =
        json!([{"move": "fill B", "levels": [0, 5]}, {"move": "pour B A", "levels": [3, 2]}]);
    assert_eq!(
        parse("plan 3 5 -t 2 --json"),
        json!({"solvable": true, "length": 2, "steps": steps})
    );
    let reason = "every amount you can make is a multiple of 3, and 5 is not";
    let impossible = json!({"solvable": false, "length": null, "steps": [], "reason": reason});
    assert_eq!(parse("plan 6 9 -t 5 --json"), impossible);
    assert_eq!(parse("plan 999 1000 -t 500 --json")["steps"].as_array().unwrap().len(), 1996);
}

#[test]
fn no_plan_exits_1_and_says_why() {
    let outcome = pots("plan 6 9 --target 5", "");
    assert!(outcome.code == 1 && outcome.stdout.contains("a multiple of 3"));
}

#[test]
fn an_endless_table_is_abridged_and_endless_json_is_refused() {
    let table = pots(HUGE, "").stdout;
    assert!(table.contains("abridged: 1999999999999999966 moves left out"), "{table}");
    assert!(table.lines().last().unwrap().starts_with("1999999999999999996  pour"));
    pots(&format!("{HUGE} --json"), "").assert(2, "--max-steps");
}

#[test]
fn bad_arguments_name_their_cause() {
    for (args, cause) in [
        ("3 5 -t 4 --start 4,0", "pot A cannot start with 4"),
        ("3 5 -t 4 --start 1", "one level for each pot: 2, not 1"),
        ("3 5 -t 4,0,0", "one level for each pot: 2, not 3"),
        ("1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 -t 4", "1 to 16 pots, not 17"),
        ("701 853 997 -t 350 --max-states 100", "raise --max-states"),
        ("3 -5 -t 4", "`-5` is negative"),
        ("3 5 -t 1.5", "fraction"),
        ("3000 5000 -t 1,000", "write 1000"),
        ("701 853 997 -t 350,426,0 --max-states 1000", "a plan may still exist"),
        ("3 5 -t 4 --svg no/such/plan.svg", "cannot write no/such/plan.svg"),
    ] {
        pots(&format!("plan {args}"), "").assert(2, cause);
    }
}

#[test]
fn pictures_are_well_formed_and_small() {
    let folder = folder(&[]);
    for (args, words, has_grid) in [
        ("plan 3 5 -t 4", "6. pour B into A", true),
        ("plan 3 5 -t 0", "0 moves", true),
        ("plan 4 -t 4", "1. fill A", false),
        ("plan 13 17 19 23 29 -t 6,_,_,11,0", "start", false),
        ("plan 300 500 -t 400", "6. pour B into A", true),
        ("plan 199 200 -t 100", "the first 200 moves", true),
        ("plan 999 1000 -t 500", "abridged", false),
        (HUGE, "abridged", false),
        ("plan 0 4 -t 4", "1. fill B", false),
        ("plan 0 0 -t 0", "0 moves", false),
        ("plan 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 -t 15", "1. fill P", false),
    ] {
        run(command(&format!("{args} --svg p.svg")).current_dir(&folder), "").assert(0, "");
        let svg = fs::read_to_string(folder.path().join("p.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(document.descendants().any(|node| node.has_tag_name("polyline")), has_grid);
        assert!(svg.contains(words) && !svg.contains("NaN") && svg.len() < 40_000, "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_exits_2_and_says_so() {
    // The first is a search, and the second a table of the formula.
    for args in
        ["70001 85301 99701 99991 -t 35000,42600,1,0", "999999937 871234567 712398761 -t 12345"]
    {
        let script = format!("ulimit -v 40000; exec \"$0\" plan {args}");
        let mut shell = std::process::Command::new("sh");
        run(shell.args(["-c", &script, env!("CARGO_BIN_EXE_pots")]), "").assert(2, "out of memory");
    }
}
