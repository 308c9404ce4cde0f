//! Compares snapshots with those on disk, and writes them.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use pots_files::display_path;
use pots_files::output::OutputFile;
use tempfile::NamedTempFile;

use super::diff::diff;
use super::naming::{name_of, suite_of};
use super::render::{HEADING, Record, render, render_as_version1};
use super::version1;
use crate::files::{rewound, shorten};
use crate::judge::Transcript;
use crate::suite::normalise::write_text;
use crate::suite::{Fixture, Suite, fixtures_in};

/// The metadata that opens a file in insta's format. Insta does not compare it.
const INSTA_HEADER: &str = "---\nsource: pots-judge\n---\n";

/// What is done about a snapshot that differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The new text goes in a `.snap.new` file, for `cargo insta review`.
    Propose,
    /// The snapshot is rewritten, or removed if its suite is gone.
    Accept,
}

/// A snapshot that differs from this run.
pub struct Change {
    /// The `.snap` file.
    pub file: PathBuf,
    pub kind: ChangeKind,
}

/// How a snapshot differs.
pub enum ChangeKind {
    /// There is none yet, and these lines of a diff would make it.
    Missing(Vec<String>),
    /// It cannot be read, for this reason.
    Unreadable(String),
    /// Its cases or answers changed, as these lines of a diff show.
    Changed(Vec<String>),
    /// It matches, but in an older layout. This counts only under [`Mode::Accept`].
    OldLayout,
    /// Its suite is gone.
    Orphaned,
}

/// A folder of snapshots.
pub struct Snapshots {
    /// The folder as the user gave it.
    folder: PathBuf,
    canonical_folder: PathBuf,
    mode: Mode,
    /// Whether any suite that this run compares has a snapshot of version 1.
    has_version1: bool,
}

impl Snapshots {
    /// Makes the folder if it does not exist.
    ///
    /// # Errors
    /// If it cannot be made, or if some other file stands in the place of a suite's snapshot.
    pub fn open(folder: PathBuf, mode: Mode, suites: &[Suite]) -> Result<Self> {
        let canonical_folder = fs::create_dir_all(&folder)
            .and_then(|()| folder.canonicalize())
            .with_context(|| format!("cannot use {}", display_path(&folder)))?;
        let mut snapshots = Self { folder, canonical_folder, mode, has_version1: false };
        for suite in suites.iter().filter(|suite| suite.is_whole) {
            let file = snapshots.file_of(suite);
            let Ok(contents) = fs::read(&file) else { continue };
            // Our own files are not claimed, since a run that matches needs no right to write.
            if !contents.is_empty() && !is_ours(&contents) {
                OutputFile::claim(&file, is_ours)?;
            }
            snapshots.has_version1 |= text_of(&contents)?.lines().any(version1::is_layout_of);
        }
        Ok(snapshots)
    }

    /// What a snapshot keeps of an accepted run.
    ///
    /// # Errors
    /// If the transcript cannot be read.
    pub fn record(&self, transcript: Transcript) -> Result<Record> {
        let mut record = Record::of(&transcript)?;
        if self.has_version1 {
            record.version1_output = Some(version1::excerpt(rewound(transcript.output)?)?);
        }
        Ok(record)
    }

    /// Compares every suite that was judged whole and is all `AC`; the others are left alone.
    /// `records` has an item for each fixture that was judged, which is `None` if it failed.
    ///
    /// # Errors
    /// If a snapshot cannot be written.
    pub fn review(&self, suites: &[Suite], records: &[Option<Record>]) -> Result<Vec<Change>> {
        let (mut records, mut changes) = (records.iter(), Vec::new());
        for suite in suites {
            let judged = suite.fixtures.iter().zip(&mut records);
            let accepted: Vec<_> =
                judged.filter_map(|(fixture, record)| Some((fixture, record.as_ref()?))).collect();
            if suite.is_whole && accepted.len() == suite.fixtures.len() {
                changes.extend(self.review_suite(suite, &accepted)?);
            }
        }
        Ok(changes)
    }

    fn review_suite(&self, suite: &Suite, runs: &[(&Fixture, &Record)]) -> Result<Option<Change>> {
        let (file, text) = (self.file_of(suite), render(runs));
        let kind = match read(&file) {
            Err(_) if !file.exists() => Some(ChangeKind::Missing(diff("", &text))),
            Err(error) => Some(ChangeKind::Unreadable(error.to_string())),
            Ok(stored) => match render_as_version1(runs, &stored)? {
                Some(old) if old != stored => Some(ChangeKind::Changed(diff(&stored, &old))),
                Some(_) if self.mode == Mode::Accept => Some(ChangeKind::OldLayout),
                None if text != stored => Some(ChangeKind::Changed(diff(&stored, &text))),
                Some(_) | None => None,
            },
        };
        let proposal = file.with_extension("snap.new");
        match (self.mode, &kind) {
            (_, None) => remove(&proposal)?,
            (Mode::Propose, Some(_)) => write(&proposal, &text)?,
            (Mode::Accept, Some(_)) => write(&file, &text).and_then(|()| remove(&proposal))?,
        }
        Ok(kind.map(|kind| Change { file, kind }))
    }

    /// Removes what earlier runs left for `cargo insta` to accept.
    ///
    /// # Errors
    /// If a file cannot be removed.
    pub fn remove_proposals(&self, suites: &[Suite]) -> Result<()> {
        suites.iter().try_for_each(|suite| remove(&self.file_of(suite).with_extension("snap.new")))
    }

    /// Finds our snapshots whose suites lay under one of the `searched` paths and are gone. Nothing
    /// is known of other suites: their snapshots may only have been moved.
    ///
    /// # Errors
    /// If the folder cannot be read, or a snapshot cannot be removed.
    pub fn review_orphans(&self, searched: &[PathBuf], found: &[Suite]) -> Result<Vec<Change>> {
        let in_use: HashSet<_> = found.iter().map(|suite| self.file_of(suite)).collect();
        let searched: Vec<_> = searched.iter().flat_map(|path| path.canonicalize()).collect();
        let mut orphans = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let name = entry?.file_name();
            let file = self.folder.join(&name);
            let name = name.to_str().and_then(|name| name.strip_suffix(".snap"));
            let suite = name.and_then(|name| suite_of(name, &self.canonical_folder));
            let is_orphan =
                !in_use.contains(&file) && suite.is_some_and(|suite| is_gone(&suite, &searched));
            if is_orphan && fs::read(&file).is_ok_and(|bytes| is_ours(&bytes)) {
                if self.mode == Mode::Accept {
                    remove(&file.with_extension("snap.new")).and_then(|()| remove(&file))?;
                }
                orphans.push(Change { file, kind: ChangeKind::Orphaned });
            }
        }
        orphans.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(orphans)
    }

    fn file_of(&self, suite: &Suite) -> PathBuf {
        self.folder.join(name_of(&suite.folder, &self.canonical_folder) + ".snap")
    }
}

/// A folder that cannot be read may still hold its suite.
fn is_gone(suite: &Path, searched: &[PathBuf]) -> bool {
    searched.iter().any(|path| suite.starts_with(path))
        && (!suite.is_dir() || fixtures_in(suite).is_ok_and(|fixtures| fixtures.is_empty()))
}

fn is_ours(contents: &[u8]) -> bool {
    text_of(contents).is_ok_and(|text| text.lines().any(|line| line.starts_with(HEADING)))
}

/// Insta reads the snapshot, so that one saved by `cargo insta accept` is the same text. It takes
/// only a file, and no BOM or UTF-16, so it gets a clean copy.
fn read(file: &Path) -> Result<String> {
    let text = text_of(&fs::read(file)?)?;
    ensure!(
        !text.lines().any(|line| line.starts_with("<<<<<<< ")),
        "it has git's conflict markers, from a merge that was not finished"
    );
    let text = text.trim_start();
    let has_header = text.lines().next().is_some_and(|line| line.trim_end() == "---");
    ensure!(has_header, "it is not in insta's format: it has no `---` header");
    let copy = NamedTempFile::new()?;
    fs::write(&copy, text)?;
    let snapshot = insta::Snapshot::from_file(copy.path()).map_err(|error| {
        anyhow!("it is not in insta's format: {}", shorten(error.to_string().as_bytes(), 1))
    })?;
    Ok(format!("{}\n", snapshot.as_text().context("it is not a snapshot of text")?))
}

fn text_of(contents: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    write_text(contents, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn write(file: &Path, text: &str) -> Result<()> {
    OutputFile::claim(file, is_ours)?.write([INSTA_HEADER, text].concat().as_bytes())
}

/// Removes a snapshot of ours. It may not exist, and another run may be removing it at the same time.
fn remove(file: &Path) -> Result<()> {
    if !fs::read(file).is_ok_and(|contents| contents.is_empty() || is_ours(&contents)) {
        return Ok(());
    }
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", display_path(file))),
    }
}
