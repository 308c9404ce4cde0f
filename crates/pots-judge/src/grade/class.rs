//! A class: every student in a download, with their programs.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_str;
use anyhow::{Context, Result, bail};
use pots_files::display_path;
use tempfile::TempDir;

use super::archives::list_zip;
use super::entry::{Content, Entry, Ungraded};
use super::listing::list_folder;
use super::names::{DownloadName, own_headers_beside};
use super::roster::{Identity, Roster, Student, StudentFile};
use super::students::{StudentOptions, find_students};
use super::unpacking::unpack_all;
use super::work::Work;
use crate::files::{extension_of, open};
use crate::toolchain::{Languages, Source};
use pots_exec::Executor;

/// The students of a download, in natural order of their names.
pub struct Class {
    pub(super) works: Vec<StudentWork>,
    /// Files that are nobody's.
    pub(super) ungraded: Vec<Ungraded>,
    /// Holds the code that came out of zips.
    _unpacked: TempDir,
}

pub(super) struct StudentWork {
    pub identity: Identity,
    /// Whether every file of theirs came late.
    pub is_all_late: bool,
    pub work: Work,
}

impl Class {
    /// Reads a folder, a zip or one file, and changes nothing in it. `skipped` paths, such as the
    /// suite, belong to no student. Fails if there is no program to grade.
    pub fn find(
        executor: &Executor,
        languages: &Languages,
        path: &Path,
        options: StudentOptions,
        main: Option<&Path>,
        skipped: &[&Path],
    ) -> Result<Self> {
        let entries = list(path, options, skipped).with_context(|| display_path(path))?;
        let Roster { students, shared_headers, mut ungraded } =
            find_students(entries, options, languages);

        let scratch = executor.temporary_folder()?;
        let as_file = |entry: Entry| {
            let own_name = entry.name.file_name().unwrap_or_default().into();
            StudentFile::plain(entry, own_name)
        };
        let shared = unpack_all(
            shared_headers.into_iter().map(as_file).collect(),
            languages,
            scratch.path(),
        )?;
        ungraded.extend(shared.refused);
        let prepare = |Student { identity, files }| {
            // A header is for the students beside it or below it, and the nearest comes first.
            let is_above = |header: &StudentFile| {
                files
                    .iter()
                    .any(|file| file.entry.name.starts_with(header.entry.name.with_file_name("")))
            };
            let mut headers: Vec<_> =
                shared.code.iter().filter(|(header, _)| is_above(header)).collect();
            headers.sort_by_key(|(header, _)| std::cmp::Reverse(header.entry.name.iter().count()));
            let headers: Vec<_> = headers
                .into_iter()
                .map(|(header, path)| Source::new(&header.own_name, path.clone()))
                .collect();
            let is_all_late = files.iter().all(|file| file.is_late);
            let mut work = Work::new(unpack_all(files, languages, scratch.path())?, main);
            work.shared_headers = headers;
            anyhow::Ok(StudentWork { identity, is_all_late, work })
        };
        let mut works = Vec::new();
        let failure =
            executor.map_in_order(students.into_iter(), prepare, |prepared| match prepared {
                Ok(work) => {
                    works.push(work);
                    ControlFlow::Continue(())
                }
                Err(error) => ControlFlow::Break(error),
            });
        failure.map_or(Ok(()), Err)?;

        if works.iter().all(|work| work.work.entries().is_empty()) {
            let mut reasons = works
                .iter()
                .flat_map(|one| one.work.refused.iter().chain(&one.work.ignored))
                .chain(&ungraded);
            let example = reasons.next().map(|ungraded| format!(". {ungraded}"));
            bail!(
                "{} has no source files to grade{}",
                display_path(path),
                example.unwrap_or_default()
            );
        }
        works.sort_by(|a, b| {
            compare_str(&a.identity.name, &b.identity.name)
                .then(compare_str(&a.identity.id, &b.identity.id))
        });
        Ok(Self { works, ungraded, _unpacked: scratch })
    }

    /// Who is in it.
    pub fn students(&self) -> impl Iterator<Item = &Identity> {
        self.works.iter().map(|work| &work.identity)
    }
}

fn list(path: &Path, options: StudentOptions, skipped: &[&Path]) -> Result<Vec<Entry>> {
    let real = path.canonicalize()?;
    let name = PathBuf::from(path.file_name().unwrap_or_default());
    // One student's part of a download is graded as that student.
    let is_one_student = !options.plain_names
        && DownloadName::parse(&name.to_string_lossy())
            .is_some_and(|name| name.file_id.is_none_or(|_| real.is_file()));
    if real.is_dir() {
        Ok(list_folder(&real, if is_one_student { &name } else { Path::new("") }, skipped))
    } else if extension_of(path) == "zip" && !is_one_student {
        list_zip(open(&real)?, Path::new(""))
    } else {
        let headers = if options.plain_names {
            Source::alone(path).headers_beside()
        } else {
            own_headers_beside(path)
        };
        let headers = headers
            .into_iter()
            .map(|header| Entry { name: header.name, content: Content::File(header.path) });
        Ok(headers.chain([Entry { name, content: Content::File(real) }]).collect())
    }
}
