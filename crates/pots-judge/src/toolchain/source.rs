//! Source files, and the set of them that one program may draw on.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::family::{Family, MAX_IMPORTS, Outline};
use crate::files::{open, read_text};
use pots_exec::MIB;
use pots_files::folder_of;

pub(crate) const MAX_SOURCE_BYTES: u64 = 16 * MIB;

/// A file of code.
pub struct Source {
    /// The path by which its author's other files know it. It is relative and has no `..`.
    pub(crate) name: PathBuf,
    /// Where it is on disk.
    pub path: PathBuf,
    outline: OnceLock<Outline>,
}

/// A program's main file, and the only other files that its build may be given.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    /// The main file.
    pub entry: &'a Source,
    /// Where two of these would serve equally, the earlier is used. `entry` may be among them.
    pub others: &'a [Source],
}

impl Source {
    pub(crate) fn new(name: &Path, path: PathBuf) -> Self {
        // Compilers repeat the name in their messages, which are read as UTF-8.
        Self { name: (*name.to_string_lossy()).into(), path, outline: OnceLock::new() }
    }

    /// A file that is known by its own name alone.
    pub fn alone(path: &Path) -> Self {
        Self::new(path.file_name().unwrap_or_default().as_ref(), path.to_owned())
    }

    /// The headers in this file's folder. A link counts only if it stays within that folder.
    pub fn headers_beside(&self) -> Vec<Self> {
        let Ok(folder) = folder_of(&self.path).canonicalize() else { return Vec::new() };
        let paths = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_header = |path: &PathBuf| {
            let is_own = |real: PathBuf| real.parent() == Some(&folder) && Family::is_header(&real);
            Family::is_header(path) && path.canonicalize().is_ok_and(is_own)
        };
        paths.filter(is_header).map(|path| Self::alone(&path)).collect()
    }

    pub(crate) fn family(&self) -> Family {
        Family::of(&self.name)
    }

    /// A file that cannot be read has an empty outline. The error shows when it is built.
    pub(crate) fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let text = self.read().ok().flatten().unwrap_or_default();
            let mut outline = self.family().outline(&self.name, &String::from_utf8_lossy(&text));
            outline.imports.truncate(MAX_IMPORTS);
            outline
        })
    }

    /// The contents, less any BOM, or `None` if they are larger than a source may be.
    pub(crate) fn read(&self) -> Result<Option<Vec<u8>>> {
        Ok(read_text(open(&self.path)?, MAX_SOURCE_BYTES)?)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }

    /// How many leading folders the two names share.
    pub(super) fn nearness(&self, other: &Self) -> usize {
        self.folder().iter().zip(other.folder()).take_while(|(ours, theirs)| ours == theirs).count()
    }
}

impl<'a> Project<'a> {
    /// The files that `importer` includes or imports. Each comes with the folder that the compiler
    /// must be told to search, if any.
    pub(crate) fn imports_of(
        self,
        importer: &'a Source,
    ) -> impl Iterator<Item = (&'a Source, Option<&'a Path>)> {
        importer.outline().imports.iter().filter_map(move |import| {
            let named = self.others.iter().filter(|other| {
                other.name.file_name() == import.file_name() && other.name != self.entry.name
            });
            let mut named: Vec<_> = named.collect();
            named.sort_by_key(|other| std::cmp::Reverse(other.nearness(importer)));
            let under = |folder: &Path| {
                named.iter().find(|other| Some(&other.name) == resolve(folder, import).as_ref())
            };
            if let Some(&found) = under(importer.folder()) {
                return Some((found, None));
            }
            named.iter().find_map(|&other| {
                let root = other
                    .name
                    .ancestors()
                    .nth(import.iter().count())
                    .filter(|_| other.name.ends_with(import))?;
                let is_searched = root == self.entry.folder()
                    || importer.family().searches(root, &importer.name, import);
                // If not, the file is still copied, since a program may extend its own search path.
                Some((other, is_searched.then_some(root)))
            })
        })
    }
}

/// Joins two relative paths and works out each `..`. `None` if the result would lie outside.
fn resolve(folder: &Path, path: &Path) -> Option<PathBuf> {
    path.components().try_fold(folder.to_owned(), |mut joined, component| match component {
        Component::Normal(name) => Some(joined.join(name)),
        Component::CurDir => Some(joined),
        Component::ParentDir => joined.pop().then_some(joined),
        Component::RootDir | Component::Prefix(_) => None,
    })
}
