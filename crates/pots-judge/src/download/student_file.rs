//! A file of a download, as its own author knows it.

use std::path::PathBuf;

use super::entry::Entry;

#[derive(Clone)]
pub(crate) struct StudentFile {
    pub entry: Entry,
    /// Its path within the student's own work, as it was handed in.
    pub own_name: PathBuf,
    /// That name without the mark that Canvas adds to a new version, if it seems to have one.
    pub earlier_name: Option<PathBuf>,
    /// The id of its upload. A later one has a higher number.
    pub file_id: Option<u64>,
    pub is_late: bool,
}

impl StudentFile {
    /// The names that it may have had for its author, with the likelier first.
    pub fn names(&self) -> impl Iterator<Item = &PathBuf> {
        self.earlier_name.iter().chain([&self.own_name])
    }

    /// A file whose name gives no version and no lateness.
    pub fn plain(entry: Entry, own_name: PathBuf) -> Self {
        Self { entry, own_name, earlier_name: None, file_id: None, is_late: false }
    }
}
