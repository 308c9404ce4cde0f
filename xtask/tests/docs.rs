//! The examples in the README and the docs are run, and must print what they show.

#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs a line of shell with both programs on the path, and returns all that it printed.
fn shell(folder: &Path, line: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut sh = Command::new("sh");
    sh.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder).env("PATH", path);
    String::from_utf8(sh.env_remove("CLICOLOR_FORCE").output().unwrap().stdout).unwrap()
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--package", "pots-cli", "--package", "pots-judge"]);
    assert!(
        build.args((!cfg!(debug_assertions)).then_some("--release")).status().unwrap().success()
    );
    let folder = TempDir::new().unwrap();
    for name in ["crates", "fixtures"] {
        symlink(root().join(name), folder.path().join(name)).unwrap();
    }

    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in docs.chain([root().join("README.md")]) {
        for block in fs::read_to_string(page).unwrap().split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = shell(folder.path(), line);
                snapbox::assert_data_eq!(printed.trim_end(), shown);
                count += 1;
            }
        }
    }
    assert!(count > 10, "only {count} examples were found");

    let line = "pots plan 3 5 --target 4 --svg";
    shell(folder.path(), &format!("{line} plan.svg"));
    let [drawn, kept] =
        [folder.path(), &root().join("docs")].map(|at| fs::read(at.join("plan.svg")).unwrap());
    assert!(drawn == kept, "the picture is out of date: run `{line} docs/plan.svg`");
}
