//! One file or folder of a download, wherever it is stored, and which of them are litter.

use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use pots_cli::display_path;
use zip::ZipArchive;

use crate::files::{extension_of, is_hidden};

/// Folders that tools fill. They hold no student's work, though they may hold source code.
const LITTER_FOLDERS: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];
const LITTER_FILES: [&str; 3] = ["a.out", "desktop.ini", "Thumbs.db"];
const LITTER_EXTENSIONS: [&str; 9] =
    ["bak", "class", "exe", "iml", "o", "obj", "pdb", "pyc", "swp"];

/// A folder that holds this file is a Python virtual environment, whatever it is called.
pub(super) const VIRTUAL_ENVIRONMENT_MARK: &str = "pyvenv.cfg";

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
