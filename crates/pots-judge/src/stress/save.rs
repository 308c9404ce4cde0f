//! Keeps a failing input as a fixture.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pots_core::Format;
use pots_files::display_path;
use pots_files::output::create_new;

use crate::suite::builtin::{AnswerExtension, files_named, is_taken, write_fixture};
use crate::suite::{FILE_NAME, Fixture, ResolvedSettings, Settings, fixtures_in};

/// Finds out before the work whether [`save_input`] could use `folder`.
///
/// # Errors
/// If it is not a folder, or holds a suite of another format.
pub fn probe_suite(folder: &Path, format: Format) -> Result<()> {
    if is_taken(folder) {
        ensure!(folder.is_dir(), "{} is not a folder", display_path(folder));
        let existing = settings_in(folder)?.format;
        ensure!(
            existing.is_none_or(|other| other == format),
            "{} is not a {format} suite",
            display_path(folder)
        );
    }
    Ok(())
}

/// Adds an input to the suite in `folder` under an unused name. A new suite gets the `flags` as
/// its settings. Also returns whether the suite's settings are the same as those.
///
/// # Errors
/// On an I/O error.
pub fn save_input(
    folder: &Path,
    format: Format,
    flags: Settings,
    input: &str,
) -> Result<(Fixture, bool)> {
    let settings = flags.resolve()?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", display_path(folder)))?;
    let file = folder.join(FILE_NAME);
    if !is_taken(&file) && fixtures_in(folder)?.is_empty() {
        create_new(&file, flags.to_toml().as_bytes())?;
    }
    let mut number = 1;
    while files_named(folder, &format!("stress-{number}")).any(|path| is_taken(&path)) {
        number += 1;
    }
    let fixture =
        write_fixture(folder, format!("stress-{number}"), format, input, AnswerExtension::Ans)?;
    Ok((
        fixture,
        settings_in(folder)?
            .resolve()
            .is_ok_and(|own| ResolvedSettings { is_hidden: false, ..own } == settings),
    ))
}

fn settings_in(folder: &Path) -> Result<Settings> {
    Settings::default().or_files_of(folder)
}
