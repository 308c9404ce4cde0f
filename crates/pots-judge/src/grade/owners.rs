//! Works out whose each file of a download is, under one layout for all of it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use pots_files::display_path;

use super::item::{Item, split};
use super::student::{Identity, Rule, Student};
use crate::download::entry::{Content, Entry, Ungraded, unpacked_name};
use crate::download::ignore::{NamePattern, is_ignored};
use crate::download::layout::{DownloadName, Layout, System, read_any};
use crate::download::student_file::StudentFile;
use crate::files::file_name_of;
use crate::toolchain::{Family, Languages};

/// How deep students are looked for. It ends the search in a zip that contains itself.
const MAX_LEVELS: usize = 32;

/// Every file of a download, with its owner.
#[derive(Default)]
pub(super) struct Owners {
    pub students: Vec<Student>,
    /// Headers that lie among the students, and so are for all of them.
    pub shared_headers: Vec<Entry>,
    /// Files that are nobody's.
    pub ungraded: Vec<Ungraded>,
    /// The index of each student whose name and id the layout gives.
    indexes: HashMap<(String, String), usize>,
}

/// How to find the students.
pub(super) struct Finder<'a> {
    pub layouts: &'a [Layout],
    pub languages: &'a Languages,
    pub ignored: &'a [NamePattern],
    /// How many levels into the download they are, if the user has said.
    pub depth: Option<usize>,
}

impl Finder<'_> {
    pub fn find(&self, entries: Vec<Entry>) -> Owners {
        let mut items = split(entries, 1);
        let mut wrappers = 0;
        for level in 1..MAX_LEVELS {
            if self.choose_layout(&items).is_some() {
                break;
            } else if let Some(depth) = self.depth {
                if level == depth {
                    break;
                }
                items = items.into_iter().flat_map(Item::open_folder_or_zip).collect();
            } else if self.is_wrapped(&items) {
                items = items.into_iter().flat_map(Item::open_folder).collect();
                wrappers += 1;
            } else {
                items = self.open_sections(items);
                break;
            }
        }

        let (layout, mut owners) = (self.choose_layout(&items), Owners::default());
        for item in items {
            if let Some(layout) = layout
                && let Some(name) = layout.read(&item.name())
            {
                owners.add_named(layout, name, item);
            } else if self.is_ignored(&item) {
                // It may be a student whose name happens to match.
                if !Family::is_header(&item.path) {
                    owners.ungraded.push(Ungraded::new(&item.path, "it matches --ignore"));
                }
            } else if self.may_be_student(&item) {
                let level = item.path.iter().count();
                let rule = if layout.is_some() { Rule::Misfit } else { Rule::Depth(level) };
                let name: PathBuf = item.path.iter().skip(wrappers.min(level - 1)).collect();
                owners.add_unnamed(display_path(name), rule, item);
            } else if Family::is_header(&item.path)
                && read_any(self.layouts, &item.name()).is_some()
            {
                let reason = "its name says that it is one student's, so it is not shared";
                owners.ungraded.push(Ungraded::new(&item.path, reason));
            } else {
                owners.add_nobodys(item);
            }
        }
        owners
    }

    /// The layout that most items fit, if more than half do. One that the user gave needs only one.
    fn choose_layout(&self, items: &[Item]) -> Option<&Layout> {
        let (mut chosen, mut most) = (None, 0);
        for layout in self.layouts {
            let (fitting, others): (Vec<_>, Vec<_>) =
                items.iter().partition(|item| item.fits(layout));
            let misfits = others.into_iter().filter(|item| self.may_be_student(item)).count();
            if fitting.len() > most && (fitting.len() > misfits || layout.system == System::Other) {
                (chosen, most) = (Some(layout), fitting.len());
            }
        }
        chosen
    }

    /// Whether the only possible student is a folder with something in it.
    fn is_wrapped(&self, items: &[Item]) -> bool {
        let candidates: Vec<_> = items.iter().filter(|item| self.may_be_student(item)).collect();
        matches!(candidates[..], [only] if only.entries.iter().any(|entry| entry.name != only.path))
    }

    /// Folders are sections if most hold names of one layout, and of more students than there are
    /// folders. So `ann/lab_3_2023_a.py` and `bo/lab_3_2023_a.py` stay two students.
    fn open_sections(&self, items: Vec<Item>) -> Vec<Item> {
        let folders = items.iter().filter(|item| item.is_folder()).count();
        let inner: Vec<_> = items.iter().cloned().flat_map(Item::open_folder).collect();
        let Some(layout) = self.choose_layout(&inner) else { return items };
        let (mut students, mut sections) = (HashSet::new(), HashSet::new());
        for item in &inner {
            if let Some(name) = layout.read(&item.name()) {
                students.insert((name.student, name.id));
                sections.insert(item.path.parent());
            }
        }
        if students.len() > folders && sections.len() * 2 > folders { inner } else { items }
    }

    /// A name that a system has added to is not the file's own, so it is matched later, without that.
    fn is_ignored(&self, item: &Item) -> bool {
        is_ignored(&item.path, self.ignored)
            && !item.is_folder()
            && read_any(self.layouts, &item.name()).is_none()
    }

    fn may_be_student(&self, item: &Item) -> bool {
        // This leaves out a refused entry such as `../x`.
        item.path.file_name().is_some()
            && !self.is_ignored(item)
            && (item.is_folder()
                || unpacked_name(&item.path).is_some()
                || self.languages.is_source(&item.path))
    }
}

impl Owners {
    fn add_named(&mut self, layout: &Layout, name: DownloadName, item: Item) {
        let DownloadName { student, id, is_late, file_id, mut file } = name;
        let index =
            *self.indexes.entry((student.clone(), id.clone())).or_insert(self.students.len());
        if index == self.students.len() {
            let (name, id) = (display_path(student), display_path(id));
            let identity = Identity {
                name,
                id,
                file_id: None,
                rule: Rule::Named(layout.system),
                has_late_marks: layout.marks_late_work(),
            };
            self.students.push(Student { identity, files: Vec::new(), skipped_zips: Vec::new() });
        }
        let student = &mut self.students[index];
        student.identity.file_id = student.identity.file_id.or(file_id);
        student.skipped_zips.extend_from_slice(&item.skipped_zips);

        let is_folder = item.is_folder();
        if file.is_empty() && !is_folder {
            file = item.name();
        }
        // `..` after a student's name must not become a part of a path.
        let literal = PathBuf::from(file_name_of(Path::new(&file)));
        for entry in item.entries {
            let inside = entry.name.strip_prefix(&item.path).unwrap_or(&entry.name);
            let mut file =
                StudentFile::plain(entry.clone(), literal.iter().chain(inside).collect());
            (file.is_late, file.file_id) = (is_late, file_id);
            // Each version of a zip or a folder stays a project of its own.
            if !is_folder && !entry.is_zip() {
                let original = PathBuf::from(layout.original_name(&literal.to_string_lossy()));
                file.earlier_name = (original != literal).then_some(original);
            }
            student.files.push(file);
        }
    }

    fn add_unnamed(&mut self, name: String, rule: Rule, item: Item) {
        let outer_parts = item.path.iter().count() - usize::from(!item.is_folder());
        let mut files = Vec::new();
        for entry in item.entries {
            let own_name = entry.name.iter().skip(outer_parts).collect();
            files.push(StudentFile::plain(entry, own_name));
        }
        let identity =
            Identity { name, id: String::new(), file_id: None, rule, has_late_marks: false };
        self.students.push(Student { identity, files, skipped_zips: item.skipped_zips });
    }

    fn add_nobodys(&mut self, item: Item) {
        for entry in item.entries {
            let name = &entry.name;
            match &entry.content {
                Content::Refused(reason) => self.ungraded.push(Ungraded::new(name, reason)),
                Content::Link(_) => {
                    self.ungraded.push(Ungraded::new(name, "a link is not followed"))
                }
                _ if Family::is_header(name) => self.shared_headers.push(entry),
                _ if entry.is_litter() => {}
                _ => self.ungraded.push(Ungraded::not_code(name)),
            }
        }
    }
}
