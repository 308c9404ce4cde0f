//! Works out whose each file of a download is.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use pots_cli::display_path;

use super::archives::list_zip;
use super::entry::{Content, Entry, Ungraded};
use super::names::{DownloadName, System};
use crate::toolchain::{Family, Languages};

/// Canvas's file ids are at least this large. It is asked of a name that lies deeper than students
/// are expected, so that a student's own `hw_1_2_final.c` is not taken for one.
const LEAST_DEEP_FILE_ID: u64 = 100_000;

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

/// Every file of a download, sorted by owner.
#[derive(Default)]
pub(super) struct Roster {
    pub students: Vec<Student>,
    /// Headers that lie among the students, and so are for all of them.
    pub shared_headers: Vec<Entry>,
    /// Files that are nobody's.
    pub ungraded: Vec<Ungraded>,
}

/// A file, or a folder with all that it holds.
struct Group {
    path: PathBuf,
    entries: Vec<Entry>,
}

struct Sorter<'a> {
    languages: &'a Languages,
    /// How many levels into the download the students are, if their names do not say.
    depth: usize,
    /// Whether the user gave that depth, so that no deeper name counts.
    is_depth_given: bool,
    /// How many wrapper folders there are, whose names are no part of a student's.
    wrappers: usize,
    /// How many different names have each pair of a student's id and a file's.
    names_by_ids: HashMap<(String, u64), BTreeSet<OsString>>,
    index_by_id: HashMap<(System, String), usize>,
    roster: Roster,
}

pub(super) fn find_students(
    entries: Vec<Entry>,
    given_depth: Option<NonZero<usize>>,
    languages: &Languages,
) -> Roster {
    let wrappers = if given_depth.is_some() { 0 } else { count_wrappers(&entries, languages) };
    let mut sorter = Sorter {
        languages,
        depth: given_depth.map_or(wrappers + 1, usize::from),
        is_depth_given: given_depth.is_some(),
        wrappers,
        names_by_ids: HashMap::new(),
        index_by_id: HashMap::new(),
        roster: Roster::default(),
    };
    for part in entries.iter().flat_map(|entry| &entry.name) {
        if let Some(DownloadName { id, file_id: Some(file_id), .. }) = parse(part) {
            sorter.names_by_ids.entry((id, file_id)).or_default().insert(part.to_owned());
        }
    }
    sorter.sort(entries, 1);
    sorter.roster
}

/// How many folders must be stepped through because each is the only possible student.
fn count_wrappers(entries: &[Entry], languages: &Languages) -> usize {
    let is_wrapper = |&level: &usize| {
        let could_be_student = |entry: &&Entry| {
            let depth = entry.name.iter().count();
            let is_student = matches!(entry.content, Content::Folder)
                || entry.is_zip()
                || languages.is_source(&entry.name);
            !matches!(entry.content, Content::Refused(_))
                && (depth > level + 1 || (depth == level + 1 && is_student))
        };
        let candidates: Vec<_> =
            entries.iter().filter(could_be_student).map(|entry| &entry.name).collect();
        let names: BTreeSet<_> = candidates.iter().map(|name| name.iter().nth(level)).collect();
        names.len() == 1 && candidates.iter().any(|name| name.iter().count() > level + 1)
    };
    (0..).take_while(is_wrapper).count()
}

fn parse(part: &OsStr) -> Option<DownloadName> {
    DownloadName::parse(&part.to_string_lossy())
}

impl Sorter<'_> {
    /// Sorts entries whose names agree in their first `level - 1` parts.
    fn sort(&mut self, entries: Vec<Entry>, level: usize) {
        let mut groups = BTreeMap::<PathBuf, Vec<Entry>>::new();
        for entry in entries.into_iter().filter(|entry| {
            entry.name.iter().count() >= level || !matches!(entry.content, Content::Folder)
        }) {
            groups.entry(entry.name.iter().take(level).collect()).or_default().push(entry);
        }
        for (path, entries) in groups {
            let mut group = Group { path, entries };
            if let Some(name) =
                group.path.file_name().and_then(|part| self.download_name(part, level))
            {
                self.add_named(name, group);
                continue;
            }
            self.open_if_it_holds_students(&mut group, level);
            // A refused entry such as `../x` or an unreadable section is nobody's folder.
            let is_own_level =
                group.path.file_name().is_some() && group.path.iter().count() == level;
            let is_folder = is_own_level
                && group.entries.iter().any(|entry| {
                    entry.name != group.path || matches!(entry.content, Content::Folder)
                });
            let first = &group.entries[0];
            if is_folder && (level < self.depth || self.holds_download_names(&group.entries, level))
            {
                self.sort(group.entries, level + 1);
            } else if is_folder
                || (is_own_level && (first.is_zip() || self.languages.is_source(&group.path)))
            {
                self.add_unnamed(group, level, is_folder);
            } else {
                group.entries.into_iter().for_each(|entry| self.add_loose(entry));
            }
        }
    }

    /// What a name says, unless it only looks like one of Canvas's.
    fn download_name(&self, part: &OsStr, level: usize) -> Option<DownloadName> {
        let name = parse(part).filter(|_| level <= self.depth || !self.is_depth_given)?;
        let Some(file_id) = name.file_id else { return Some(name) };
        // No two files of a real download share their ids, as `hw_1_2_ann.c` and `hw_1_2_bo.c` do.
        let is_unique =
            self.names_by_ids.get(&(name.id.clone(), file_id)).is_none_or(|names| names.len() == 1);
        (is_unique && (level <= self.depth || file_id >= LEAST_DEEP_FILE_ID)).then_some(name)
    }

    fn holds_download_names(&self, entries: &[Entry], level: usize) -> bool {
        let mut parts = entries.iter().flat_map(|entry| entry.name.iter().zip(1..).skip(level));
        parts.any(|(part, level)| self.download_name(part, level).is_some())
    }

    /// Treats a zip as a folder if it is a section's download rather than one student's work.
    fn open_if_it_holds_students(&self, group: &mut Group, level: usize) {
        if let [zip @ Entry { content: Content::File(path), .. }] = &group.entries[..]
            && zip.is_zip()
            && let Ok(inside) = list_zip(path, &zip.name)
            && ((self.is_depth_given && level < self.depth && !inside.is_empty())
                || self.holds_download_names(&inside, level))
        {
            group.entries = inside;
        }
    }

    fn add_named(&mut self, name: DownloadName, group: Group) {
        let students = &mut self.roster.students;
        let index = *self.index_by_id.entry((name.system, name.id.clone())).or_insert_with(|| {
            let rule = if name.system == System::Moodle { Rule::Moodle } else { Rule::Canvas };
            let identity =
                Identity { name: display_path(&name.student), id: name.id.clone(), rule };
            students.push(Student { identity, files: Vec::new() });
            students.len() - 1
        });
        for entry in group.entries {
            let inside = entry.name.strip_prefix(&group.path).unwrap_or(&entry.name);
            // `..` after a student's name must not become a part of a path.
            let under = |file: &str| {
                Path::new(file).file_name().into_iter().chain(inside).collect::<PathBuf>()
            };
            let literal = under(&name.file);
            // Each version of a zip or a folder stays a project of its own.
            let own_name = if entry.is_zip() || inside != "" {
                literal.clone()
            } else {
                under(&name.original_file())
            };
            let literal_name = (literal != own_name).then_some(literal);
            let version = name.file_id.unwrap_or(0);
            students[index].files.push(StudentFile {
                entry,
                own_name,
                literal_name,
                version,
                is_late: name.is_late,
            });
        }
    }

    fn add_unnamed(&mut self, group: Group, level: usize, is_folder: bool) {
        let name: PathBuf = group.path.iter().skip(self.wrappers.min(level - 1)).collect();
        let identity =
            Identity { name: display_path(name), id: String::new(), rule: Rule::Depth(level) };
        let file = |entry: Entry| {
            let own_name = entry.name.iter().skip(level - usize::from(!is_folder)).collect();
            StudentFile { entry, own_name, literal_name: None, version: 0, is_late: false }
        };
        self.roster
            .students
            .push(Student { identity, files: group.entries.into_iter().map(file).collect() });
    }

    fn add_loose(&mut self, entry: Entry) {
        match &entry.content {
            Content::Refused(reason) => {
                self.roster.ungraded.push(Ungraded::new(&entry.name, reason))
            }
            Content::Link(_) => {
                self.roster.ungraded.push(Ungraded::new(&entry.name, "a link is not followed"))
            }
            _ if Family::is_header(&entry.name) => self.roster.shared_headers.push(entry),
            _ if entry.is_litter() => {}
            _ => self.roster.ungraded.push(Ungraded::new(&entry.name, Languages::UNKNOWN)),
        }
    }
}
