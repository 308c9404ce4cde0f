//! The students of a download, and the files of each.

use std::path::PathBuf;

use super::entry::{Entry, Ungraded};

/// Who a student is. The text is escaped.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The name in the download, or else the name of their file or folder.
    pub name: String,
    /// Their Moodle or Canvas id. It is empty if they have none.
    pub id: String,
    /// How they were found.
    pub rule: Rule,
}

/// How a student was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// By a Moodle name.
    Moodle,
    /// By a Canvas name.
    Canvas,
    /// As a source file, zip or folder this many levels into the download.
    Depth(usize),
}

/// A student, and what they handed in.
pub(super) struct Student {
    pub identity: Identity,
    pub files: Vec<StudentFile>,
}

#[derive(Clone)]
pub(super) struct StudentFile {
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

/// Every file of a download, with its owner.
#[derive(Default)]
pub(super) struct Roster {
    pub students: Vec<Student>,
    /// Headers that lie among the students, and so are for all of them.
    pub shared_headers: Vec<Entry>,
    /// Files that are nobody's.
    pub ungraded: Vec<Ungraded>,
}
