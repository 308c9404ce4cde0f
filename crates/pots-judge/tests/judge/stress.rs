//! Real mistakes are found, shrunk and explained; right solutions pass.

use crate::TestEnv;

#[test]
fn each_known_mistake_is_shrunk_and_explained_and_the_built_in_suite_catches_it() {
    for (format, mistake, verdict, input, cause) in [
        ("poj", "small-table", "WA", "3 100 1\n", "the shortest plan has 66 moves"),
        ("poj", "stack", "WA", "1 2 1\n", "goes wrong at move 1"),
        ("poj", "debug", "PE", "2 2 1\n", "found `queue is empty`"),
        ("pour-water", "no-success", "PE", "1 3 2\n", "expected a move or `success`"),
        ("pour1", "stale", "WA", "2\n1\n1\n1\n1\n1\n2\n", "case 2 (1 1 2)"),
        ("jugs", "wrong-pot", "WA", "1 1 1\n", "wrong pot"),
    ] {
        let (env, student) = (TestEnv::new(&[]), format!("student {format} {mistake}"));
        let reports =
            [1, 5].map(|jobs| env.example(&format!("stress -f {format} -j {jobs}"), &student));
        assert_eq!(reports[0].json, reports[1].json);
        let report = reports[0].assert(1, "minimal input").assert(1, "right   ");
        assert_eq!(
            (report.json["verdict"].as_str(), report.json["input"].as_str()),
            (Some(verdict), Some(input))
        );
        report.assert(1, cause);

        env.judge(&format!("new s -f {format}")).assert(0, "wrote");
        env.example("run s", &student).assert(1, verdict);
    }
}

#[test]
fn right_solutions_that_differ_from_ours_pass() {
    for (format, quirk) in [
        ("poj", "other-tie"),
        ("pour-water", "idle-pour"),
        ("jugs", "goes-on"),
        ("pour1", "spaces"),
    ] {
        let report = TestEnv::new(&[])
            .example(&format!("stress -f {format} --for 0s"), &format!("student {format} {quirk}"));
        report.assert(0, "every legal case with numbers up to").assert(0, "random cases (seed 1)");
        assert!(report.json["verdict"] == "AC" && report.json["tried"].as_u64().unwrap() > 70);
    }
}

#[test]
fn a_fault_that_only_random_inputs_reach_is_found_and_keeps_its_verdict() {
    let env = TestEnv::new(&[]);
    let solver = format!("'{}' solver poj", env!("CARGO_BIN_EXE_pots-judge"));
    let script = format!(
        "read a b c; [ $a -gt 50 -a $a -lt 90 -a $b -gt $a ] && exit 1; echo $a $b $c | {solver}"
    );
    let report = env.script("stress -f poj --seed 9 --for 60s", &script);
    assert!(
        report.json["verdict"] == "RE" && report.json["input"] == "51 52 1\n",
        "{}",
        report.text
    );
}

#[test]
fn exhaustive_tries_every_legal_case_or_refuses_at_once() {
    let env = TestEnv::new(&[]);
    assert_eq!(
        env.judge("stress -f poj --exhaustive --max 4").assert(0, "up to 4").json["tried"],
        50
    );
    env.judge("stress -f pour1 --exhaustive").assert(2, "lower --max");
    env.judge("stress -f poj --max 101").assert(2, "from 1 to 100");
}

#[test]
fn a_saved_failure_is_a_fixture_and_overwrites_nothing() {
    let env = TestEnv::new(&[("s/stress-1.out", "mine")]);
    for name in ["s/stress-2.in", "s/stress-3.in"] {
        env.example("stress -f poj --save s", "student poj stack").assert(1, name);
    }
    assert_eq!(
        (env.read("s/stress-1.out"), env.read("s/stress-2.in")),
        ("mine".into(), "1 2 1\n".into())
    );
    assert_eq!(env.example("run s", "student poj stack").verdicts(), "WA WA");
    env.example("stress -f jugs --save s", "student jugs wrong-pot").assert(2, "not a jugs suite");

    let strict = |folder| format!("stress -f jugs --shortest --time-limit 1500ms --save {folder}");
    env.example(&strict("t"), "student jugs idle-pour").assert(1, "saved");
    assert!(env.read("t/suite.toml").ends_with("time-limit = \"1s 500ms\"\n"));
    assert_eq!(env.example("run t", "student jugs idle-pour").verdicts(), "WA");
    env.judge("new u -f jugs");
    env.example(&strict("u"), "student jugs idle-pour").assert(1, "pass `run` the same flags");
}

#[test]
fn a_failure_between_cases_is_found_in_a_pair_and_gets_a_note_that_was_confirmed() {
    let env = TestEnv::new(&[]);
    let report = env.example("stress -f pour1", "student pour1 stale");
    report.assert(1, "note each of these cases passes alone");
    let [inputs, cases] = ["tried", "cases"].map(|key| report.json[key].as_u64().unwrap());
    assert!((1..=48).contains(&(cases - inputs)), "no pack was needed: {}", report.text);

    let solver = format!("'{}' solver jugs", env!("CARGO_BIN_EXE_pots-judge"));
    let report = env.script("stress -f jugs", &format!("head -n 1 | {solver}"));
    assert_eq!(
        report.assert(1, "note it answers only the first case").json["input"],
        "1 1 1\n1 1 1\n"
    );

    // This gives a pair the wrong answer, but crashes on its cases alone.
    let script = "[ $(wc -l) -gt 1 ] && echo success";
    let report = env.script("stress -f jugs --exhaustive --max 3", script);
    assert!(!report.assert(1, "WA").text.contains("note"), "{}", report.text);
}

#[test]
fn cases_are_packed_and_counted() {
    let env = TestEnv::new(&[]);
    let report = env.judge("stress -f pour1 --exhaustive --max 7");
    assert!(
        report.assert(0, "4 inputs (343 cases)").json["tried"] == 4 && report.json["cases"] == 343
    );
    let report = env.example("stress -f pour1 --exhaustive --max 7", "student pour1 b-divides-a");
    assert_eq!(report.json["input"], "1\n6\n2\n4\n");
}

/// A right `jugs` solution that floods its output if it is given more than `most` cases, or if the
/// shell condition `floods` holds. Where `fails` holds for an input that it answers, it is wrong.
fn limited(most: usize, floods: &str, fails: &str) -> String {
    let solver = format!("'{}' solver jugs", env!("CARGO_BIN_EXE_pots-judge"));
    format!(
        "input=$(cat); set -- $input; if [ $# -gt {} ] || {floods}; then exec yes; fi
         if {fails}; then echo success; else echo \"$input\" | {solver}; fi",
        most * 3
    )
}

#[test]
fn a_pack_that_breaks_a_limit_hides_no_wrong_answer_and_is_reported_last() {
    let env = TestEnv::new(&[]);
    let args = "stress -f jugs --exhaustive --max 12 --output-limit 1MiB";
    let report = env.script(args, &limited(30, "false", "false"));
    report.assert(1, "OLE").assert(1, "every answer was right").assert(1, "(375 cases)");
    assert_eq!(report.json["input"].as_str().unwrap().lines().count(), 50);
    let report = env.script(args, &limited(30, "false", "[ $# = 3 -a $2 = 7 ]"));
    assert!(report.json["verdict"] == "WA" && report.json["input"] == "1 7 1\n", "{}", report.text);
    let report = env.script(args, &limited(1, "false", "false"));
    assert_eq!(
        report.assert(1, "minimal input").json["input"].as_str().unwrap().lines().count(),
        2
    );
}

#[test]
fn the_slowest_input_comes_last_and_is_not_shrunk() {
    let script = limited(100, "{ [ $# = 60 ] && while :; do :; done; }", "false");
    let report = TestEnv::new(&[]).script("stress -f jugs --for 0s --time-limit 500ms", &script);
    report.assert(1, "every answer was right").assert(1, "tests may be easier");
    report.assert(1, "... (8 more lines) cause").assert(1, "run again with --save DIR");
    assert!(!report.text.contains("fill"), "{}", report.text);
    assert!(report.json["verdict"] == "TLE" && report.json["cases"].as_u64().unwrap() > 200);
    assert_eq!(report.json["input"].as_str().unwrap().lines().count(), 20);
}
