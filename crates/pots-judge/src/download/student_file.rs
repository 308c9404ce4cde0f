//! A file of a download, as its own author knows it.

use std::path::PathBuf;

use super::entry::Entry;

#[derive(Clone)]
pub(crate) struct StudentFile {
    pub entry: Entry,
    /// Its path within the student's own work, as they named it.
    pub own_name: PathBuf,
    /// Its name with the mark that Canvas adds to a new version, in case that was the student's.
    pub literal_name: Option<PathBuf>,
    /// Of two files with the same `own_name`, the newer has the higher number.
    pub version: u64,
    pub is_late: bool,
}

impl StudentFile {
    /// A file whose name gives no version and no lateness.
    pub fn plain(entry: Entry, own_name: PathBuf) -> Self {
        Self { entry, own_name, literal_name: None, version: 0, is_late: false }
    }
}
