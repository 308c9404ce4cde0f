//! The `pots` program, run as its users run it.

mod check;
mod output;
mod plan;
mod setters;
mod solve;

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use tempfile::TempDir;

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pots"));
    command.args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

fn run(command: &mut Command, stdin: &str) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(stdin.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = command.stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn pots(args: &str, stdin: &str) -> Run {
    run(&mut command(args), stdin)
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

impl Run {
    #[track_caller]
    fn assert(&self, code: i32, stderr: &str) {
        assert!(
            self.code == code && self.stderr.contains(stderr),
            "{}: {}",
            self.code,
            self.stderr
        );
    }
}

#[test]
fn help_version_and_completions_are_there() {
    pots("", "").assert(2, "Examples:");
    assert!(pots("solve --help", "").stdout.contains("Examples:"));
    assert_eq!(pots("--version", "").stdout, format!("pots {}\n", env!("CARGO_PKG_VERSION")));
    assert!(pots("completions bash", "").stdout.contains("--pour-only"));
}
