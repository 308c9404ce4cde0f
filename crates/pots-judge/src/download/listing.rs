//! Lists submissions on disk, and changes nothing there.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::entry::{Content, Entry, is_never_listed, without_litter};
use super::layout::{Layout, read_any};
use crate::files::file_name_of;
use crate::toolchain::Source;

/// Everything under `folder` but litter and the `skipped` paths. Each name begins with `prefix`.
/// No link is followed.
pub(crate) fn list_folder(folder: &Path, prefix: &Path, skipped: &[&Path]) -> Vec<Entry> {
    let skipped: Vec<_> = skipped.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let walk = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| {
        !is_never_listed(entry.file_name()) && !skipped.iter().any(|path| path == entry.path())
    });
    let mut entries = Vec::new();
    for found in walk {
        let (path, content) = describe(found, folder);
        entries
            .push(Entry { name: path.strip_prefix(folder).unwrap_or(&path).to_owned(), content });
    }
    without_litter(entries, prefix)
}

fn describe(found: walkdir::Result<DirEntry>, folder: &Path) -> (PathBuf, Content) {
    let entry = match found {
        Ok(entry) => entry,
        Err(error) => {
            let cause =
                error.io_error().map_or("it cannot be read".to_owned(), ToString::to_string);
            return (error.path().unwrap_or(folder).to_owned(), Content::Refused(cause));
        }
    };
    let (kind, path) = (entry.file_type(), entry.into_path());
    let content = if kind.is_dir() {
        Content::Folder
    } else if kind.is_file() {
        Content::File(path.clone())
    } else if kind.is_symlink() {
        Content::Link(path.clone())
    } else {
        Content::Refused("not a regular file".to_owned())
    };
    (path, content)
}

/// The headers beside a source file, less those whose names say that another student handed them in.
pub(crate) fn own_headers_beside(source: &Path, layouts: &[Layout]) -> Vec<Source> {
    let own = owner_of(source, layouts);
    let mut headers = Source::alone(source).headers_beside();
    headers
        .retain(|header| owner_of(&header.path, layouts).is_none_or(|theirs| Some(theirs) == own));
    headers
}

fn owner_of(file: &Path, layouts: &[Layout]) -> Option<(String, String)> {
    read_any(layouts, &file_name_of(file)).map(|name| (name.student, name.id))
}
