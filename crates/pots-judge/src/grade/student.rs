//! The students of a download, and the files of each.

use std::rc::Rc;

use super::skipped_zip::SkippedZip;
use crate::download::layout::System;
use crate::download::student_file::StudentFile;

/// Who a student is. The text is escaped.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The name in the download, or else the name of their file or folder.
    pub name: String,
    /// Their id in the download. It is empty if they have none.
    pub id: String,
    /// The id of one of their uploads, if the download gives any.
    pub file_id: Option<u64>,
    pub rule: Rule,
    /// Whether their files' names would say if they were late.
    pub has_late_marks: bool,
}

impl Identity {
    /// The name, with the id if that says more.
    pub fn label(&self) -> String {
        let Self { name, id, .. } = self;
        if id.is_empty() || id == name { name.clone() } else { format!("{name} ({id})") }
    }
}

/// How a student was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// By a name that fits the download's layout.
    Named(System),
    /// As a source file, archive or folder whose name does not fit it.
    Misfit,
    /// As one this many levels into a download that has no layout.
    Depth(usize),
}

/// A student, and what they handed in.
pub(super) struct Student {
    pub identity: Identity,
    pub files: Vec<StudentFile>,
    pub skipped_zips: Vec<Rc<SkippedZip>>,
}
