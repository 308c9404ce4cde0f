//! The examples in the README and the docs are run, and must print what they show.

#![cfg(unix)]

#[path = "../../crates/pots-judge/tests/judge/needs.rs"]
#[expect(dead_code, reason = "no example is about confinement")]
mod needs;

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
    let mut line = line.to_owned();
    if !needs::can_confine() {
        for command in ["pots-judge run", "pots-judge stress", "pots-judge grade"] {
            line = line.replace(command, &format!("{command} --no-sandbox"));
        }
    }
    let mut sh = Command::new("sh");
    sh.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder).env("PATH", path);
    String::from_utf8(sh.env_remove("CLICOLOR_FORCE").output().unwrap().stdout).unwrap()
}

/// Runs a page's examples in a folder of their own, and counts them. A page is skipped if it names a
/// missing program in a `<!-- needs: PROGRAM -->` comment.
fn run_page(page: &Path) -> usize {
    let (text, folder) = (fs::read_to_string(page).unwrap(), TempDir::new().unwrap());
    let mut needed = text.split("<!-- needs: ").skip(1).filter_map(|rest| rest.split(' ').next());
    if !needed.all(needs::is_installed) {
        needs::skip(&format!("the examples of {}", page.display()));
        return 0;
    }
    for name in ["crates", "docs", "fixtures"] {
        symlink(root().join(name), folder.path().join(name)).unwrap();
    }
    let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let run_example = |example: &str| {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        snapbox::assert_data_eq!(shell(folder.path(), line).trim_end(), shown);
    };
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(run_example).count()
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--package", "pots-cli", "--package", "pots-judge"]);
    assert!(
        build.args((!cfg!(debug_assertions)).then_some("--release")).status().unwrap().success()
    );
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension() == Some("md".as_ref()));
    let count: usize = pages.chain([root().join("README.md")]).map(|page| run_page(&page)).sum();
    assert!(count > 10, "only {count} examples were found");

    let folder = TempDir::new().unwrap();
    let line = "pots plan 3 5 --target 4 --svg";
    shell(folder.path(), &format!("{line} plan.svg"));
    let [drawn, kept] =
        [folder.path(), &root().join("docs")].map(|at| fs::read(at.join("plan.svg")).unwrap());
    assert!(drawn == kept, "the picture is out of date: run `{line} docs/plan.svg`");
}
