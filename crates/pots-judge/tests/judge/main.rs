//! The `pots-judge` program, run as its users run it.

mod any_problem;
mod build_costs;
mod classes;
mod cross_check;
mod dialects;
mod explanations;
#[cfg(target_os = "linux")]
mod fairness;
mod grade;
mod layouts;
#[cfg(target_os = "linux")]
mod machine;
mod mistakes;
mod needs;
mod processes;
mod projects;
mod reports;
mod review;
mod round_trip;
#[cfg(target_os = "linux")]
mod sandbox;
mod snapshots;
mod stress;
mod suites;
mod toolchains;

#[cfg(not(target_os = "linux"))]
#[test]
fn confinement_and_fairness() {
    needs::skip("they need Linux");
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::needs::{can_confine, has_sandbox, is_installed};

/// A shell command that answers the case in [`TestEnv::with_one_case`] rightly.
const ANSWER: &str = "printf '1\\nFILL(1)\\n'";

/// C that answers that case rightly.
const C_ANSWER: &str = r#"puts("1\nFILL(1)");"#;

/// A folder to work in, with its own scratch folder for the judge.
struct TestEnv {
    folder: TempDir,
    scratch: TempDir,
}

struct Report {
    code: i32,
    /// Standard output, then standard error.
    text: String,
    json: Value,
}

impl TestEnv {
    fn new(files: &[(&str, &str)]) -> Self {
        let env = Self { folder: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() };
        for (name, text) in files {
            env.write(name, text);
        }
        env
    }

    fn with_one_case() -> Self {
        Self::new(&[("s/suite.toml", "format = 'poj'"), ("s/1.in", "1 1 1\n")])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn write_program(&self, name: &str, script: &str) {
        let text = format!("{name}.txt");
        self.write(&text, script);
        // Copied by another process: a file that this one has had open may still be too busy to run.
        assert!(
            Command::new("install")
                .args([self.path(&text), self.path(name)])
                .status()
                .unwrap()
                .success()
        );
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under a folder, with its content.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).into_iter().flatten();
        let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
        entries
            .filter_map(|entry| Some((name(entry.path()), fs::read(entry.path()).ok()?)))
            .collect()
    }

    /// `pots-judge ARGS`, with a JSON report if the command has one. It is confined where the
    /// system allows.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pots-judge"));
        let mut words = args.split_whitespace();
        command.args(words.next()).current_dir(&self.folder).env("TMPDIR", self.scratch.path());
        if !args.starts_with("new") && !args.contains("--json") {
            command.args(["--json", "report.json"]);
        }
        if !can_confine() && !args.starts_with("new") {
            command.arg("--no-sandbox");
        }
        command.args(words).env_remove("CLICOLOR_FORCE");
        command
    }

    fn finish(&self, command: &mut Command) -> Report {
        let _ = fs::remove_file(self.path("report.json"));
        let output = command.output().unwrap();
        self.assert_no_scratch();
        let json =
            fs::read(self.path("report.json")).map(|json| serde_json::from_slice(&json).unwrap());
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Report { code: output.status.code().unwrap(), text, json: json.unwrap_or_default() }
    }

    fn judge(&self, args: &str) -> Report {
        self.finish(&mut self.command(args))
    }

    /// Judges a shell script.
    fn script(&self, args: &str, script: &str) -> Report {
        self.finish(self.command(args).args(["--", "sh", "-c", script]))
    }

    /// Judges one of the programs in `examples/`, given with its arguments.
    fn example(&self, args: &str, line: &str) -> Report {
        let mut words = line.split(' ');
        self.finish(self.command(args).arg("--").arg(example(words.next().unwrap())).args(words))
    }

    /// Waits until a running judge has made a file. It fails if the judge exits first.
    fn wait_for(&self, name: &str, judge: &mut Child) {
        while !self.path(name).exists() {
            assert_eq!(judge.try_wait().unwrap(), None, "the judge never made `{name}`");
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn assert_no_scratch(&self) {
        assert_eq!(fs::read_dir(&self.scratch).unwrap().count(), 0, "scratch files were left");
    }
}

impl Report {
    #[track_caller]
    fn assert(&self, code: i32, text: &str) -> &Self {
        assert!(
            self.code == code && (self.text.contains(text) || self.words().contains(text)),
            "exit {}:\n{}",
            self.code,
            self.text
        );
        self
    }

    /// One field of each entry of a JSON list, joined by spaces.
    fn column(&self, list: &str, field: &str) -> String {
        let entries = self.json[list].as_array().unwrap_or_else(|| panic!("{}", self.text));
        let cell =
            |entry: &Value| entry[field].as_str().map_or(entry[field].to_string(), str::to_owned);
        entries.iter().map(cell).collect::<Vec<_>>().join(" ")
    }

    /// The text with each run of whitespace as one space, so that line breaks do not matter.
    fn words(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The text with every measurement hidden, for a snapshot.
    fn without_figures(&self) -> String {
        let figures = regex_lite::Regex::new(r"in\s+[\d.]+s| +\d+ ms +\d+ MiB").unwrap();
        figures.replace_all(&self.text, " [figures]").replace("  [figures]", " [figures]")
    }

    fn verdicts(&self) -> String {
        self.column("cases", "verdict")
    }
}

/// Builds an example once, optimised, so that it keeps to time limits on a busy machine.
fn example(name: &str) -> PathBuf {
    static BUILT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (program, mut built) = (folder.join(name), BUILT.lock().unwrap());
    if !built.contains(&program) {
        // Moved into place whole, since another test process may be running it.
        let fresh = TempDir::new_in(folder).unwrap();
        let source = format!("{}/examples/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        let mut rustc = Command::new("rustc");
        assert!(
            rustc
                .args(["--edition=2024", "-O", &source, "--out-dir"])
                .arg(fresh.path())
                .status()
                .unwrap()
                .success()
        );
        fs::rename(fresh.path().join(name), &program).unwrap();
        built.push(program.clone());
    }
    program
}
