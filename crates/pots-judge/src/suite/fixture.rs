//! Suites and fixtures, and how the files of one folder pair up.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pots_files::display_path;

use super::settings::{FILE_NAME, ResolvedSettings};
use crate::files::{extension_of, is_hidden, open};

/// In order of preference. An `.out` with no input is ignored, since it may be `a.out`.
pub(crate) const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "expected", "out"];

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

impl Fixture {
    /// Orders inputs from small to large: by length, and then by how they begin.
    pub(crate) fn size(&self) -> (u64, Vec<u8>) {
        let mut start = Vec::new();
        // An input that cannot be read is reported when it is judged.
        let _ = open(&self.input).map(|input| input.take(32).read_to_end(&mut start));
        (self.input.metadata().map_or(0, |input| input.len()), start)
    }
}

/// The fixture with the shortest input.
pub fn smallest_fixture(suites: &[Suite]) -> Option<(&Suite, &Fixture)> {
    let all = suites.iter().flat_map(|suite| suite.fixtures.iter().map(move |one| (suite, one)));
    all.min_by_key(|(_, fixture)| fixture.input.metadata().map_or(u64::MAX, |input| input.len()))
}

/// The folders of some suites, and those of their files that are links to somewhere else.
pub fn private_paths(suites: &[Suite]) -> impl Iterator<Item = &Path> {
    let fixtures = suites.iter().flat_map(|suite| &suite.fixtures);
    let links = fixtures
        .flat_map(|fixture| fixture.answer.iter().chain([&fixture.input]))
        .filter(|file| file.is_symlink());
    suites.iter().map(|suite| &suite.folder).chain(links).map(PathBuf::as_path)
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

/// The files that would be part of a suite but for the `.txt` that an editor added.
pub(super) fn misnamed_in(folder: &Path) -> Vec<PathBuf> {
    let is_misnamed = |path: &PathBuf| {
        let meant = path.with_extension("");
        let is_suite_file = meant.ends_with(FILE_NAME)
            || ANSWER_EXTENSIONS.iter().chain(&["in"]).any(|known| extension_of(&meant) == *known);
        extension_of(path) == "txt" && is_suite_file
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut misnamed: Vec<_> = paths.filter(is_misnamed).collect();
    misnamed.sort();
    misnamed
}
