use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, folder, pots, run};

#[test]
fn flags_reach_the_solver() {
    assert_eq!(pots("solve", "3 5 2").stdout, "2\nFILL(2)\nPOUR(2,1)\n");
    assert_eq!(pots("solve --format pour-water -", "2 4 3").stdout, "impossible\n");
    assert_eq!(
        pots("solve -f pour-water --count --engine bfs", "999 1000 500\n5 3 4").stdout,
        "1996\n6\n"
    );
}

#[test]
fn bad_input_names_the_file_and_keeps_earlier_answers() {
    let folder = folder(&[("cases.txt", "3 5 3\n3 x 4\n")]);
    let outcome = run(command("solve cases.txt").current_dir(&folder), "");
    outcome.assert(2, "error: cases.txt: line 2: `x` is not a number");
    assert_eq!(outcome.stdout, "1\nFILL(1)\n");
    pots("solve no\u{1b}such", "").assert(2, r"cannot open no\u{1b}such");
}

#[test]
fn a_misleading_table_gets_no_answer() {
    for (input, cause) in [
        ("target,A,B\n4,3,5\n", "line 1: the header `target,A,B`"),
        ("id,A,B,C\n1,3,5,4\n", "line 1: the header `id,A,B,C`"),
        ("3,,4,6\n", "line 1: a cell is empty"),
        ("#NV;5;4\n", "line 1: `#NV` is not a number"),
    ] {
        let outcome = pots("solve", input);
        outcome.assert(2, cause);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn a_long_plan_is_refused_with_its_length_and_the_ways_on() {
    let outcome = pots("solve", "999999999 1000000000 500000000");
    outcome.assert(2, "1999999996 moves, more than the limit of 100000000; use --count");
    assert_eq!(outcome.stdout, "");
    pots("solve --max-steps 5", "3 5 4").assert(2, "raise --max-steps");
}

#[test]
fn an_open_pipe_is_answered_at_once_and_a_closed_one_ends_quietly() {
    let mut command = command("solve");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, first_line) in
        [("2 4 3\n", "impossible"), ("9999999 10000000 5000000\n", "19999996")]
    {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), first_line);
    }
    drop(lines);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    for args in
        ["solve", "gen", "plan 3 5 -t 4", "plan 3 5 -t 4 --json", "completions zsh", "--help"]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        run(command(args).stdout(full), "3 5 4\n").assert(2, "No space left");
    }
}

#[test]
fn a_beginners_slip_gets_the_right_command() {
    pots("solve 3 5 4", "").assert(2, "echo 3 5 4 | pots solve");
    pots("solve --format spoj", "").assert(2, "pour1       SPOJ POUR1");
    assert_eq!(pots("solve --format POJ --count", "3 5 4").stdout, "6\n");
}
