//! Works out whose each file of a download is.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use pots_files::display_path;

use super::archives::look_inside;
use super::entry::{Content, Entry, Ungraded};
use super::names::{DownloadName, System};
use super::roster::{Identity, Roster, Rule, Student, StudentFile};
use crate::toolchain::{Family, Languages};

/// Canvas's file ids are at least this large. It also writes students' names in lower case.
const LEAST_TYPICAL_FILE_ID: u64 = 100_000;

/// How deep students are looked for. It ends the search in a zip that contains itself.
const MAX_LEVELS: usize = 32;

/// How to find the students, where the default rules would go wrong.
#[derive(Clone, Copy, clap::Args)]
pub struct StudentOptions {
    /// Each file or folder N levels inside PATH is a student; 2 suits a class in sections
    #[arg(long, value_name = "N")]
    student_depth: Option<NonZero<usize>>,
    /// Read no name as Moodle's or Canvas's, even if it looks like one
    #[arg(long)]
    pub(super) plain_names: bool,
}

/// A file, or a folder with all that it holds.
struct Group {
    path: PathBuf,
    entries: Vec<Entry>,
}

impl Group {
    fn is_folder(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.name != self.path || matches!(entry.content, Content::Folder))
    }
}

/// What a [`Group`] turns out to be.
enum Kind {
    /// The work of the student whom its name gives.
    Named(DownloadName),
    /// A student's work under any other name.
    Unnamed,
    /// A folder that holds several students.
    Section,
    /// A zip that does, with its entries.
    ZippedSection(Vec<Entry>),
    /// A file that is nobody's.
    Loose,
}

struct Assigner<'a> {
    languages: &'a Languages,
    /// How many levels into the download the students are, if their names do not say.
    depth: usize,
    options: StudentOptions,
    /// How many wrapper folders there are, whose names are no part of a student's.
    wrappers: usize,
    /// How many different names have each pair of a student's id and a file's.
    names_by_ids: HashMap<(String, u64), BTreeSet<OsString>>,
    index_by_id: HashMap<(System, String), usize>,
    roster: Roster,
}

pub(super) fn find_students(
    entries: Vec<Entry>,
    options: StudentOptions,
    languages: &Languages,
) -> Roster {
    let wrappers =
        if options.student_depth.is_some() { 0 } else { count_wrappers(&entries, languages) };
    let mut assigner = Assigner {
        languages,
        depth: options.student_depth.map_or(wrappers + 1, usize::from),
        options,
        wrappers,
        names_by_ids: HashMap::new(),
        index_by_id: HashMap::new(),
        roster: Roster::default(),
    };
    for part in entries.iter().flat_map(|entry| &entry.name) {
        if let Some(DownloadName { id, file_id: Some(file_id), .. }) = parse(part) {
            assigner.names_by_ids.entry((id, file_id)).or_default().insert(part.to_owned());
        }
    }
    assigner.assign(entries, 1);
    assigner.roster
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
    (0..MAX_LEVELS).take_while(is_wrapper).count()
}

fn parse(part: &OsStr) -> Option<DownloadName> {
    DownloadName::parse(&part.to_string_lossy())
}

impl Assigner<'_> {
    /// Finds the owners of entries whose names agree in their first `level - 1` parts.
    fn assign(&mut self, entries: Vec<Entry>, level: usize) {
        let mut groups = BTreeMap::<PathBuf, Vec<Entry>>::new();
        for entry in entries {
            // The entry of the enclosing folder itself belongs to no group within it.
            if entry.name.iter().count() >= level || !matches!(entry.content, Content::Folder) {
                groups.entry(entry.name.iter().take(level).collect()).or_default().push(entry);
            }
        }
        for (path, entries) in groups {
            let group = Group { path, entries };
            match self.classify(&group, level) {
                Kind::Named(name) => self.add_named(name, group),
                Kind::Section => self.assign(group.entries, level + 1),
                Kind::ZippedSection(entries) => self.assign(entries, level + 1),
                Kind::Unnamed => self.add_unnamed(group, level),
                Kind::Loose => group.entries.into_iter().for_each(|entry| self.add_loose(entry)),
            }
        }
    }

    fn classify(&self, group: &Group, level: usize) -> Kind {
        // This leaves out a refused entry such as `../x`, and the error of an unreadable section.
        let Some(part) = group.path.file_name().filter(|_| group.path.iter().count() == level)
        else {
            return Kind::Loose;
        };
        if let Some(name) = self.download_name(part, level) {
            Kind::Named(name)
        } else if group.is_folder() {
            if self.holds_students(&group.entries, level) { Kind::Section } else { Kind::Unnamed }
        } else if group.entries[0].is_zip() {
            let inside =
                look_inside(&group.entries[0]).filter(|inside| self.holds_students(inside, level));
            inside.map_or(Kind::Unnamed, Kind::ZippedSection)
        } else if self.languages.is_source(&group.path) {
            Kind::Unnamed
        } else {
            Kind::Loose
        }
    }

    /// What a name says, unless it only looks like one of Canvas's.
    fn download_name(&self, part: &OsStr, level: usize) -> Option<DownloadName> {
        let is_deep = level > self.depth;
        let name = parse(part).filter(|_| {
            !(self.options.plain_names || is_deep && self.options.student_depth.is_some())
        })?;
        let Some(file_id) = name.file_id else { return Some(name) };
        // No two files of a real download share their ids, as `hw_1_2_ann.c` and `hw_1_2_bo.c` do.
        let is_unique =
            self.names_by_ids.get(&(name.id.clone(), file_id)).is_none_or(|names| names.len() == 1);
        // A student's own `hw_1_2_final.c` must not split their folder.
        let is_typical = file_id >= LEAST_TYPICAL_FILE_ID
            && !name.student.contains(|letter: char| letter.is_ascii_uppercase());
        (is_unique && (is_typical || !is_deep)).then_some(name)
    }

    /// Whether a folder lies above the students, or most of its files have students' names.
    fn holds_students(&self, entries: &[Entry], level: usize) -> bool {
        let is_named = |entry: &&Entry| {
            entry
                .name
                .iter()
                .zip(1..)
                .skip(level)
                .any(|(part, level)| self.download_name(part, level).is_some())
        };
        let files = entries.iter().filter(|entry| !matches!(entry.content, Content::Folder));
        let (named, others): (Vec<_>, Vec<_>) = files.partition(is_named);
        level < MAX_LEVELS && (level < self.depth || named.len() > others.len())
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
            let own_name = if entry.is_zip() || inside != Path::new("") {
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

    fn add_unnamed(&mut self, group: Group, level: usize) {
        let is_folder = group.is_folder();
        let name: PathBuf = group.path.iter().skip(self.wrappers.min(level - 1)).collect();
        let identity =
            Identity { name: display_path(name), id: String::new(), rule: Rule::Depth(level) };
        let file = |entry: Entry| {
            let own_name = entry.name.iter().skip(level - usize::from(!is_folder)).collect();
            StudentFile::plain(entry, own_name)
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
            _ => self.roster.ungraded.push(Ungraded::new(&entry.name, Languages::why_unknown())),
        }
    }
}
