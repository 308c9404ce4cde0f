//! One file of code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use pots_exec::MIB;
use pots_files::folder_of;
use xxhash_rust::xxh3::xxh3_64;

use super::family::{Family, c};
use crate::files::{file_name_of, open, read_text};

pub(crate) const MAX_SOURCE_BYTES: u64 = 16 * MIB;

/// A source file or a header.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    /// The path by which its author's other files know it. It is relative and has no `..`.
    pub(crate) name: PathBuf,
    /// A second path by which they may know it.
    pub(crate) other_name: Option<PathBuf>,
    /// Where it is on disk.
    pub(crate) path: PathBuf,
}

impl Source {
    pub(crate) fn new(name: &Path, path: PathBuf) -> Self {
        // Compilers repeat the name in their messages, which are read as UTF-8.
        Self { name: name.to_string_lossy().into_owned().into(), other_name: None, path }
    }

    /// A file that is known by its own name alone.
    pub fn alone(path: &Path) -> Self {
        Self::new(file_name_of(path).as_ref(), path.to_owned())
    }

    /// The headers in this file's folder. A link counts only if it stays within that folder.
    pub(crate) fn headers_beside(&self) -> Vec<Self> {
        let mut headers = Vec::new();
        let Ok(folder) = folder_of(&self.path).canonicalize() else { return headers };
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if Family::is_header(&path)
                && let Ok(real) = path.canonicalize()
                && real.parent() == Some(&folder)
                && Family::is_header(&real)
            {
                headers.push(Self::alone(&path));
            }
        }
        headers
    }

    pub(crate) fn family(&self) -> Family {
        Family::of(&self.name)
    }

    pub(crate) fn is_header(&self) -> bool {
        Family::is_header(&self.name)
    }

    /// Whether it has a `main`, or is a script, which needs none. A file that cannot be read may
    /// have one, and its build will say what is wrong.
    pub(crate) fn may_be_program(&self) -> bool {
        if self.is_header() {
            return false;
        }
        match self.read() {
            Ok(Some(text)) => self.family().has_entry_point(&String::from_utf8_lossy(&text)),
            Ok(None) | Err(_) => true,
        }
    }

    /// Whether it names the header that includes the whole C++ standard library.
    pub(crate) fn names_whole_library(&self) -> bool {
        self.family() == Family::C
            && matches!(self.read(), Ok(Some(text)) if String::from_utf8_lossy(&text).contains(c::WHOLE_LIBRARY))
    }

    /// The contents, less any BOM, or `None` if they are larger than a source may be.
    pub(crate) fn read(&self) -> Result<Option<Vec<u8>>> {
        Ok(read_text(open(&self.path)?, MAX_SOURCE_BYTES)?)
    }

    /// A hash of the contents that does not depend on their line ends. `None` if they cannot be read.
    pub(crate) fn fingerprint(&self) -> Option<u64> {
        let mut text = self.read().ok()??;
        text.retain(|&byte| byte != b'\r');
        Some(xxh3_64(&text))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }
}
