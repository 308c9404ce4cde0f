//! `cargo xtask judge`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Task, build_programs, root, run};

/// The options of `pots-judge run` that take no value.
const SWITCHES: [&str; 5] = ["--accept", "--fail-fast", "--shortest", "--help", "-h"];

/// A suite with this name is too large for the BFS.
const BEYOND_BFS: &str = "huge";

/// The user's arguments, as far as this task must understand them.
#[derive(Default)]
struct Request {
    paths: Vec<PathBuf>,
    /// Each option, with its value.
    options: Vec<Vec<OsString>>,
    /// `--` and what follows it.
    command: Vec<OsString>,
}

pub fn judge(args: &[OsString]) -> Task {
    let programs = build_programs()?;
    let fixtures = nearby(&root().join("fixtures"));
    let mut request = Request::parse(args);
    if request.paths.is_empty() {
        request.paths.push(fixtures.clone());
    }
    let judge = |paths: &[PathBuf], left_out: &[&str]| {
        let mut judge = Command::new(programs.join("pots-judge"));
        let is_kept = |option: &&Vec<OsString>| !left_out.iter().any(|name| is_named(option, name));
        judge.arg("run").args(paths).args(request.options.iter().filter(is_kept).flatten());
        judge
    };
    if request.command.len() > 1
        || ["--source", "--help", "-h"].iter().any(|name| request.has(name))
    {
        return run(judge(&request.paths, &[]).args(&request.command));
    }

    // Snapshots are of our suites alone. `run` itself leaves those of partial suites be.
    let is_ours = |path: &PathBuf| {
        let (path, fixtures) = (path.canonicalize(), fixtures.canonicalize());
        path.is_ok_and(|path| fixtures.is_ok_and(|fixtures| path.starts_with(fixtures)))
    };
    let takes_snapshots = request.paths.iter().all(is_ours) && !request.has("--snapshots");
    if !takes_snapshots {
        eprintln!("not using the repository's snapshots, which are for runs within fixtures/");
    }
    let judge_engine = |engine: &str, paths: &[PathBuf], left_out: &[&str]| {
        eprintln!("pots solve --engine {engine}");
        let mut judge = judge(paths, left_out);
        if takes_snapshots {
            judge.arg("--snapshots").arg(nearby(&root().join("xtask/snapshots")));
        }
        judge.arg("--").arg(programs.join("pots"));
        run(judge.args(["solve", "--format", "{format}", "--engine", engine]))
    };
    judge_engine("auto", &request.paths, &[])?;

    // The BFS must match the snapshots as they now stand, and must not overwrite the reports.
    let mut within_reach: Vec<_> =
        request.paths.iter().flat_map(|path| without_huge(path)).collect();
    let filter = request.value("--filter").unwrap_or_default();
    within_reach.retain(|path| has_input_matching(path, &filter));
    if within_reach.is_empty() {
        return Ok(());
    }
    judge_engine("bfs", &within_reach, &["--accept", "--json", "--junit"])
}

impl Request {
    fn parse(args: &[OsString]) -> Self {
        let mut request = Self::default();
        let mut args = args.iter().cloned();
        while let Some(arg) = args.next() {
            let text = arg.to_string_lossy().into_owned();
            let has_value = text.contains('=') || (!text.starts_with("--") && text.len() > 2);
            if text == "--" {
                request.command = [arg].into_iter().chain(args.by_ref()).collect();
            } else if !text.starts_with('-') {
                request.paths.push(arg.into());
            } else if has_value || SWITCHES.contains(&&*text) {
                request.options.push(vec![arg]);
            } else {
                request.options.push([arg].into_iter().chain(args.next()).collect());
            }
        }
        request
    }

    fn has(&self, name: &str) -> bool {
        self.options.iter().any(|option| is_named(option, name))
    }

    fn value(&self, name: &str) -> Option<String> {
        let option = self.options.iter().find(|option| is_named(option, name))?;
        Some(option.join("=".as_ref()).to_string_lossy().split_once('=')?.1.to_owned())
    }
}

fn is_named(option: &[OsString], name: &str) -> bool {
    option[0].to_string_lossy().split('=').next() == Some(name)
}

/// The path from the current folder, which keeps reports short.
fn nearby(path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let route =
        |(steps, above)| Some(Path::new(&"../".repeat(steps)).join(path.strip_prefix(above).ok()?));
    let route = here.ancestors().enumerate().find_map(route).unwrap_or_else(|| path.to_owned());
    if route == Path::new("") { ".".into() } else { route }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Paths that cover `path` less the huge suite.
fn without_huge(path: &Path) -> Vec<PathBuf> {
    let huge = root().join("fixtures").join(BEYOND_BFS).canonicalize().unwrap_or_default();
    match path.canonicalize() {
        Ok(real) if real.starts_with(&huge) => Vec::new(),
        Ok(real) if huge.starts_with(&real) => {
            entries(path).flat_map(|entry| without_huge(&entry)).collect()
        }
        _ => vec![path.to_owned()],
    }
}

fn has_input_matching(path: &Path, filter: &str) -> bool {
    let is_input = path.extension().is_some_and(|extension| extension == "in");
    (is_input && path.with_extension("").to_string_lossy().contains(filter))
        || entries(path).any(|entry| has_input_matching(&entry, filter))
}
