//! The one rule for writing files: never destroy anything of the user's.
//!
//! An existing file is replaced only if it is empty or holds an earlier output of the same kind,
//! and then in one step. Devices, pipes and the standard streams are appended to.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{display_path, folder_of};

/// A larger file is taken to be the user's without being read.
const MAX_REPLACED_BYTES: u64 = 128 << 20;

/// A path that has been found safe to write to.
#[derive(Debug)]
pub struct OutputFile {
    /// The path as the user gave it.
    path: PathBuf,
    destination: Destination,
    /// Whether nothing was there when it was claimed.
    is_new: bool,
}

#[derive(Debug, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix gives its streams a path"))]
enum Destination {
    /// A regular file, which may not exist yet. The path is absolute and has no symbolic links.
    Replace(PathBuf),
    Append,
    /// The program's own streams are not opened again, since two handles on one file would write
    /// over each other.
    Stdout,
    Stderr,
}

impl OutputFile {
    /// Finds out, before the work and without changing anything, whether output can go to `path`.
    /// `is_ours` says whether the contents of an existing file are an earlier output of this kind.
    ///
    /// # Errors
    /// If the path cannot be written, or holds anything else.
    pub fn claim(path: &Path, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<Self> {
        Self::claim_or_say(path, is_ours, "is not an earlier output of this kind")
    }

    /// Like [`OutputFile::claim`], for a `kind` of output that people edit, such as `a gradebook`.
    ///
    /// # Errors
    /// If the path cannot be written, or holds anything.
    pub fn claim_new(path: &Path, kind: &str) -> Result<Self> {
        Self::claim_or_say(path, |_| false, &format!("{kind} is never replaced"))
    }

    fn claim_or_say(
        path: &Path,
        is_ours: impl FnOnce(&[u8]) -> bool,
        why_not: &str,
    ) -> Result<Self> {
        ensure!(
            path != Path::new("-"),
            "`-` is not a file name; for standard output, give /dev/stdout"
        );
        let destination =
            find_destination(path, is_ours, why_not).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), destination, is_new: !path.exists() })
    }

    /// Whether writing one of the two would replace the other.
    pub fn is_same_file(&self, other: &Self) -> bool {
        matches!(self.destination, Destination::Replace(_)) && self.destination == other.destination
    }

    /// Writes the output. Flush any buffer of your own around standard output first.
    ///
    /// # Errors
    /// If writing fails. A file that was to be replaced is then as it was.
    pub fn write(self, contents: &[u8]) -> Result<()> {
        match &self.destination {
            Destination::Replace(file) => replace(file, contents, self.is_new),
            Destination::Append => return append(&self.path, contents),
            Destination::Stdout => {
                io::stdout().write_all(contents).and_then(|()| io::stdout().flush())
            }
            Destination::Stderr => io::stderr().write_all(contents),
        }
        .with_context(|| cannot_write(&self.path))
    }
}

/// Writes a file that must not exist yet.
///
/// # Errors
/// If it exists, or if writing fails, in which case no file is left behind. The cause is an
/// [`io::Error`].
pub fn create_new(path: &Path, contents: &[u8]) -> Result<()> {
    let written = File::create_new(path).with_context(|| cannot_write(path))?.write_all(contents);
    if written.is_err() {
        // The failure to write is the one to report.
        let _ = fs::remove_file(path);
    }
    written.with_context(|| cannot_write(path))
}

/// Adds to the end of a log, a device or a pipe. A file is created if there is none.
///
/// # Errors
/// If writing fails.
pub fn append(path: &Path, contents: &[u8]) -> Result<()> {
    let opened = File::options().append(true).create(true).open(path);
    opened.and_then(|mut file| file.write_all(contents)).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}

fn find_destination(
    path: &Path,
    is_ours: impl FnOnce(&[u8]) -> bool,
    why_not: &str,
) -> Result<Destination> {
    match fs::metadata(path) {
        Ok(found) => {
            if let Some(stream) = standard_stream(&found) {
                return Ok(stream);
            }
            // A pipe is not opened yet, because closing it again would end its reader.
            if !found.is_file() && !found.is_dir() {
                return Ok(Destination::Append);
            }
            // This refuses folders, and read-only files, which a rename would replace.
            File::options().append(true).open(path)?;
            ensure!(
                found.len() == 0 || found.len() <= MAX_REPLACED_BYTES && is_ours(&fs::read(path)?),
                "it already exists and {why_not}; choose another name, or remove it"
            );
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    let file = resolve(path)?;
    tempfile::tempfile_in(folder_of(&file))?;
    Ok(Destination::Replace(file))
}

/// Which of the program's own streams, if any, leads to this file.
#[cfg(unix)]
fn standard_stream(file: &Metadata) -> Option<Destination> {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::MetadataExt;

    let leads_here = |stream: BorrowedFd| {
        let found = stream.try_clone_to_owned().and_then(|stream| File::from(stream).metadata());
        found.is_ok_and(|found| (found.dev(), found.ino()) == (file.dev(), file.ino()))
    };
    if leads_here(io::stdout().as_fd()) {
        Some(Destination::Stdout)
    } else {
        leads_here(io::stderr().as_fd()).then_some(Destination::Stderr)
    }
}

#[cfg(not(unix))]
fn standard_stream(_: &Metadata) -> Option<Destination> {
    None
}

/// Like [`fs::canonicalize`], but the file need not exist. The caller has ruled out a loop of links.
fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(target) = fs::read_link(path) {
        return resolve(&folder_of(path).join(target));
    }
    // `file_name` overlooks a final `/` or `/.`.
    let is_last = |name: &[u8]| path.as_os_str().as_encoded_bytes().ends_with(name);
    let name = path.file_name().filter(|name| is_last(name.as_encoded_bytes()));
    Ok(fs::canonicalize(folder_of(path))?.join(name.context("it is not the name of a file")?))
}

/// Writes a new file beside the old one, then renames it. If the path `is_new`, a different file
/// that has appeared there since has not been looked at, so it is kept.
fn replace(file: &Path, contents: &[u8], is_new: bool) -> io::Result<()> {
    // A plain temporary file would be private to its owner; this one follows the umask.
    let mut new =
        tempfile::Builder::new().make_in(folder_of(file), |path| File::create_new(path))?;
    let old = fs::metadata(file).ok();
    if let Some(old) = &old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    if old.is_some() {
        // Some file systems report a full disk only now.
        new.as_file().sync_data()?;
    }
    if !is_new {
        new.persist(file)?;
    } else if let Err(error) = new.persist_noclobber(file)
        // Two runs may write the same thing at once.
        && fs::read(file).ok().as_deref() != Some(contents)
    {
        return Err(error.into());
    }
    Ok(())
}
