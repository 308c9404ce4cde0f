//! A snapshot shows that a right answer changed, and can never make a wrong one pass.

use std::fs;

use crate::{ANSWER, TestEnv};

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

/// Users keep these, so a change here needs a new version and a migration.
#[test]
fn the_stored_form_is_fixed() {
    let env = accepted();
    assert_eq!(names(&env), "t+a.snap t+b%2Bc.snap");
    let snapshot = env.read("snaps/t+b%2Bc.snap");
    assert!(!snapshot.contains(" /"), "an absolute path: {snapshot}");
    insta::assert_snapshot!(snapshot.split("---\n").last().unwrap(), @"
    pots-judge snapshot, version 1
    format: poj

    1: AC
      input   2 2 2
              [exactly 7 bytes, xxh3 77ce8539d80fe16c]
      output  1
              FILL(1)

    2: AC
      input   3 3 3
      output  1
              FILL(1)
    ");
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
    env.finish(&mut command).assert(1, "3 AC").assert(1, "-          FILL(1)\n+          FILL(2)");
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
    for bytes in [r"1\r\nFILL(1)\r\n", r"1\nFILL(1) \n", r"1\nFILL(1)", r"1\nFILL(1)\n\n"] {
        env.script(RUN, &format!("printf '{bytes}'")).assert(1, "snapshot changed");
    }
    let padded = |lines| format!("{ANSWER}; yes '' | head -n {lines}");
    env.script(ACCEPT, &padded(5000)).assert(0, "abridged from 5010 bytes");
    env.script(RUN, &padded(5001)).assert(1, "snapshot changed");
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
    env.write("snaps/theirs.snap", "---\nsource: lib.rs\n---\nnot ours\n");
    env.script(ACCEPT, ANSWER).assert(1, "removed: snaps/t+a.snap");
    assert_eq!(names(&env), "t+b%2Bc.snap t+z.snap theirs.snap");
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
fn a_snapshot_that_cannot_be_written_is_an_error_and_the_old_one_is_kept() {
    let env = accepted();
    env.write("snaps/t+a.snap.new/file", "");
    let before = env.files("snaps");
    env.script(ACCEPT, OTHER_ANSWER).assert(2, "cannot write snaps/t+a.snap: Is a directory");
    assert_eq!(env.files("snaps"), before);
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
