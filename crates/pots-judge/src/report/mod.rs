//! A module for each kind of report. They read results and nothing else.

mod colours;
pub mod csv;
mod explain;
pub mod json;
pub mod junit;
pub mod snapshots;
pub mod terminal;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::{display_path, folder_of};
use crate::suite::is_fixture_file;
use crate::toolchain::languages_of;

/// Finds out before the work, and without touching it, whether a report can go to `path`.
///
/// # Errors
/// If it cannot, or would replace a fixture or a source file.
pub fn probe(path: &Path) -> Result<()> {
    ensure!(path != "-", "a report needs a file name; for standard output, give /dev/stdout");
    let is_precious =
        path.exists() && (is_fixture_file(path) || languages_of(path).next().is_some());
    ensure!(
        !is_precious,
        "{} is a fixture or a source file, so no report will replace it",
        display_path(path)
    );
    let names_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
    let probed = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound && !names_folder => {
            tempfile::tempfile_in(folder_of(path))
        }
        // Opening a pipe only to close it again would end its reader.
        Ok(found) if !found.is_file() && !found.is_dir() => return Ok(()),
        _ => File::options().append(true).open(path),
    };
    probed.map(drop).with_context(|| format!("cannot write {}", display_path(path)))
}

/// Writes a report, if one was asked for.
///
/// # Errors
/// If it cannot be made or written.
pub fn save(path: Option<&Path>, render: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    fs::write(path, render()?).with_context(|| format!("cannot write {}", display_path(path)))
}
