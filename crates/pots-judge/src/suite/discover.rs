//! Finds suites and their fixtures.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_str;
use anyhow::{Context, Result, anyhow, ensure};
use pots_files::{display_path, folder_of};
use walkdir::{DirEntry, WalkDir};

use super::fixture::{Listing, Suite, Unused, list};
use super::settings::Settings;
use crate::files::{file_name_of, is_hidden};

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

/// Every suite under `paths`, in natural order. A path may also be a single input.
/// `on_unused` hears of each file that was probably meant to be part of a suite.
/// There are none if the selection excludes every fixture.
///
/// # Errors
/// If a path cannot be searched or has no fixtures, the filter matches none, or a suite's
/// settings are bad.
pub fn discover(
    paths: &[PathBuf],
    flags: Settings,
    selection: &Selection,
    mut on_unused: impl FnMut(&Unused),
) -> Result<Vec<Suite>> {
    // Keyed by canonical path, so that a folder reached twice is judged once.
    let mut suites = BTreeMap::<PathBuf, Suite>::new();
    for path in paths {
        let found = suites_under(path, flags, &mut on_unused)?;
        ensure!(
            !found.is_empty(),
            "{}: no cases found; a case is a file named NAME.in",
            display_path(path)
        );
        for suite in found {
            if let Some(known) = suites.get_mut(&suite.folder) {
                known.fixtures.extend(suite.fixtures);
                known.is_whole |= suite.is_whole;
                known.settings.is_hidden |= suite.settings.is_hidden;
            } else {
                suites.insert(suite.folder.clone(), suite);
            }
        }
    }

    let mut suites: Vec<_> = suites.into_values().collect();
    suites.sort_by(|a, b| compare_str(&a.name, &b.name));
    for Suite { fixtures, .. } in &mut suites {
        fixtures.sort_by(|a, b| {
            compare_str(&a.name, &b.name).then(a.input.file_name().cmp(&b.input.file_name()))
        });
        fixtures.dedup_by(|a, b| a.input.file_name() == b.input.file_name());
    }
    if let Some(filter) = &selection.filter {
        keep_fixtures(&mut suites, |label| label.contains(filter));
        ensure!(!suites.is_empty(), "the filter `{}` matches no case", display_path(filter));
        for suite in &mut suites {
            suite.is_whole = false;
        }
    }
    keep_fixtures(&mut suites, |label| !selection.exclude.iter().any(|text| label.contains(text)));
    Ok(suites)
}

fn suites_under(
    path: &Path,
    flags: Settings,
    mut on_unused: impl FnMut(&Unused),
) -> Result<Vec<Suite>> {
    let is_whole = fs::metadata(path).with_context(|| display_path(path))?.is_dir();
    let root = if is_whole { path } else { folder_of(path) };
    let (folders, named) =
        if is_whole { (folders_under(root)?, None) } else { (vec![root.into()], path.file_name()) };
    let mut suites = Vec::new();
    for folder in folders {
        let Listing { mut fixtures, unused } =
            list(&folder, named).with_context(|| display_path(&folder))?;
        if is_whole {
            unused.iter().for_each(&mut on_unused);
        } else {
            fixtures.retain(|fixture| fixture.input.file_name() == named);
        }
        if fixtures.is_empty() {
            continue;
        }
        let name = display_path(folder.components().collect::<PathBuf>());
        let name = name.trim_start_matches("./").to_owned();
        let below_root = folder.strip_prefix(root)?;
        let short_name = root.file_name().into_iter().chain(below_root).collect();
        let real = folder.canonicalize().with_context(|| name.clone())?;
        let settings = flags.or_files_of(&folder)?.resolve().with_context(|| name.clone())?;
        suites.push(Suite {
            name,
            short_name,
            walked: folder,
            folder: real,
            settings,
            fixtures,
            is_whole,
        });
    }
    Ok(suites)
}

/// Keeps the fixtures whose `suite/name` is wanted, and the suites that still have any.
fn keep_fixtures(suites: &mut Vec<Suite>, is_wanted: impl Fn(&str) -> bool) {
    for Suite { name, fixtures, is_whole, .. } in suites.iter_mut() {
        let count = fixtures.len();
        fixtures.retain(|fixture| is_wanted(&format!("{name}/{}", fixture.name)));
        *is_whole &= fixtures.len() == count;
    }
    suites.retain(|suite| !suite.fixtures.is_empty());
}

/// Those that are reached without a link come first, so a folder that is reached twice keeps the
/// settings of its own place.
pub(super) fn folders_under(root: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) => folders.push(entry.into_path()),
            // A dead link matters only if it is named like a fixture, and then it is a `JE`.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !path.exists()) => {}
            Err(error) => return Err(walk_error(&error)),
        }
    }
    folders.sort_by_cached_key(|folder| {
        let links = folder.ancestors().filter(|above| above.is_symlink()).count();
        (links, folder.clone())
    });
    Ok(folders)
}

fn is_searched(entry: &DirEntry) -> bool {
    entry.depth() == 0
        || (entry.file_type().is_dir()
            && !is_hidden(entry.file_name())
            && !is_package_extra(entry.path()))
}

/// Whether a folder is a part of an ICPC problem package that holds no cases, though it may hold
/// files named like them.
fn is_package_extra(folder: &Path) -> bool {
    let name = file_name_of(folder);
    let Ok(parent) = folder_of(folder).canonicalize() else { return false };
    let tests_validators = name.starts_with("invalid_") || name == "valid_output";
    let holds_programs = name.contains("_validator")
        || ["attachments", "generators", "submissions"].contains(&&*name);
    (tests_validators && parent.ends_with("data"))
        || (holds_programs && parent.join("problem.yaml").exists())
        || (name.ends_with(".files") && folder.with_extension("in").exists())
}

/// An error of a walk, with its path escaped.
fn walk_error(error: &walkdir::Error) -> anyhow::Error {
    let path = display_path(error.path().unwrap_or(Path::new("")));
    match error.io_error() {
        Some(cause) => anyhow!("{path}: {cause}"),
        None => anyhow!("{path}: a symbolic link loops back to a folder above it"),
    }
}
