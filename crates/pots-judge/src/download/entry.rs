//! One file or folder of a download, wherever it is stored, and which of them are litter.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use pots_files::display_path;
use zip::ZipArchive;

use super::layout::BUILT_IN;
use super::zip_file::ZipFile;
use crate::files::{extension_of, file_name_of, is_hidden};
use crate::toolchain::Languages;

/// A longer path could not be given to a copy of the file.
pub(crate) const MAX_NAME_BYTES: usize = 1024;

/// Folders that tools fill. They hold no student's work, though they may hold source code.
const LITTER_FOLDERS: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];
const LITTER_FILES: [&str; 3] = ["a.out", "desktop.ini", "Thumbs.db"];
const LITTER_EXTENSIONS: [&str; 9] =
    ["bak", "class", "exe", "iml", "o", "obj", "pdb", "pyc", "swp"];

const DOCUMENT_EXTENSIONS: [&str; 20] = [
    "csv", "doc", "docx", "gif", "htm", "html", "jpeg", "jpg", "md", "odt", "pages", "pdf", "png",
    "ppt", "pptx", "rst", "rtf", "txt", "xls", "xlsx",
];

/// Only zips are opened, but any of these may be a student's work.
const ARCHIVE_EXTENSIONS: [&str; 9] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip", "zst"];

/// A folder that holds this file is a Python virtual environment, whatever it is called.
const ENVIRONMENT_MARK: &str = "pyvenv.cfg";

/// Only these parts of one are litter, since `python -m venv .` puts them beside the student's work.
const ENVIRONMENT_PARTS: [&str; 9] =
    [ENVIRONMENT_MARK, "CACHEDIR.TAG", "bin", "etc", "include", "lib", "lib64", "scripts", "share"];

#[derive(Clone)]
pub(crate) struct Entry {
    /// Its path within the download. A zip counts as a folder of the same name.
    pub name: PathBuf,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    Folder,
    File(PathBuf),
    /// A symbolic link on disk.
    Link(PathBuf),
    /// A file in a zip.
    Member(Member),
    /// It cannot be used, for this reason.
    Refused(String),
}

#[derive(Clone)]
pub(crate) struct Member {
    pub archive: Arc<Mutex<ZipArchive<ZipFile>>>,
    pub index: usize,
    /// What the zip states.
    pub size: u64,
}

/// A file that was not graded. The text is escaped.
#[derive(Clone)]
pub struct Ungraded {
    /// Its path within the download.
    pub file: String,
    pub reason: String,
    /// Whether it may be in a language that the teacher could add.
    pub may_be_code: bool,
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
    pub(crate) fn new(name: &Path, reason: impl Into<String>) -> Self {
        Self { file: display_path(name), reason: reason.into(), may_be_code: false }
    }

    /// A file that none of the languages takes.
    pub(crate) fn not_code(name: &Path) -> Self {
        let is_readme = file_name_of(name).to_lowercase().contains("readme");
        if is_readme || DOCUMENT_EXTENSIONS.contains(&&*extension_of(name)) {
            Self::new(name, "it is a document")
        } else {
            Self { may_be_code: true, ..Self::new(name, Languages::UNKNOWN) }
        }
    }

    /// The reason, with what a teacher can do about it.
    pub fn reason_with_advice(&self) -> String {
        if self.may_be_code { Languages::why_unknown() } else { self.reason.clone() }
    }
}

impl fmt::Display for Ungraded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.reason_with_advice())
    }
}

/// If `path` names an archive, the folder that unpacking it would make.
pub(crate) fn unpacked_name(path: &Path) -> Option<PathBuf> {
    if !ARCHIVE_EXTENSIONS.contains(&&*extension_of(path)) {
        return None;
    }
    let stem = path.with_extension("");
    Some(if extension_of(&stem) == "tar" { stem.with_extension("") } else { stem })
}

/// Whether a file or folder of this name is left out of every listing, with all that it holds.
pub(crate) fn is_never_listed(name: &OsStr) -> bool {
    if is_hidden(name) {
        // In Moodle, someone who has only one name may have a dot for the other.
        let [moodle, ..] = &*BUILT_IN;
        return moodle.read(&name.to_string_lossy()).is_none()
            || extension_of(name.as_ref()) == "swp";
    }
    LITTER_FOLDERS.iter().any(|litter| name == *litter)
        || name.as_encoded_bytes().starts_with(b"cmake-build-")
}

/// Replaces each piece of litter with the folder that holds it, so that a student whose folder has
/// nothing else is still found, and puts `prefix` before each name.
pub(crate) fn without_litter(entries: Vec<Entry>, prefix: &Path) -> Vec<Entry> {
    let marks = entries.iter().filter(|entry| entry.name.ends_with(ENVIRONMENT_MARK));
    let environments: HashSet<_> = marks.map(|mark| mark.name.with_file_name("")).collect();
    let mut kept = Vec::new();
    for Entry { name, content } in entries {
        let mut shown = before_litter(&name, &environments);
        // A virtual environment shows only if it holds other files too.
        if environments.contains(&shown) {
            shown.pop();
        }
        if shown != Path::new("") {
            let content = if shown == name { content } else { Content::Folder };
            kept.push(Entry { name: prefix.join(shown), content });
        }
    }
    kept
}

/// The parts of a path up to the first that is litter.
fn before_litter(path: &Path, environments: &HashSet<PathBuf>) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        let name = part.as_os_str();
        let is_of_environment = environments.contains(&clean)
            && ENVIRONMENT_PARTS.iter().any(|known| name.eq_ignore_ascii_case(known));
        if is_of_environment || (part != Component::ParentDir && is_never_listed(name)) {
            break;
        }
        clean.push(part);
    }
    clean
}
