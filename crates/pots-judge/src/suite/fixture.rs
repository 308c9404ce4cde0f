//! Suites and fixtures, and how the files of one folder pair up.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pots_core::text::decode;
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
    /// The folder, from the last part of the PATH that it was found under. It is for students, who
    /// should not learn where the tests are kept.
    pub short_name: PathBuf,
    /// The folder's path as it was walked, through any links.
    pub walked: PathBuf,
    /// The folder's canonical path.
    pub folder: PathBuf,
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
    /// The input file. It does not exist if only an answer was found.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Fixture {
    fn new(input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { name: input.file_stem().map(display_path).unwrap_or_default(), input, answer }
    }

    /// Orders inputs from small to large: by length, and then by how their text begins.
    pub(crate) fn size(&self) -> (u64, Vec<u8>) {
        let mut start = Vec::new();
        // An input that cannot be read is reported when it is judged.
        let _ = open(&self.input).map(|input| decode(input).take(32).read_to_end(&mut start));
        (self.input.metadata().map_or(0, |input| input.len()), start)
    }
}

/// Which of some fixtures, of which there must be one, is best for a quick trial: the smallest that
/// is not empty, since only that shows whether a program reads its input.
pub fn index_of_smallest<'a>(fixtures: impl Iterator<Item = &'a Fixture>) -> usize {
    let sizes = fixtures.map(Fixture::size).map(|(len, start)| (start.is_empty(), len, start));
    sizes.zip(0..).min().map_or(0, |(_, index)| index)
}

/// The folders of some suites, and those of their files that are links to somewhere else.
pub fn private_paths(suites: &[Suite]) -> impl Iterator<Item = &Path> {
    let fixtures = suites.iter().flat_map(|suite| &suite.fixtures);
    let links = fixtures
        .flat_map(|fixture| fixture.answer.iter().chain([&fixture.input]))
        .filter(|file| file.is_symlink());
    suites.iter().map(|suite| &suite.folder).chain(links).map(PathBuf::as_path)
}

/// What one folder holds.
#[derive(Default)]
pub(crate) struct Listing {
    pub fixtures: Vec<Fixture>,
    pub unused: Vec<Unused>,
}

/// A file that was probably meant to be part of a suite.
pub struct Unused {
    pub path: PathBuf,
    /// How to make it a part.
    pub advice: String,
}

pub(crate) fn fixtures_in(folder: &Path) -> Result<Vec<Fixture>> {
    Ok(list(folder, None)?.fixtures)
}

/// Pairs up the files of a folder. The file that is `named`, if any, is an input whatever its name.
pub(super) fn list(folder: &Path, named: Option<&OsStr>) -> Result<Listing> {
    let (mut inputs, mut answers, mut others) = (Vec::new(), HashMap::new(), Vec::new());
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let extension = extension_of(&path);
        if named == Some(&name) || (extension == "in" && !is_hidden(&name)) {
            inputs.push(path);
        } else if is_hidden(&name) {
            continue;
        } else if let Some(rank) = ANSWER_EXTENSIONS.iter().position(|known| extension == *known) {
            let best = answers.entry(path.with_extension("")).or_insert((rank, path.clone()));
            *best = best.clone().min((rank, path));
        } else {
            others.push(path);
        }
    }

    let mut listing = Listing::default();
    for input in &inputs {
        let answer = answers.get(&input.with_extension("")).map(|(_, path)| path.clone());
        listing.fixtures.push(Fixture::new(input.clone(), answer));
    }
    for input in &inputs {
        answers.remove(&input.with_extension(""));
    }
    others.sort();
    for path in others {
        let stem = path.with_extension("");
        if extension_of(&path) == "txt" && is_suite_file(&stem) {
            listing.unused.push(Unused { path, advice: "remove `.txt` from its name".to_owned() });
        } else if answers.contains_key(&stem) && !stem.ends_with("a") {
            let advice = "if it is an input, end its name in `.in`".to_owned();
            listing.unused.push(Unused { path, advice });
        }
    }
    for (rank, answer) in answers.into_values() {
        if ANSWER_EXTENSIONS[rank] != "out" {
            listing.fixtures.push(Fixture::new(answer.with_extension("in"), Some(answer)));
        }
    }
    Ok(listing)
}

fn is_suite_file(path: &Path) -> bool {
    let extension = extension_of(path);
    path.ends_with(FILE_NAME) || extension == "in" || ANSWER_EXTENSIONS.contains(&&*extension)
}
