//! Tells one student's programs from the files that only help them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_path;
use pots_files::display_path;

use super::entry::Ungraded;
use super::roster::{Identity, StudentFile};
use super::unpacking::Unpacked;
use crate::toolchain::{Family, Project, Source};

/// Bounds on what one student can cost.
const MAX_CODE_FILES: usize = 500;
const MAX_PROGRAMS: usize = 50;

/// All that one student handed in, ready to build.
pub(super) struct StudentWork {
    pub identity: Identity,
    /// Whether every file of theirs came late.
    pub is_all_late: bool,
    pub programs: Vec<MainFile>,
    /// The newest version of each of their files, and then the class's shared headers.
    sources: Vec<Source>,
    /// Where the files that came late are.
    late_paths: HashSet<PathBuf>,
    /// Files that should have been graded, and could not be.
    pub refused: Vec<Ungraded>,
    /// Files that are not programs.
    pub ignored: Vec<Ungraded>,
}

pub(super) struct MainFile {
    /// Its path within the download, escaped.
    pub label: String,
    pub source: Source,
}

impl StudentWork {
    pub fn new(
        identity: Identity,
        is_all_late: bool,
        unpacked: Unpacked,
        shared_headers: &[(PathBuf, PathBuf)],
    ) -> Self {
        let Unpacked { mut code, mut refused, mut ignored } = unpacked;
        // Shallow files come first, so that a library deep in a project is what the limits cut.
        let rank = |file: &StudentFile| (Reverse(file.version), file.own_name.iter().count());
        code.sort_by(|(a, _), (b, _)| {
            rank(a).cmp(&rank(b)).then(compare_path(&a.entry.name, &b.entry.name))
        });
        let too_many = |limit, what| format!("it is past the limit of {limit} {what} a student");
        let past_limit = code.split_off(code.len().min(MAX_CODE_FILES));
        refused.extend(past_limit.first().map(|(file, _)| {
            Ungraded::new(&file.entry.name, too_many(MAX_CODE_FILES, "source files"))
        }));

        let own_names = code.iter().map(|(file, path)| (&file.own_name, path));
        let headers = code.iter().filter(|(file, _)| Family::is_header(&file.own_name));
        let literal_names =
            headers.filter_map(|(file, path)| Some((file.literal_name.as_ref()?, path)));
        let all = own_names
            .chain(literal_names)
            .chain(shared_headers.iter().map(|(name, path)| (name, path)));
        let mut seen = HashSet::new();
        let sources: Vec<_> = all
            .filter(|&(name, _)| seen.insert(name))
            .map(|(name, path)| Source::new(name, path.clone()))
            .collect();

        let own: Vec<_> =
            code.iter().map(|(file, path)| Source::new(&file.own_name, path.clone())).collect();
        let used = used_names(&own, &sources);
        let mut programs = Vec::new();
        for ((file, _), source) in code.iter().zip(own) {
            let is_helper = Family::is_header(&source.name)
                || (!source.outline().has_entry_point && used.contains(&source.name));
            if is_helper {
                continue;
            } else if Family::is_project_file(&source.name) {
                ignored.push(Ungraded::new(
                    &file.entry.name,
                    "a build script or package file is never run",
                ));
            } else if programs.len() == MAX_PROGRAMS {
                refused.push(Ungraded::new(&file.entry.name, too_many(MAX_PROGRAMS, "programs")));
                break;
            } else {
                programs.push(MainFile { label: display_path(&file.entry.name), source });
            }
        }
        let late_paths =
            code.into_iter().filter(|(file, _)| file.is_late).map(|(_, path)| path).collect();
        Self { identity, is_all_late, programs, sources, late_paths, refused, ignored }
    }

    pub fn project<'a>(&'a self, program: &'a MainFile) -> Project<'a> {
        Project { entry: &program.source, others: &self.sources }
    }

    pub fn is_late(&self, path: &Path) -> bool {
        self.late_paths.contains(path)
    }
}

/// The names of the files that another of the student's files imports or takes a definition from.
fn used_names(own: &[Source], sources: &[Source]) -> HashSet<PathBuf> {
    let mut used = HashSet::new();
    for user in own {
        let project = Project { entry: user, others: sources };
        used.extend(project.imports_of(user).map(|(source, _)| source.name.clone()));
        let is_drawn_on = |other: &&Source| {
            other.name != user.name
                && other.family() == user.family()
                && !other.outline().defines.is_disjoint(&user.outline().mentions)
        };
        used.extend(own.iter().filter(is_drawn_on).map(|other| other.name.clone()));
    }
    used
}
