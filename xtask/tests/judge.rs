//! `cargo xtask judge`, run in a stand-in for the checkout.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder laid out as the checkout, with this build's programs in it.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--quiet", "--package", "pots-cli", "--package", "pots-judge"]);
        build.args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(build.status().unwrap().success());

        let checkout = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        checkout.shell(
            r#"mkdir -p xtask target/debug
            cp "$BUILT/xtask" target/debug
            ln -s "$BUILT/pots" "$BUILT/pots-judge" target/debug"#,
        );
        checkout
    }

    /// Three small suites, with their snapshots accepted.
    fn with_small_suites() -> Self {
        let checkout = Self::new();
        checkout.passes(
            r#"mkdir fixtures && cd fixtures && mkdir huge jugs poj
            echo 'format = "poj"' > suite.toml && echo 'format = "jugs"' > jugs/suite.toml
            echo 'format = "pour1"' > huge/suite.toml
            echo 1 999999999999 1000000000000 500000000000 > huge/1.in
            echo 3 5 4 > jugs/1.in && echo 1 1 1 > poj/1.in && echo 3 5 4 > poj/2.in
            judge --accept"#,
        );
        checkout
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a script, in which `judge` is the task. Returns the exit code and all that it printed.
    fn shell(&self, script: &str) -> (i32, String) {
        let task =
            r#"exec 2>&1; judge() { "$CARGO_MANIFEST_DIR/../target/debug/xtask" judge "$@"; }"#;
        let mut sh = Command::new("sh");
        sh.args(["-c", &format!("{task}\n{script}")]).current_dir(&self.0);
        sh.env("ROOT", Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
        sh.env("BUILT", Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap());
        // The programs are built already, so the task's call to cargo does nothing.
        sh.env("CARGO", "true").env("CARGO_MANIFEST_DIR", self.path("xtask"));
        let output = sh.env_remove("CLICOLOR_FORCE").output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    /// The count of accepted cases.
    #[track_caller]
    fn passes(&self, script: &str) -> String {
        let (code, text) = self.shell(script);
        assert_eq!(code, 0, "{script}:\n{text}");
        let counts = text.lines().filter_map(|line| line.strip_suffix(" AC")?.rsplit(' ').next());
        counts.collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn arguments_pass_through_from_any_folder() {
    let checkout = Checkout::with_small_suites();
    for (script, counts) in [
        ("judge", "4"),
        ("cd xtask; judge -j 1", "4"),
        ("judge --time-limit 5s fixtures/jugs", "1"),
        ("cd fixtures; judge --filter jugs", "1"),
        ("judge fixtures/huge", "1"),
        ("cd fixtures/huge; judge", "4"),
        ("cd fixtures/huge; judge .", "1"),
        ("judge fixtures/poj -- target/debug/pots solve", "2"),
        ("mkdir mine; echo 3 5 4 > mine/1.in; judge mine -f poj", "1"),
    ] {
        assert_eq!(checkout.passes(script), counts, "{script}");
    }
    assert_eq!(fs::read_dir(checkout.path("xtask/snapshots")).unwrap().count(), 3);

    checkout.passes("judge --json report.json");
    assert!(fs::read_to_string(checkout.path("report.json")).unwrap().contains("fixtures/huge"));
}

/// Gives the real suites' snapshots to insta, so that `cargo insta test` reviews them and knows
/// that they are in use. A wrong answer fails before that, so insta cannot accept one.
#[test]
fn the_fixtures_match_their_snapshots() {
    let checkout = Checkout::new();
    checkout.passes(r#"cp -R "$ROOT/fixtures" . && judge --accept"#);
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for entry in fs::read_dir(checkout.path("xtask/snapshots")).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap();
        let text = insta::Snapshot::from_file(&file).unwrap().as_text().unwrap().to_string();
        settings.bind(|| insta::assert_snapshot!(name, text));
    }
}
