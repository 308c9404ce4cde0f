//! Lists a folder of submissions, and changes nothing in it.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::entry::{Content, Entry, is_never_listed, without_litter};

/// Everything under `folder` but litter and the `skipped` paths. Each
/// name begins with `prefix`. No link is followed.
pub(super) fn list_folder(folder: &Path, prefix: &Path, skipped: &[&Path]) -> Vec<Entry> {
    let skipped: Vec<_> = skipped.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_listed = |entry: &DirEntry| {
        !is_never_listed(entry.file_name()) && !skipped.iter().any(|path| path == entry.path())
    };
    let name_of = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let describe = |found: walkdir::Result<DirEntry>| match found {
        Ok(entry) => {
            let (name, kind) = (name_of(entry.path()), entry.file_type());
            let content = match entry.into_path() {
                _ if kind.is_dir() => Content::Folder,
                path if kind.is_file() => Content::File(path),
                path if kind.is_symlink() => Content::Link(path),
                _ => Content::Refused("not a regular file".to_owned()),
            };
            Entry { name, content }
        }
        Err(error) => Entry {
            name: name_of(error.path().unwrap_or(folder)),
            content: Content::Refused(
                error.io_error().map(ToString::to_string).unwrap_or_default(),
            ),
        },
    };
    let found = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_listed);
    without_litter(found.map(describe).collect())
        .map(|entry| Entry { name: prefix.join(entry.name), ..entry })
        .collect()
}
