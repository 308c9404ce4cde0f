//! A class: every student in a download, with their code.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::slice;

use alphanumeric_sort::compare_str;
use anyhow::{Context, Result, bail, ensure};
use pots_exec::{Executor, ScratchFolder};
use pots_files::display_path;

use super::owners::{Finder, Owners};
use super::student::{Identity, Rule, Student};
use crate::download::archives::list_zip;
use crate::download::entry::{Content, Entry, Ungraded};
use crate::download::ignore::{NamePattern, is_ignored};
use crate::download::layout::{BUILT_IN, Layout, System, read_any};
use crate::download::listing::{list_folder, own_headers_beside};
use crate::download::student_file::StudentFile;
use crate::download::unpacking::unpack_all;
use crate::files::{extension_of, file_name_of, open};
use crate::programs::Work;
use crate::toolchain::{Languages, Source};

/// How to find the students, where the default rules would go wrong.
#[derive(clap::Args)]
pub struct StudentOptions {
    /// Each file or folder N levels inside PATH is a student; 2 suits sections, and 0 one student
    #[arg(long, value_name = "N")]
    student_depth: Option<usize>,
    /// Read no name as Moodle's, Canvas's or Blackboard's, even if it looks like one
    #[arg(long)]
    plain_names: bool,
    /// Read names by this pattern, with the groups `student` or `id`, and `late`, `file_id`, `file`
    #[arg(long, value_name = "REGEX", value_parser = Layout::parse, conflicts_with = "plain_names")]
    student_pattern: Option<Layout>,
    /// Grade only the student with this name or id, or else those whose name or id contains it
    #[arg(long, value_name = "TEXT")]
    pub student: Option<String>,
    /// Leave out each file whose own name matches this, such as 'test*'; may be repeated
    #[arg(long, value_name = "PATTERN", value_parser = NamePattern::parse)]
    ignore: Vec<NamePattern>,
}

/// The students of a download, in natural order of their names.
pub struct Class {
    pub(super) works: Vec<StudentWork>,
    /// Files that are nobody's.
    pub(super) ungraded: Vec<Ungraded>,
    /// Holds the code that came out of zips.
    _unpacked: ScratchFolder,
}

pub(super) struct StudentWork {
    pub identity: Identity,
    /// Their paths within the download, escaped.
    pub late_files: Vec<String>,
    pub has_punctual_files: bool,
    /// Code in a zip that was skipped for the folder beside it, which lacks that code.
    pub only_in_zips: BTreeSet<String>,
    pub work: Work,
}

impl Class {
    /// Reads a folder, a zip or one file, and changes nothing in it. `skipped` paths, such as the
    /// suite, belong to no student. Fails if a whole class has no program.
    pub fn find(
        executor: &Executor,
        languages: &Languages,
        path: &Path,
        options: &StudentOptions,
        main: Option<&Path>,
        skipped: &[&Path],
    ) -> Result<Self> {
        let Owners { students, shared_headers, mut ungraded, .. } =
            options.find_owners(path, languages, skipped).with_context(|| display_path(path))?;

        let scratch = executor.temporary_folder()?;
        let mut headers = Vec::new();
        for entry in shared_headers {
            let own_name = file_name_of(&entry.name).into();
            headers.push(StudentFile::plain(entry, own_name));
        }
        let mut shared = unpack_all(headers, languages, &options.ignore, scratch.path())?;
        shared.code.sort_by_key(|(header, _)| Reverse(header.entry.name.iter().count()));
        ungraded.append(&mut shared.refused);

        let mut works = Vec::new();
        for Student { identity, mut files, skipped_zips } in students {
            let mut only_in_zips = BTreeSet::new();
            for zip in skipped_zips {
                only_in_zips.extend(zip.other_code(executor, languages, &options.ignore)?.to_vec());
            }
            files.retain(|file| !file.names().any(|name| is_ignored(name, &options.ignore)));
            let late = files.iter().filter(|file| file.is_late);
            let late_files = late.map(|file| display_path(&file.entry.name)).collect();
            let has_punctual_files = files.iter().any(|file| !file.is_late);
            let shared_headers = headers_above(&files, &shared.code);
            let unpacked = unpack_all(files, languages, &options.ignore, scratch.path())?;
            let mut work = Work::new(unpacked, main);
            work.shared_headers = shared_headers;
            works.push(StudentWork {
                identity,
                late_files,
                has_punctual_files,
                only_in_zips,
                work,
            });
        }
        works.sort_by(|a, b| {
            let (a, b) = (&a.identity, &b.identity);
            compare_str(&a.name, &b.name).then(compare_str(&a.id, &b.id))
        });

        if options.student.is_none()
            && works.iter().all(|student| student.work.entries().is_empty())
        {
            let refused = works.iter().flat_map(|student| &student.work.refused);
            let ignored = works.iter().flat_map(|student| &student.work.ignored);
            let example = refused.chain(ignored).chain(&ungraded).next();
            let example = example.map(|file| format!(". {file}")).unwrap_or_default();
            bail!("{} has no source files to grade{example}", display_path(path));
        }
        Ok(Self { works, ungraded, _unpacked: scratch })
    }

    /// Who is in it.
    pub fn students(&self) -> impl Iterator<Item = &Identity> {
        self.works.iter().map(|work| &work.identity)
    }
}

/// A whole name or id comes first, so that a regrade of `ann` does not touch `anna`.
fn keep_named(students: &mut Vec<Student>, text: &str) {
    let wanted = text.to_lowercase();
    let names = |Student { identity, .. }: &Student| {
        [identity.name.to_lowercase(), identity.id.to_lowercase()]
    };
    if students.iter().any(|student| names(student).contains(&wanted)) {
        students.retain(|student| names(student).contains(&wanted));
    } else {
        students.retain(|student| names(student).iter().any(|name| name.contains(&wanted)));
    }
}

/// A shared header is for the students beside it or below it.
fn headers_above(files: &[StudentFile], headers: &[(StudentFile, PathBuf)]) -> Vec<Source> {
    let mut above = Vec::new();
    for (header, path) in headers {
        let folder = header.entry.name.with_file_name("");
        if files.iter().any(|file| file.entry.name.starts_with(&folder)) {
            above.push(Source::new(&header.own_name, path.clone()));
        }
    }
    above
}

impl StudentOptions {
    fn layouts(&self) -> &[Layout] {
        match &self.student_pattern {
            Some(layout) => slice::from_ref(layout),
            None if self.plain_names => &[],
            None => &*BUILT_IN,
        }
    }

    fn find_owners(&self, path: &Path, languages: &Languages, skipped: &[&Path]) -> Result<Owners> {
        // At depth 0, PATH is listed as the only entry of a download.
        let depth = self.student_depth.map(|depth| depth.max(1));
        let finder = Finder { layouts: self.layouts(), languages, ignored: &self.ignore, depth };
        let mut owners = finder.find(self.list(path, skipped)?);
        if self.student_pattern.is_some() {
            let mut rules = owners.students.iter().map(|student| student.identity.rule);
            ensure!(
                rules.any(|rule| rule == Rule::Named(System::Other)),
                "no name fits --student-pattern"
            );
        }
        if let Some(text) = &self.student {
            keep_named(&mut owners.students, text);
            ensure!(!owners.students.is_empty(), "no name or id contains `{}`", display_path(text));
        }
        Ok(owners)
    }

    fn list(&self, path: &Path, skipped: &[&Path]) -> Result<Vec<Entry>> {
        let real = path.canonicalize()?;
        let name = file_name_of(if path.file_name().is_some() { path } else { &real });
        // One student's part of a download is graded as that student. A loose pattern of the user's
        // could fit the download's own name, and no folder has Canvas's.
        let is_students_part = self.student_pattern.is_none()
            && read_any(self.layouts(), &name)
                .is_some_and(|name| name.file_id.is_none() || real.is_file());
        let is_one_student = is_students_part || self.student_depth == Some(0);

        if real.is_dir() && is_one_student {
            let mut entries = list_folder(&real, name.as_ref(), skipped);
            entries.push(Entry { name: name.into(), content: Content::Folder });
            Ok(entries)
        } else if real.is_dir() {
            Ok(list_folder(&real, Path::new(""), skipped))
        } else if extension_of(path) == "zip" && !is_one_student {
            list_zip(open(&real)?, Path::new(""))
        } else {
            let mut entries = vec![Entry { name: name.into(), content: Content::File(real) }];
            for header in own_headers_beside(path, self.layouts()) {
                entries.push(Entry { name: header.name, content: Content::File(header.path) });
            }
            Ok(entries)
        }
    }
}
