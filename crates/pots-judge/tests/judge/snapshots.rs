//! A snapshot shows that a right answer changed, and can never make a wrong one pass.

use std::fs;
use std::process::Stdio;

use crate::{ANSWER, Report, TestEnv};

const RUN: &str = "run t -f poj --snapshots snaps";
const ACCEPT: &str = "run t -f poj --snapshots snaps --accept";
const OTHER_ANSWER: &str = "echo 1; echo 'FILL(2)'";

fn accepted() -> TestEnv {
    let env = TestEnv::new(&[
        ("t/a/1.in", "1 1 1\n"),
        ("t/b+c/1.in", "2 2 2\r\n"),
        ("t/b+c/2.in", "3 3 3\n"),
    ]);
    env.script(ACCEPT, ANSWER).assert(0, "snapshot accepted");
    env
}

fn names(env: &TestEnv) -> String {
    env.files("snaps").into_keys().collect::<Vec<_>>().join(" ")
}

/// What the report says after the line that counts the verdicts.
fn changes(report: &Report) -> &str {
    report.text.split_once(" AC\n").unwrap().1
}

/// Users keep these, so a change here needs a new version, and the old one must still be read.
#[test]
fn the_stored_form_is_fixed() {
    assert_eq!(names(&accepted()), "t+a.snap t+b%2Bc.snap");
    let env = TestEnv::new(&[
        ("t/mixed.in", "# A comment is not shown.\r\n2 4 3\r\n5 9 3\r\n2 4 3\r\n"),
        ("t/sample.in", "3 5 4\n5 7 3\n"),
    ]);
    env.judge("run t -f jugs --snapshots snaps --accept").assert(0, "accepted");
    assert_eq!(
        env.read("snaps/t.snap"),
        "\
---
source: pots-judge
---
pots-judge snapshot, version 2
format: jugs

fixture: mixed
  2 4 3: impossible
  5 9 3: fill B / pour B A / empty A / pour B A / fill B / pour B A / empty A / pour B A
    5 9 3, from line 9: success
  2 4 3: impossible

fixture: sample
  3 5 4: fill B / pour B A / empty A / pour B A / fill B / pour B A / success
  5 7 3: fill A / pour A B / fill A / pour A B / empty B / pour A B / success
"
    );
}

#[test]
fn a_diff_names_each_changed_case_and_shows_its_moves() {
    let cases = |last| format!("{}1 4 2\n{last}\n", "3 5 4\n".repeat(50));
    let env = TestEnv::new(&[("t/many.in", &cases("2 7 5")), ("t/old.in", "1 2 2")]);
    env.example("run t -f pour-water --snapshots snaps --accept", "student pour-water none");
    env.write("t/many.in", cases("2 7 7"));
    fs::rename(env.path("t/old.in"), env.path("t/new.in")).unwrap();
    let report =
        env.example("run t -f pour-water --snapshots snaps", "student pour-water other-tie");
    insta::assert_snapshot!(changes(report.assert(1, "2 AC")), @"
    snapshot changed: snaps/t.snap
    -fixture: old
    -  1 2 2: fill B / success
     fixture: many
    -  2 7 5: fill B / pour B A / success
    -  1 4 2: fill A / pour A B / fill A / pour A B / success
    +  1 4 2: fill B / pour B A / empty A / pour B A / success
    +  2 7 7: fill B / success
    +fixture: new
    +  1 2 2: fill B / success
    To take the changes, run again with --accept.
    ");
}

#[test]
fn each_format_is_split_into_its_cases() {
    for (format, input, entries) in [
        ("poj", "2 2 1\n1 1 1\n1 1 0\n", "2 2 1: impossible\n  1 1 1: 1 / FILL(1)\n  1 1 0: 0\n"),
        ("pour1", "3\n3 5 4\n2 2 1\n1 1 1\n", "3 5 4: 6\n  2 2 1: -1\n  1 1 1: 1\n"),
        (
            "pour-water",
            "1 1 0\n2 2 1\n1 1 0\n",
            "0: success\n  2 2 1: impossible\n  1 1 0: success\n",
        ),
    ] {
        let env = TestEnv::new(&[("t/1.in", input)]);
        env.judge(&format!("run t -f {format} --snapshots snaps --accept")).assert(0, "accepted");
        assert!(env.read("snaps/t.snap").ends_with(entries), "{}", env.read("snaps/t.snap"));
    }
}

#[test]
fn answers_that_share_a_line_are_shown_as_plain_lines() {
    let env = TestEnv::new(&[("t/1.in", "2\n3 5 4\n2 2 1\n")]);
    env.script("run t -f pour1 --snapshots snaps --accept", "echo 6 -1").assert(0, "accepted");
    let entries = "  input:\n    2\n    3 5 4\n    2 2 1\n  output:\n    6 -1\n";
    assert!(env.read("snaps/t.snap").ends_with(entries));
}

#[test]
fn cases_that_only_change_places_are_a_change() {
    let env = TestEnv::new(&[("t/1.in", "1 1 1\n2 2 2\n")]);
    env.judge(ACCEPT).assert(0, "accepted");
    env.write("t/1.in", "2 2 2\n1 1 1\n");
    env.judge(RUN).assert(1, "fixture: 1 (its cases are in another order)");
}

#[test]
fn thousands_of_changed_cases_each_show_as_one_pair_of_lines() {
    let cases: String = (1..=4000).map(|size| format!("{size} {size} {size}\n")).collect();
    let env = TestEnv::new(&[("t/1.in", &cases)]);
    env.example(ACCEPT, "student poj none").assert(0, "accepted");
    let pair = |n| format!("-  {n} {n} {n}: 1 / FILL(1)\n+  {n} {n} {n}: 1 / FILL(2)\n");
    env.example(RUN, "student poj other-tie").assert(1, &(1..=4000).map(pair).collect::<String>());
}

/// Release 0.1.0 wrote the stored file, from these fixtures and `student poj none`.
#[test]
fn a_version_1_snapshot_passes_catches_changes_and_is_upgraded() {
    let stored = include_str!("stored/version1.txt");
    assert_eq!(stored.matches("accepted on a clean copy").count(), 2);
    let fixtures = [
        ("t/bom.in", "\u{feff}1 4 2\r\n"),
        ("t/comment.in", "A,B,C\n3,5,4 # a comment"),
        ("t/crlf.in", "2 2 2\r\n"),
        ("t/long.in", "40 6 20\n"),
        ("t/unsolvable.in", "6 9 5\n"),
    ];
    let env = TestEnv::new(&fixtures);
    for text in [&stored.replace('\n', "\r\n"), stored] {
        env.write("snaps/t.snap", text);
        assert_eq!(changes(env.example(RUN, "student poj none").assert(0, "5 AC")), "");
        assert_eq!((names(&env), env.read("snaps/t.snap")), ("t.snap".into(), text.into()));
    }

    env.example(RUN, "student poj other-tie")
        .assert(1, " bom: AC\n   output  4\n-          FILL(1)\n")
        .assert(1, " crlf: AC\n")
        .assert(1, " long: AC\n");
    assert!(env.read("snaps/t.snap.new").contains("version 2"));
    env.write("t/comment.in", "A,B,C\n6,10,8");
    env.example(RUN, "student poj none").assert(1, "-  input   3 5 4\n+  input   6 10 8\n");
    env.write(fixtures[1].0, fixtures[1].1);

    env.example(ACCEPT, "student poj none").assert(0, "snapshot upgraded: snaps/t.snap");
    assert!(names(&env) == "t.snap" && env.read("snaps/t.snap").contains("version 2"));
    env.example(RUN, "student poj none").assert(0, "5 AC");
}

#[test]
fn a_change_fails_with_a_diff_until_it_is_accepted() {
    let env = accepted();
    env.script(RUN, ANSWER).assert(0, "3 AC");
    let mut command = env.command(RUN);
    command
        .args(["--", "sh", "-c", OTHER_ANSWER])
        .env("CI", "true")
        .env("INSTA_FORCE_PASS", "1")
        .env("INSTA_UPDATE", "always");
    env.finish(&mut command)
        .assert(1, "3 AC")
        .assert(1, "-  1 1 1: 1 / FILL(1)\n+  1 1 1: 1 / FILL(2)");
    assert!(
        env.read("snaps/t+a.snap.new").contains("FILL(2)")
            && env.read("snaps/t+a.snap").contains("FILL(1)")
    );
    env.script(ACCEPT, OTHER_ANSWER).assert(0, "accepted");
    assert_eq!(names(&env), "t+a.snap t+b%2Bc.snap");
    env.script(RUN, OTHER_ANSWER).assert(0, "3 AC");
}

#[test]
fn changes_that_insta_would_overlook_are_caught() {
    let env = accepted();
    for (bytes, shown) in [
        (r"1\r\nFILL(1)\r\n", r"1\r / FILL(1)\r"),
        (r"1\nFILL(1) \n", r"1 / FILL(1)\u{20}"),
        (r"1\nFILL(1)", "1 / FILL(1) [no line end]"),
        (r"\n1\nFILL(1)\n\n", "[blank line] / 1 / FILL(1) / [blank line]"),
    ] {
        env.script(RUN, &format!("printf '{bytes}'")).assert(1, &format!("+  1 1 1: {shown}\n"));
    }
}

#[test]
fn only_the_tail_of_a_very_long_answer_is_a_hash() {
    let env = TestEnv::new(&[("t/1.in", "1 1 1\n")]);
    let run = "run t -f pour-water --snapshots snaps";
    for (separator, tail) in [(r"\n", "from line 121: [4882 more lines, xxh3 "), (" ", "... / [")] {
        let answer = |last| {
            format!(
                "yes 'fill A' | head -n 5000 | tr '\\n' '{separator}'; echo {last}; echo success"
            )
        };
        env.script(&format!("{run} --accept"), &answer("fill A")).assert(0, "accepted");
        let snapshot = env.read("snaps/t.snap");
        assert!(snapshot.contains(tail) && snapshot.len() < 5000, "{snapshot}");
        env.script(run, &answer("fill B")).assert(1, "snapshot changed");
    }
}

#[test]
fn a_wrong_answer_is_never_accepted() {
    let env = accepted();
    fs::remove_file(env.path("snaps/t+a.snap")).unwrap();
    let before = env.files("snaps");
    for (args, update) in [(RUN, "always"), (ACCEPT, "force"), (ACCEPT, "new")] {
        let mut command = env.command(args);
        command
            .args(["--", "echo", "impossible"])
            .env("INSTA_UPDATE", update)
            .env("INSTA_FORCE_PASS", "1");
        env.finish(&mut command).assert(1, "3 WA");
        assert_eq!(env.files("snaps"), before);
    }
}

#[test]
fn missing_and_orphaned_snapshots_fail() {
    let env = accepted();
    fs::rename(env.path("t/a"), env.path("t/z")).unwrap();
    env.script(RUN, ANSWER)
        .assert(1, "missing: snaps/t+z.snap")
        .assert(1, "orphaned (it has no suite): snaps/t+a.snap");
    env.write("snaps/t+theirs.snap", "---\nsource: lib.rs\n---\nnot ours\n");
    env.script(ACCEPT, ANSWER).assert(0, "removed: snaps/t+a.snap");
    assert_eq!(names(&env), "t+b%2Bc.snap t+theirs.snap t+z.snap");
}

#[test]
fn a_new_suite_shows_the_lines_to_be_accepted() {
    let env = TestEnv::new(&[("t/1.in", "1 1 1\n")]);
    insta::assert_snapshot!(changes(env.script(RUN, ANSWER).assert(1, "1 AC")), @"
    snapshot missing: snaps/t.snap
    +pots-judge snapshot, version 2
    +format: poj
    +fixture: 1
    +  1 1 1: 1 / FILL(1)
    To take the changes, run again with --accept.
    ");
}

#[test]
fn a_snapshot_that_an_editor_saved_is_the_same_snapshot() {
    let env = accepted();
    let stored = env.read("snaps/t+a.snap");
    let with_bom = format!("\u{feff}{}", stored.replace('\n', "\r\n"));
    let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (with_cr, padded) = (stored.replace('\n', "\r"), format!("\n{stored}\n"));
    for saved in [with_bom.into_bytes(), utf16, with_cr.into_bytes(), padded.into_bytes()] {
        env.write("snaps/t+a.snap", saved);
        assert_eq!(changes(env.script(RUN, ANSWER).assert(0, "3 AC")), "");
        env.script(ACCEPT, OTHER_ANSWER).assert(0, "accepted: snaps/t+a.snap");
        env.script(ACCEPT, ANSWER).assert(0, "accepted");
    }
}

#[test]
fn a_snapshot_that_cannot_be_read_gets_its_cause_and_can_be_accepted_anew() {
    let env = accepted();
    let stored = env.read("snaps/t+a.snap");
    let conflict = |line| format!("<<<<<<< HEAD\n{line}\n=======\n{line}!\n>>>>>>> other");
    for (line, damaged, cause) in [
        ("source: pots-judge", conflict("source: pots-judge"), "git's conflict markers"),
        ("fixture: 1", conflict("fixture: 1"), "git's conflict markers"),
        ("source: pots-judge", "source: [".to_owned(), "not in insta's format"),
        ("---\nsource: pots-judge\n---\n", String::new(), "no `---` header"),
    ] {
        env.write("snaps/t+a.snap", stored.replace(line, &damaged));
        env.script(RUN, ANSWER).assert(1, "snapshot unreadable: snaps/t+a.snap").assert(1, cause);
        env.script(ACCEPT, ANSWER).assert(0, "accepted");
        assert_eq!(env.read("snaps/t+a.snap"), stored);
    }
}

#[test]
fn a_partial_run_leaves_other_snapshots_alone() {
    let env = accepted();
    let before = env.files("snaps");
    env.script("run t/a -f poj --snapshots snaps --accept", ANSWER).assert(0, "1 AC");
    env.script("run t/b+c/1.in -f poj --snapshots snaps --accept", OTHER_ANSWER).assert(0, "1 AC");
    env.script(&format!("{ACCEPT} --filter 2"), OTHER_ANSWER).assert(0, "1 AC");
    assert_eq!(env.files("snaps"), before);
}

#[test]
fn accepting_one_suite_keeps_the_other_snapshots_of_a_moved_folder() {
    let env = accepted();
    fs::create_dir(env.path("moved")).unwrap();
    fs::rename(env.path("snaps"), env.path("moved/snaps")).unwrap();
    for selection in ["t/a", ". --filter t/a", ". --exclude t/b"] {
        let run = format!("run {selection} -f poj --snapshots moved/snaps --accept");
        env.script(&run, ANSWER).assert(0, "1 AC");
        assert!(env.read("moved/snaps/t+b%2Bc.snap").contains("3 3 3"));
    }
}

#[test]
fn two_runs_can_accept_at_once() {
    let env = accepted();
    for _ in 0..20 {
        fs::remove_dir_all(env.path("snaps")).unwrap();
        env.write("snaps/t+a.snap.new", "");
        env.write("snaps/t+gone.snap", "pots-judge snapshot, version 2\n");
        let start =
            || env.command(&format!("{ACCEPT} --json /dev/null")).stdout(Stdio::null()).spawn();
        for run in [start(), start()] {
            assert!(run.unwrap().wait().unwrap().success());
        }
        assert_eq!(names(&env), "t+a.snap t+b%2Bc.snap");
    }
    env.judge(RUN).assert(0, "3 AC");
}

#[test]
fn a_file_that_is_not_our_snapshot_is_never_replaced() {
    let env = accepted();
    env.write("snaps/t+a.snap", "---\nsource: lib.rs\n---\nnot ours\n");
    let before = env.files("snaps");
    for args in [RUN, ACCEPT] {
        let report = env.script(args, OTHER_ANSWER);
        report.assert(2, "cannot write snaps/t+a.snap: it already exists");
        assert!(!report.text.contains("3 AC"), "{}", report.text);
    }
    assert_eq!(env.files("snaps"), before);
}

#[test]
fn a_snapshot_that_cannot_be_written_is_an_error() {
    let env = accepted();
    env.write("snaps/t+a.snap.new/file", "");
    env.script(RUN, OTHER_ANSWER).assert(2, "cannot write snaps/t+a.snap.new: Is a directory");
}

#[test]
fn every_suite_has_a_name_of_its_own_that_survives_a_move() {
    let env = TestEnv::new(&[("p/1.in", "1 1 1"), ("p/t/1.in", "2 2 2"), ("t/1.in", "3 3 3")]);
    env.script("run p t -f poj --snapshots p/snaps --accept", ANSWER).assert(0, "3 AC");
    assert_eq!(
        env.files("p/snaps").into_keys().collect::<Vec<_>>(),
        ["@1.snap", "t.snap", "t@2.snap"]
    );
    fs::rename(env.path("p"), env.path("q")).unwrap();
    env.script("run q -f poj --snapshots q/snaps", ANSWER).assert(0, "2 AC");
    fs::remove_dir_all(env.path("q/t")).unwrap();
    env.script("run q -f poj --snapshots q/snaps", ANSWER).assert(1, "no suite): q/snaps/t.snap");
}
