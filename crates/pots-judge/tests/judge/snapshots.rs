//! A snapshot shows that a right answer changed, and can never make a wrong one pass.

use std::fs;

use crate::{ANSWER, Desk};

const RUN: &str = "run t -f poj --snapshots snaps";
const ACCEPT: &str = "run t -f poj --snapshots snaps --accept";
const OTHER_ANSWER: &str = "echo 1; echo 'FILL(2)'";

fn accepted() -> Desk {
    let desk = Desk::new(&[
        ("t/a/1.in", "1 1 1\n"),
        ("t/b+c/1.in", "2 2 2\r\n"),
        ("t/b+c/2.in", "3 3 3\n"),
    ]);
    desk.script(ACCEPT, ANSWER).assert(0, "snapshot accepted");
    desk
}

fn names(desk: &Desk) -> String {
    desk.files("snaps").into_keys().collect::<Vec<_>>().join(" ")
}

/// Users keep these, so a change here needs a new version and a migration.
#[test]
fn the_stored_form_is_fixed() {
    let desk = accepted();
    assert_eq!(names(&desk), "t+a.snap t+b%2Bc.snap");
    let snapshot = desk.read("snaps/t+b%2Bc.snap");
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
    let desk = accepted();
    desk.script(RUN, ANSWER).assert(0, "3 AC");
    let mut command = desk.command(RUN);
    command
        .args(["--", "sh", "-c", OTHER_ANSWER])
        .env("CI", "true")
        .env("INSTA_FORCE_PASS", "1")
        .env("INSTA_UPDATE", "always");
    desk.finish(&mut command).assert(1, "3 AC").assert(1, "-          FILL(1)\n+          FILL(2)");
    assert!(
        desk.read("snaps/t+a.snap.new").contains("FILL(2)")
            && desk.read("snaps/t+a.snap").contains("FILL(1)")
    );
    desk.script(ACCEPT, OTHER_ANSWER).assert(0, "accepted");
    assert_eq!(names(&desk), "t+a.snap t+b%2Bc.snap");
    desk.script(RUN, OTHER_ANSWER).assert(0, "3 AC");
}

#[test]
fn changes_that_insta_would_overlook_are_caught() {
    let desk = accepted();
    for bytes in [r"1\r\nFILL(1)\r\n", r"1\nFILL(1) \n", r"1\nFILL(1)", r"1\nFILL(1)\n\n"] {
        desk.script(RUN, &format!("printf '{bytes}'")).assert(1, "snapshot changed");
    }
    let padded = |lines| format!("{ANSWER}; yes '' | head -n {lines}");
    desk.script(ACCEPT, &padded(5000)).assert(0, "abridged from 5010 bytes");
    desk.script(RUN, &padded(5001)).assert(1, "snapshot changed");
}

#[test]
fn a_wrong_answer_is_never_accepted() {
    let desk = accepted();
    fs::remove_file(desk.path("snaps/t+a.snap")).unwrap();
    let before = desk.files("snaps");
    for (args, update) in [(RUN, "always"), (ACCEPT, "force"), (ACCEPT, "new")] {
        let mut command = desk.command(args);
        command
            .args(["--", "echo", "impossible"])
            .env("INSTA_UPDATE", update)
            .env("INSTA_FORCE_PASS", "1");
        desk.finish(&mut command).assert(1, "3 WA");
        assert_eq!(desk.files("snaps"), before);
    }
}

#[test]
fn missing_and_orphaned_snapshots_fail() {
    let desk = accepted();
    fs::rename(desk.path("t/a"), desk.path("t/z")).unwrap();
    desk.script(RUN, ANSWER)
        .assert(1, "missing: snaps/t+z.snap")
        .assert(1, "orphaned (it has no suite): snaps/t+a.snap");
    desk.write("snaps/theirs.snap", "---\nsource: lib.rs\n---\nnot ours\n");
    desk.script(ACCEPT, ANSWER).assert(1, "removed: snaps/t+a.snap");
    assert_eq!(names(&desk), "t+b%2Bc.snap t+z.snap theirs.snap");
}

#[test]
fn a_partial_run_leaves_other_snapshots_alone() {
    let desk = accepted();
    let before = desk.files("snaps");
    desk.script("run t/a -f poj --snapshots snaps --accept", ANSWER).assert(0, "1 AC");
    desk.script("run t/b+c/1.in -f poj --snapshots snaps --accept", OTHER_ANSWER).assert(0, "1 AC");
    desk.script(&format!("{ACCEPT} --filter 2"), OTHER_ANSWER).assert(0, "1 AC");
    assert_eq!(desk.files("snaps"), before);
}

#[test]
fn a_snapshot_that_cannot_be_written_is_an_error_and_the_old_one_is_kept() {
    let desk = accepted();
    desk.write("snaps/t+a.snap.new/file", "");
    let before = desk.files("snaps");
    desk.script(ACCEPT, OTHER_ANSWER).assert(2, "cannot write snaps/t+a.snap: Is a directory");
    assert_eq!(desk.files("snaps"), before);
}

#[test]
fn every_suite_has_a_name_of_its_own_that_survives_a_move() {
    let desk = Desk::new(&[("p/1.in", "1 1 1"), ("p/t/1.in", "2 2 2"), ("t/1.in", "3 3 3")]);
    desk.script("run p t -f poj --snapshots p/snaps --accept", ANSWER).assert(0, "3 AC");
    assert_eq!(
        desk.files("p/snaps").into_keys().collect::<Vec<_>>(),
        ["@1.snap", "t.snap", "t@2.snap"]
    );
    fs::rename(desk.path("p"), desk.path("q")).unwrap();
    desk.script("run q -f poj --snapshots q/snaps", ANSWER).assert(0, "2 AC");
    fs::remove_dir_all(desk.path("q/t")).unwrap();
    desk.script("run q -f poj --snapshots q/snaps", ANSWER).assert(1, "no suite): q/snaps/t.snap");
}
