//! One file or folder of a download, wherever it is stored, and which of them are litter.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use pots_files::display_path;
use zip::ZipArchive;

use crate::files::{extension_of, is_hidden};

/// A longer path could not be given to a copy of the file.
pub(super) const MAX_NAME_BYTES: usize = 1024;

/// Folders that tools fill. They hold no student's work, though they may hold source code.
const LITTER_FOLDERS: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];
const LITTER_FILES: [&str; 3] = ["a.out", "desktop.ini", "Thumbs.db"];
const LITTER_EXTENSIONS: [&str; 9] =
    ["bak", "class", "exe", "iml", "o", "obj", "pdb", "pyc", "swp"];

/// A folder that holds this file is a Python virtual environment, whatever it is called.
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";

/// Only these parts of one are litter, since `python -m venv .` puts them beside the student's work.
const ENVIRONMENT_PARTS: [&str; 9] =
    [ENVIRONMENT_MARK, "CACHEDIR.TAG", "bin", "etc", "include", "lib", "lib64", "scripts", "share"];

#[derive(Clone)]
pub(super) struct Entry {
    /// Its path within the download. A zip counts as a folder of the same name.
    pub name: PathBuf,
    pub content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    Folder,
    File(PathBuf),
    /// A symbolic link on disk.
    Link(PathBuf),
    /// A file in a zip, and the size that the zip states for it.
    Member {
        archive: Arc<Mutex<ZipArchive<BufReader<File>>>>,
        index: usize,
        size: u64,
    },
    /// It cannot be used, for this reason.
    Refused(String),
}

/// A file that was not graded. The text is escaped.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ungraded {
    /// Its path within the download.
    pub file: String,
    /// Why not.
    pub reason: String,
}

impl Entry {
    pub fn is_zip(&self) -> bool {
        extension_of(&self.name) == "zip" && !matches!(self.content, Content::Folder)
    }

    /// Whether it is a file that an editor, a compiler or a desktop left behind.
    pub fn is_litter(&self) -> bool {
        LITTER_FILES.iter().any(|name| self.name.ends_with(name))
            || LITTER_EXTENSIONS.contains(&&*extension_of(&self.name))
            || self.name.as_os_str().as_encoded_bytes().ends_with(b"~")
    }
}

impl Ungraded {
    pub(super) fn new(name: &Path, reason: impl Into<String>) -> Self {
        Self { file: display_path(name), reason: reason.into() }
    }
}

impl fmt::Display for Ungraded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.reason)
    }
}

/// Whether a file or folder of this name is left out of every listing, with all that it holds.
pub(super) fn is_never_listed(name: &OsStr) -> bool {
    is_hidden(name)
        || LITTER_FOLDERS.iter().any(|litter| name == *litter)
        || name.as_encoded_bytes().starts_with(b"cmake-build-")
}

/// Replaces each piece of litter with the folder that holds it, so that a student whose folder has
/// nothing else is still found. A virtual environment shows only if it holds other files too.
pub(super) fn without_litter(entries: Vec<Entry>) -> impl Iterator<Item = Entry> {
    let marks = entries.iter().filter(|entry| entry.name.ends_with(ENVIRONMENT_MARK));
    let environments: HashSet<PathBuf> =
        marks.filter_map(|mark| mark.name.parent().map(Into::into)).collect();
    entries.into_iter().map(move |entry| {
        let is_litter = |path: &&Path| {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return false;
            };
            is_never_listed(name)
                || environments.contains(folder)
                    && ENVIRONMENT_PARTS.iter().any(|part| name.eq_ignore_ascii_case(part))
        };
        let holder = entry.name.ancestors().filter(is_litter).last().and_then(Path::parent);
        let shown = match holder.unwrap_or(&entry.name) {
            folder if environments.contains(folder) => folder.parent().unwrap_or(folder),
            path => path,
        };
        if shown == entry.name {
            entry
        } else {
            Entry { name: shown.to_owned(), content: Content::Folder }
        }
    })
}
