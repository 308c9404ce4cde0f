//! Paths, files and other people's text, as every stage needs them.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use pots_core::text::{escape, lines};

/// A path as reports show it, with nothing left that a terminal would act on.
pub fn display_path(path: impl AsRef<std::path::Path>) -> String {
    pots_core::text::escape(path.as_ref().as_os_str().as_encoded_bytes())
}

/// Refuses a pipe or a device, which could block the judge for ever.
pub(crate) fn open(path: &Path) -> Result<File> {
    let open = || {
        ensure!(fs::metadata(path)?.is_file(), "not a regular file");
        Ok(File::open(path)?)
    };
    open().with_context(|| format!("cannot read {}", display_path(path)))
}

pub(crate) fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}

/// The folder that holds a file.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// An error of a walk, with its path escaped.
pub(crate) fn walk_error(error: &walkdir::Error) -> anyhow::Error {
    let path = display_path(error.path().unwrap_or(Path::new("")));
    match error.io_error() {
        Some(cause) => anyhow!("{path}: {cause}"),
        None => anyhow!("{path}: a symbolic link loops back to a folder above it"),
    }
}

/// A message of several lines, each escaped. Its tabs are only layout, so they become spaces.
pub(crate) fn escape_lines(bytes: &[u8]) -> Vec<String> {
    lines(bytes)
        .flatten()
        .map(|line| escape(&line.split(|&byte| byte == b'\t').collect::<Vec<_>>().join(&b' ')))
        .collect()
}

/// Some lines, indented, with a label beside the first.
pub(crate) fn labelled(label: &str, text: impl Display) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let line =
        |(label, line)| format!("  {label:<8}{line}").trim_end_matches(' ').to_owned() + "\n";
    labels.zip(text.to_string().lines()).map(line).collect()
}
