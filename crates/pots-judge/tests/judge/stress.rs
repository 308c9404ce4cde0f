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
        report
            .assert(0, "every legal case with numbers up to")
            .assert(0, "0 random inputs (seed 1)");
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
