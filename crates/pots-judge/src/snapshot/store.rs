//! Compares snapshots with those on disk, and writes them.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use similar::TextDiff;

use super::naming::{name_of, suite_of};
use super::render::{HEADING, Record, render};
use crate::files::{display_path, escape_lines};
use crate::judge::CaseResult;
use crate::suite::{Suite, fixtures_in};

/// A snapshot that is not as it was.
pub struct Change {
    /// The `.snap` file.
    pub file: PathBuf,
    /// How it differs.
    pub kind: ChangeKind,
    /// Whether the change has been made; if not, the run fails.
    pub is_accepted: bool,
}

/// How a snapshot differs.
pub enum ChangeKind {
    /// There is none yet.
    Missing,
    /// It changed, as this diff shows.
    Changed(String),
    /// Its suite is gone.
    Orphaned,
}

/// A folder of snapshots.
pub struct Snapshots {
    /// As the user gave it.
    folder: PathBuf,
    real_folder: PathBuf,
    accept: bool,
}

impl Snapshots {
    /// Takes over insta's environment variables, so that no setting of the user's can make it
    /// write what it should not. With `accept`, changes are made instead of left pending.
    ///
    /// # Errors
    /// If the folder cannot be made.
    ///
    /// # Safety
    /// No other thread may be running, as for [`env::set_var`].
    #[expect(unsafe_code, reason = "insta can be configured in no other way")]
    pub unsafe fn new(folder: PathBuf, accept: bool) -> Result<Self> {
        let inherited = env::vars_os().map(|(name, _)| name);
        let ours = [
            ("INSTA_UPDATE", "new"),
            // We report changes ourselves, so a panic can only be a failure to write.
            ("INSTA_FORCE_PASS", "1"),
            ("INSTA_OUTPUT", "none"),
            // No such folder: so no call to cargo, no config file, and no local path in the header.
            ("INSTA_WORKSPACE_ROOT", "/nonexistent"),
        ];
        // SAFETY: the caller promises that this is the only thread.
        unsafe {
            for name in inherited.filter(|name| name.as_encoded_bytes().starts_with(b"INSTA_")) {
                env::remove_var(name);
            }
            for (name, value) in ours {
                env::set_var(name, value);
            }
        }
        let real = fs::create_dir_all(&folder).and_then(|()| folder.canonicalize());
        let real_folder = real.with_context(|| format!("cannot use {}", display_path(&folder)))?;
        Ok(Self { folder, real_folder, accept })
    }

    /// Compares every suite that was judged whole and is all `AC`; the others are left alone.
    ///
    /// # Errors
    /// If the folder cannot be read or written.
    pub fn review(
        &self,
        suites: &[Suite],
        mut results: &[CaseResult],
        mut records: &[Option<Record>],
    ) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        let mut in_use = HashSet::new();
        for suite in suites {
            let name = name_of(&suite.folder, &self.real_folder);
            let own =
                results.split_off(..suite.fixtures.len().min(results.len())).unwrap_or_default();
            let own_records = records.split_off(..own.len()).unwrap_or_default();
            let passed = own.iter().filter(|result| result.outcome.is_accepted()).count();
            if suite.is_whole && passed == suite.fixtures.len() {
                changes.extend(self.compare(&name, &render(suite, own, own_records))?);
            }
            in_use.insert(name);
        }
        if suites.iter().all(|suite| suite.is_whole) {
            changes.extend(self.orphans(&in_use)?);
        }
        Ok(changes)
    }

    fn compare(&self, name: &str, new: &str) -> Result<Option<Change>> {
        let file = self.folder.join(format!("{name}.snap"));
        let pending = file.with_extension("snap.new");
        let kind = match read(&file) {
            None => Some(ChangeKind::Missing),
            Some(old) if old == new => None,
            Some(old) => {
                let diff = TextDiff::from_lines(&*old, new);
                let diff = diff.unified_diff().context_radius(4).to_string();
                Some(ChangeKind::Changed(escape_lines(diff.as_bytes()).join("\n")))
            }
        };
        let update = || {
            if kind.is_some() {
                // insta reports a failure to write only by panicking, so try it first.
                fs::write(&pending, new)?;
            }
            record(&self.real_folder, name, new)?;
            if self.accept && kind.is_some() { accept(&pending, &file) } else { Ok(()) }
        };
        if let Err(error) = update() {
            let _ = fs::remove_file(&pending);
            return Err(error.context(format!("cannot write {}", display_path(&file))));
        }
        Ok(kind.map(|kind| Change { file, kind, is_accepted: self.accept }))
    }

    /// A snapshot whose suite merely sat out this run is no orphan.
    fn orphans(&self, in_use: &HashSet<String>) -> Result<Vec<Change>> {
        let mut orphans = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let file = self.folder.join(entry?.file_name());
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let Some(name) = name.strip_suffix(".snap") else { continue };
            let has_fixtures =
                |suite: PathBuf| fixtures_in(&suite).is_ok_and(|all| !all.is_empty());
            if in_use.contains(name) || suite_of(name, &self.real_folder).is_some_and(has_fixtures)
            {
                continue;
            }
            // Somebody else's snapshot is not ours to delete.
            let is_accepted =
                self.accept && read(&file).is_some_and(|old| old.starts_with(HEADING));
            if is_accepted {
                let _ = fs::remove_file(file.with_extension("snap.new"));
                fs::remove_file(&file)
                    .with_context(|| format!("cannot remove {}", display_path(&file)))?;
            }
            orphans.push(Change { file, kind: ChangeKind::Orphaned, is_accepted });
        }
        orphans.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(orphans)
    }
}

fn read(file: &Path) -> Option<String> {
    Some(format!("{}\n", insta::Snapshot::from_file(file).ok()?.as_text()?))
}

/// As `cargo insta accept` does, but by renaming, so that a full disk cannot cost the old one.
fn accept(pending: &Path, file: &Path) -> Result<()> {
    let text = fs::read_to_string(pending)?;
    let kept = text.split_inclusive('\n').filter(|line| !line.starts_with("assertion_line: "));
    fs::write(pending, kept.collect::<String>())?;
    Ok(fs::rename(pending, file)?)
}

/// Has insta leave a `.snap.new`, or clear a stale one.
fn record(folder: &Path, name: &str, text: &str) -> Result<()> {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let recorded = panic::catch_unwind(AssertUnwindSafe(|| {
        settings.bind(|| insta::assert_snapshot!(name, text));
    }));
    panic::set_hook(hook);
    recorded
        .map_err(|cause| anyhow!("{}", cause.downcast_ref::<String>().map_or("", String::as_str)))
}
