//! Gets one student's code onto the disk, out of any zips, within limits.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::archives::{Unpacking, list_zip, unpack};
use super::entry::{Content, Entry, Ungraded, unpacked_name};
use super::ignore::{NamePattern, is_ignored};
use super::student_file::StudentFile;
use crate::files::open;
use crate::toolchain::{Languages, MAX_SOURCE_BYTES};
use pots_exec::MIB;

/// What one student's zips may hold in all, not counting folders of litter.
const MAX_UNPACKED_BYTES: u64 = 256 * MIB;
const MAX_UNPACKED_FILES: usize = 10_000;
/// How deep a student's zips may lie within each other.
const MAX_ZIP_DEPTH: usize = 3;

/// What one student's files turned out to be.
#[derive(Default)]
pub(crate) struct Unpacked {
    /// Each file of code, with where it now is.
    pub code: Vec<(StudentFile, PathBuf)>,
    /// Files that should have been graded, and could not be.
    pub refused: Vec<Ungraded>,
    /// Files that are not code.
    pub ignored: Vec<Ungraded>,
}

struct Unpacker<'a> {
    languages: &'a Languages,
    ignored: &'a [NamePattern],
    scratch: &'a Path,
    result: Unpacked,
    unpacked_bytes: u64,
    unpacked_files: usize,
}

/// Files in zips are left out if they are `ignored`. An error is the judge's own trouble, such as a
/// full disk.
pub(crate) fn unpack_all(
    files: Vec<StudentFile>,
    languages: &Languages,
    ignored: &[NamePattern],
    scratch: &Path,
) -> Result<Unpacked> {
    let mut unpacker = Unpacker {
        languages,
        ignored,
        scratch,
        result: Unpacked::default(),
        unpacked_bytes: 0,
        unpacked_files: 0,
    };
    let mut own_paths = HashSet::new();
    for file in &files {
        if let Content::File(path) = &file.entry.content {
            own_paths.insert(path.clone());
        }
    }
    for mut file in files {
        if let Content::Link(link) = &file.entry.content
            && let Ok(target) = link.canonicalize()
            && own_paths.contains(&target)
        {
            file.entry.content = Content::File(target);
        }
        // A file in the download's own zip counts towards the limits too, but only if it is used.
        let is_used = file.entry.is_zip() || languages.is_code(&file.entry.name);
        if is_used && let Err(reason) = unpacker.admit(slice::from_ref(&file.entry)) {
            unpacker.refuse(&file, reason);
        } else {
            unpacker.add(file, 0)?;
        }
    }
    Ok(unpacker.result)
}

impl Unpacker<'_> {
    /// Adds a file that lies inside `depth` of the student's own zips.
    fn add(&mut self, file: StudentFile, depth: usize) -> Result<()> {
        let (entry, is_zip) = (&file.entry, file.entry.is_zip());
        let path = match &entry.content {
            Content::Folder => return Ok(()),
            Content::Refused(reason) => Err(reason.clone()),
            Content::Link(_) => {
                Err("a link that leads out of the student's files is not followed".to_owned())
            }
            _ if !is_zip && unpacked_name(&entry.name).is_some() => {
                Err("only zips are opened, so unpack it yourself".to_owned())
            }
            _ if !is_zip && !self.languages.is_code(&entry.name) => {
                if !entry.is_litter() {
                    self.result.ignored.push(Ungraded::not_code(&entry.name));
                }
                return Ok(());
            }
            _ if is_zip && depth == MAX_ZIP_DEPTH => {
                Err(format!("zips are nested more than {MAX_ZIP_DEPTH} deep"))
            }
            Content::File(path) => Ok(path.clone()),
            Content::Member(member) => {
                // Enough of a source is unpacked to show that it is too large.
                let most_bytes = if is_zip { u64::MAX } else { MAX_SOURCE_BYTES };
                let (copy, path) = NamedTempFile::new_in(self.scratch)?.keep()?;
                match unpack(member, most_bytes, &copy)? {
                    Unpacking::Done => Ok(path),
                    Unpacking::Refused(reason) => Err(reason),
                }
            }
        };
        match path {
            Ok(path) if is_zip => self.add_zip(&file, &path, depth + 1)?,
            Ok(path) => self.result.code.push((file, path)),
            Err(reason) => self.refuse(&file, reason),
        }
        Ok(())
    }

    fn add_zip(&mut self, zip: &StudentFile, path: &Path, depth: usize) -> Result<()> {
        let mut listed = open(path)
            .and_then(|file| list_zip(file, Path::new("")))
            .map_err(|error| format!("{error:#}"));
        if let Ok(entries) = &mut listed {
            entries.retain(|entry| !is_ignored(&entry.name, self.ignored));
        }
        match listed.and_then(|entries| self.admit(&entries).map(|()| entries)) {
            Err(reason) => self.refuse(zip, reason),
            Ok(entries) => {
                for Entry { name, content } in entries {
                    let entry = Entry { name: zip.entry.name.join(&name), content };
                    let own_name = zip.own_name.join(name);
                    self.add(StudentFile { entry, own_name, earlier_name: None, ..*zip }, depth)?;
                }
            }
        }
        if path.starts_with(self.scratch) {
            fs::remove_file(path)?;
        }
        Ok(())
    }

    /// Counts files from a zip towards the limits, by their stated sizes, if all of them fit.
    fn admit(&mut self, entries: &[Entry]) -> Result<(), String> {
        let (mut bytes, mut files) = (self.unpacked_bytes, self.unpacked_files);
        for entry in entries {
            match &entry.content {
                Content::Member(member) => {
                    (bytes, files) = (bytes.saturating_add(member.size), files + 1)
                }
                Content::Refused(_) => files += 1,
                Content::Folder | Content::File(_) | Content::Link(_) => {}
            }
        }
        if bytes > MAX_UNPACKED_BYTES {
            return Err(format!(
                "it unpacks to more than the limit of {} MiB a student",
                MAX_UNPACKED_BYTES / MIB
            ));
        } else if files > MAX_UNPACKED_FILES {
            return Err(format!(
                "it unpacks to more than the limit of {MAX_UNPACKED_FILES} files a student"
            ));
        }
        (self.unpacked_bytes, self.unpacked_files) = (bytes, files);
        Ok(())
    }

    fn refuse(&mut self, file: &StudentFile, reason: String) {
        self.result.refused.push(Ungraded::new(&file.entry.name, reason));
    }
}
