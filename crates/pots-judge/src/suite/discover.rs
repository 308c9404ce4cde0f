//! Finds suites and their fixtures.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_str;
use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::settings::{ResolvedSettings, Settings};
use crate::files::{display_path, folder_of, is_hidden, walk_error};

/// In order of preference. An `.out` with no input is ignored, since it may be `a.out`.
pub(crate) const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "expected", "out"];

/// Folders in an ICPC package's `data/` that test its validators, not a solution.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// A folder of fixtures that share their settings.
#[derive(Debug)]
pub struct Suite {
    /// The folder, as the user reached it.
    pub name: String,
    /// The folder's canonical path.
    pub folder: PathBuf,
    /// Its settings.
    pub settings: ResolvedSettings,
    /// Its fixtures, in natural order.
    pub fixtures: Vec<Fixture>,
    /// Whether those are all that the folder has.
    pub is_whole: bool,
}

/// An input, and perhaps its expected answer.
#[derive(Debug)]
pub struct Fixture {
    /// The files' name, less the extension.
    pub name: String,
    /// The `.in` file. It does not exist if only an answer was found.
    pub input: PathBuf,
    /// The answer file.
    pub answer: Option<PathBuf>,
}

/// Which of the fixtures found are judged.
#[derive(Default, clap::Args)]
pub struct Selection {
    /// Judge only the cases whose suite/name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Leave out the cases whose suite/name contains this; may be repeated
    #[arg(long, value_name = "TEXT")]
    exclude: Vec<String>,
}

impl Selection {
    /// Whether it asks for every fixture.
    pub fn is_everything(&self) -> bool {
        self.filter.is_none() && self.exclude.is_empty()
    }
}

/// Every suite under `paths`, in natural order. A path may also be a single `.in` file.
/// There are none if the selection excludes every fixture.
///
/// # Errors
/// If a path cannot be searched or has no fixtures, the filter matches none, or a suite's
/// settings are bad.
pub fn discover(paths: &[PathBuf], flags: Settings, selection: &Selection) -> Result<Vec<Suite>> {
    let filter = selection.filter.as_deref();
    // Keyed by canonical path, so that a folder reached twice is judged once.
    let mut suites = BTreeMap::<PathBuf, Suite>::new();
    for path in paths {
        let is_whole = fs::metadata(path).with_context(|| display_path(path))?.is_dir();
        let mut count = 0;
        for folder in if is_whole { folders_under(path)? } else { vec![folder_of(path).into()] } {
            let mut fixtures = fixtures_in(&folder).with_context(|| display_path(&folder))?;
            fixtures.retain(|fixture| is_whole || fixture.input.file_name() == path.file_name());
            count += fixtures.len();
            if fixtures.is_empty() {
                continue;
            }
            let name = display_path(folder.components().collect::<PathBuf>());
            let name = name.trim_start_matches("./").to_owned();
            let folder = folder.canonicalize().with_context(|| name.clone())?;
            let settings = flags.or_files_of(&folder)?.resolve().with_context(|| name.clone())?;
            let empty =
                Suite { name, folder: folder.clone(), settings, fixtures: Vec::new(), is_whole };
            let suite = suites.entry(folder).or_insert(empty);
            suite.fixtures.extend(fixtures);
            suite.is_whole |= is_whole;
        }
        ensure!(
            count > 0,
            "{}: no cases found; a case is a file named NAME.in",
            display_path(path)
        );
    }

    let mut suites: Vec<_> = suites.into_values().collect();
    for Suite { name, fixtures, is_whole, .. } in &mut suites {
        fixtures.sort_by(|a, b| {
            compare_str(&a.name, &b.name).then(a.input.file_name().cmp(&b.input.file_name()))
        });
        fixtures.dedup_by(|a, b| a.input.file_name() == b.input.file_name());
        if let Some(filter) = filter {
            fixtures.retain(|fixture| format!("{name}/{}", fixture.name).contains(filter));
            *is_whole = false;
        }
    }
    suites.retain(|suite| !suite.fixtures.is_empty());
    ensure!(
        !suites.is_empty(),
        "the filter `{}` matches no case",
        display_path(filter.unwrap_or_default())
    );
    for Suite { name, fixtures, is_whole, .. } in &mut suites {
        let count = fixtures.len();
        fixtures.retain(|fixture| {
            let label = format!("{name}/{}", fixture.name);
            !selection.exclude.iter().any(|text| label.contains(text))
        });
        *is_whole &= fixtures.len() == count;
    }
    suites.retain(|suite| !suite.fixtures.is_empty());
    suites.sort_by(|a, b| compare_str(&a.name, &b.name));
    Ok(suites)
}

/// Whether a file is named as an input or an answer.
pub(crate) fn is_fixture_file(path: &Path) -> bool {
    let is = |known: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
    };
    let has_input = || ["in", "IN"].iter().any(|input| path.with_extension(input).exists());
    is("in") || (ANSWER_EXTENSIONS.into_iter().any(is) && (!is("out") || has_input()))
}

fn folders_under(root: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let tests_validators = || {
            VALIDATOR_TESTS.iter().any(|name| entry.path().ends_with(Path::new("data").join(name)))
        };
        entry.depth() == 0
            || (entry.file_type().is_dir() && !is_hidden(entry.file_name()) && !tests_validators())
    };
    let mut folders = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => folders.push(entry.into_path()),
            // A dead link matters only if it is named like a fixture, and then it is a `JE`.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !path.exists()) => {}
            Err(error) => return Err(walk_error(&error)),
        }
    }
    Ok(folders)
}

pub(crate) fn fixtures_in(folder: &Path) -> Result<Vec<Fixture>> {
    let mut inputs = Vec::new();
    let mut answers = HashMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let (Some(stem), Some(extension)) = (path.file_stem(), path.extension()) else { continue };
        let rank = ANSWER_EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known));
        if is_hidden(stem) {
            continue;
        } else if extension.eq_ignore_ascii_case("in") {
            inputs.push(path);
        } else if let Some(rank) = rank {
            let stem = stem.to_owned();
            let best = answers.entry(stem).or_insert((usize::MAX, PathBuf::new()));
            *best = std::mem::take(best).min((rank, path));
        }
    }
    let fixture = |input: PathBuf, answer| Fixture {
        name: display_path(input.file_stem().unwrap_or_default()),
        input,
        answer,
    };
    let mut fixtures = Vec::new();
    for input in inputs {
        let answer = answers.remove(input.file_stem().unwrap_or_default());
        fixtures.push(fixture(input, answer.map(|(_, path)| path)));
    }
    let orphans = answers.into_values().filter(|&(rank, _)| ANSWER_EXTENSIONS[rank] != "out");
    fixtures.extend(orphans.map(|(_, path)| fixture(path.with_extension("in"), Some(path))));
    Ok(fixtures)
}
