//! Finding fixtures, and reading their settings.

use std::os::unix::fs::symlink;

use crate::{ANSWER, TestEnv};

const RIGHT: &str = "1\nFILL(1)\n";

#[test]
fn cases_are_reported_in_natural_order_at_any_thread_count() {
    let env =
        TestEnv::new(&[("t/10/1.in", "1 1 1"), ("t/2/10.in", "1 1 1"), ("t/2/2.IN", "2 2 1")]);
    for jobs in [1, 7] {
        let script = format!("read a rest; [ $a = 2 ] && sleep 0.2; {ANSWER}");
        let report = env.script(&format!("run t ./t/2 -f poj -j {jobs}"), &script);
        assert_eq!(report.column("cases", "suite"), "t/2 t/2 t/10");
        assert_eq!(
            (report.column("cases", "name"), report.verdicts()),
            ("2 10 1".into(), "WA AC AC".into())
        );
    }
    env.script("run t -f poj --fail-fast", ANSWER).assert(1, "1 WA; 2 not run");
    assert_eq!(env.script("run t -f poj --filter 2/1", ANSWER).column("cases", "name"), "10");
    assert_eq!(env.script("run t/2/10.in -f poj", ANSWER).verdicts(), "AC");
}

#[test]
fn other_tools_layouts_need_only_a_format() {
    let env = TestEnv::new(&[
        ("test/sample-1.in", "1 1 1"),
        ("test/sample-1.out", RIGHT),
        ("test/a.out", "\x7fELF"),
        ("test/._sample-1.in", "\0"),
        ("data/secret/1.in", "1 1 1"),
        ("data/secret/1.ans", RIGHT),
        ("data/secret/1.out", "not preferred"),
        ("data/invalid_input/1.in", "x"),
        ("data/invalid_answer/1.in", "x"),
        ("data/secret/1.files/extra.in", "x"),
        ("problem.yaml", ""),
        ("generators/manual.in", "x"),
    ]);
    env.judge("run -f poj --compare exact").assert(0, "2 AC");
}

#[test]
fn a_bad_fixture_is_never_a_pass_and_never_the_solutions_fault() {
    let env = TestEnv::new(&[
        ("s/1.in", "1 1 1"),
        ("s/1.ans", "impossible"),
        ("s/2.expected", RIGHT),
        ("s/3.in", "1 x 1"),
        ("s/4.in", "# nothing"),
        ("s/5.in/file", ""),
    ]);
    symlink("nowhere", env.path("s/6.in")).unwrap();
    for script in [ANSWER, "exit 1"] {
        let report = env.script("run s -f poj", script);
        assert_eq!(report.verdicts(), "JE JE JE JE JE JE");
        for cause in [
            "s/1.ans: the expected answer is itself wrong",
            "2.expected has no input",
            "s/3.in: line 1",
            "no cases",
            "not a regular file",
        ] {
            report.assert(2, cause);
        }
    }
}

#[test]
fn a_run_that_would_check_nothing_is_an_error() {
    let env = TestEnv::new(&[("s/1.in", "1 1 1"), ("empty/a.out", "")]);
    env.judge("run empty -f poj").assert(2, "empty: no cases found");
    env.judge("run missing -f poj").assert(2, "missing: No such file");
    env.judge("run s -f poj --filter zz").assert(2, "`zz` matches no case");
    env.judge("run s").assert(2, "s: no format");
    env.judge("run s -f poj --compare exact").assert(2, "needs an answer file");
    symlink(".", env.path("s/loop")).unwrap();
    env.judge("run s -f poj").assert(2, "s/loop: a symbolic link loops");
}

#[test]
fn flags_outrank_the_nearest_settings_which_outrank_those_above() {
    let env = TestEnv::new(&[
        ("t/suite.toml", "format = 'jugs'\nshortest = false\noutput_limit = '1 KB'"),
        ("t/s/suite.toml", "\u{feff}shortest\u{a0}= true # Windows\r\n"),
        ("t/s/1.in", "1 1 1"),
    ]);
    let slow = "echo fill A fill B success";
    assert_eq!(env.script("run t/s", slow).verdicts(), "WA");
    assert_eq!(env.script("run t/s --shortest=false", slow).verdicts(), "AC");
    assert_eq!(env.script("run t/s --format poj", slow).verdicts(), "PE");
    env.script("run t/s", "yes").assert(1, "more than 1KiB");
    env.write(
        "t/suite.toml",
        "\u{feff}format = 'poj'".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(env.script("run t/s", ANSWER).verdicts(), "AC");
}

#[test]
fn bad_settings_name_the_file_and_the_cause() {
    let env = TestEnv::with_one_case();
    for (text, cause) in [
        ("fromat = 'poj'", "unknown field `fromat`"),
        ("format = 'uva'", "jugs UVa 571 Jugs"),
        ("tolerance = -1", "at least 0"),
        ("time-limit = 2", "unit in quotes"),
        ("time-limit = '0s'", "more than 0"),
        ("time-limit = '9999999999years'", "at most a year"),
        ("memory-limit = '256'", "with its unit"),
        ("points = -1", "a number from 0"),
        ("compare = 'checker'", "expected one of `replay`, `exact`, `tokens`"),
        ("checker = './x'", "unknown field `checker`"),
        ("\x1b[2J", r"\u{1b}[2J"),
    ] {
        env.write("s/suite.toml", text);
        env.judge("run s -f poj").assert(2, "suite.toml").assert(2, cause);
    }
}

#[test]
fn exact_forgives_line_ends_and_shows_a_diff() {
    let env = TestEnv::new(&[("s/1.in", "1 1 1"), ("s/1.ans", "\u{feff}1\r\nFILL(1) \r\n\r\n")]);
    let run = |script| env.script("run s -f poj --compare exact", script);
    run(ANSWER).assert(0, "1 AC");
    run("echo 1; echo 'FILL(2)'")
        .assert(1, "line 2 differs")
        .assert(1, "-FILL(1)")
        .assert(1, "+FILL(2)");
    assert_eq!(run("echo 1").verdicts(), "PE");
}

#[test]
fn new_writes_a_valid_suite_and_overwrites_nothing() {
    for format in pots_core::Format::ALL {
        let env = TestEnv::new(&[("taken/02-edge.out", "mine")]);
        env.judge(&format!("new s -f {format}")).assert(0, "wrote");
        let files = env.files("s");
        let inputs: Vec<_> = files.iter().filter(|(name, _)| name.ends_with(".in")).collect();
        assert!(
            inputs.len() > 15
                && inputs.iter().all(|(_, text)| pots_core::validate(format, &text[..]).is_ok())
        );
        env.example("run s", &format!("student {format} none")).assert(0, "AC");

        env.judge("new s -f poj").assert(2, "exists already");
        env.judge(&format!("new taken -f {format}")).assert(2, "02-edge.out exists already");
        assert_eq!((env.files("s"), env.files("taken").len()), (files, 1));
    }
}

#[test]
fn how_an_input_was_saved_is_never_the_solutions_fault() {
    let env = TestEnv::new(&[
        ("s/1.in", "\u{feff}3 5 4\r\n"),
        ("s/2.in", "A,B,C\n1,2,1 # tie"),
        ("s/3.in", "3 5 4\n"),
    ]);
    let report = env.example("run s -f poj --snapshots snaps --accept", "student poj none");
    assert_eq!(report.verdicts(), "AC AC AC");
    env.example("run s/2.in -f poj", "student poj stack").assert(1, "longer than the shortest");
}

#[test]
fn exclude_leaves_out_cases_and_keeps_the_other_suites_whole() {
    let env = TestEnv::new(&[("t/a/1.in", "1 1 1"), ("t/b/1.in", "x"), ("t/c/1.in", "x")]);
    env.script("run t -f poj --exclude t/b --exclude c/1 --snapshots snaps --accept", ANSWER)
        .assert(0, "1 AC");
    assert!(env.path("snaps/t+a.snap").exists());
    env.judge("run t -f poj --exclude t").assert(2, "leaves no case");
}

#[test]
fn a_file_that_an_editor_gave_a_second_extension_is_named() {
    let env = TestEnv::new(&[
        ("s/1.in", "1 1 1"),
        ("s/2.in.txt", ""),
        ("s/suite.toml.txt", ""),
        ("s/notes.txt", ""),
    ]);
    let report = env.judge("run s -f poj");
    report.assert(0, "not used: s/2.in.txt").assert(0, "not used: s/suite.toml.txt");
    assert!(!report.text.contains("notes"));
    env.judge("run s").assert(2, "not used: s/suite.toml.txt");
}

#[test]
fn new_takes_a_seed_and_can_write_only_in_and_out_files() {
    let env = TestEnv::new(&[]);
    for folder in ["a --seed 5", "b --seed 5", "c --seed 6", "d --answers out"] {
        env.judge(&format!("new {folder} -f poj")).assert(0, "wrote");
    }
    assert!(env.files("a") == env.files("b") && env.files("a") != env.files("c"));
    assert!(env.files("d").keys().all(|name| name.ends_with(".in") || name.ends_with(".out")));
    env.judge("run d -f poj --compare exact").assert(0, " AC");
}

#[test]
fn a_format_may_be_in_any_letter_case_and_an_error_lists_each_with_its_judge() {
    let env = TestEnv::new(&[
        ("s/1.in", "1 1 1"),
        ("t/1.in", "1 1 1"),
        ("t/suite.toml", "format = 'POJ'"),
    ]);
    env.script("run s -f POJ", ANSWER).assert(0, "1 AC");
    env.script("run t", ANSWER).assert(0, "1 AC");
    for args in ["run s -f spoj", "run s", "stress", "grade s", "new u"] {
        assert!(!env.judge(args).assert(2, "pour1 SPOJ POUR1").text.contains("similar"));
    }
}

#[test]
fn an_input_under_another_extension_is_named_as_unused_or_judged_if_asked_for() {
    let env = TestEnv::new(&[
        ("1.in", "1 1 1"),
        ("3.inp", "1 1 1"),
        ("3.out", RIGHT),
        ("a.cpp", ""),
        ("a.out", ""),
    ]);
    assert_eq!(
        env.script("run -f poj", ANSWER)
            .assert(0, "not used: ./3.inp")
            .text
            .matches("not used")
            .count(),
        1
    );
    env.script("run 3.inp -f poj --compare exact", ANSWER).assert(0, "1 AC");
}
