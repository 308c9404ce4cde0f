//! Paths, files and other people's text, as every stage needs them.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use pots_core::text::{decode, escape, lines};
use pots_exec::{SHORTAGE_SIGNS, Trouble};
use pots_files::display_path;
use rustix::fs::{Access, access};
use serde::de::DeserializeOwned;

/// Refuses a pipe or a device, which could block the judge for ever.
pub(crate) fn open(path: &Path) -> Result<File> {
    let opened = match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("not a regular file")),
        _ => File::open(path),
    };
    opened.with_context(|| format!("cannot read {}", display_path(path)))
}

pub(crate) fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A message of several lines, each escaped. Its tabs are only layout, so they become spaces.
pub(crate) fn escape_lines(bytes: &[u8]) -> Vec<String> {
    let spaced: Vec<_> =
        bytes.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
    lines(&spaced[..]).flatten().map(|line| escape(&line)).collect()
}

/// The first lines of someone else's text, escaped, and each cut short if it is very long.
pub(crate) fn shorten(text: &[u8], most_lines: usize) -> String {
    const MAX_CHARACTERS: usize = 300;
    let mut lines = escape_lines(text);
    lines.truncate(most_lines);
    for line in &mut lines {
        if let Some((cut, _)) = line.char_indices().nth(MAX_CHARACTERS) {
            line.replace_range(cut.., "...");
        }
    }
    lines.join("\n")
}

/// The last part of a path, as text. It is empty if there is none.
pub(crate) fn file_name_of(path: &Path) -> String {
    path.file_name().map(|name| name.to_string_lossy().into_owned()).unwrap_or_default()
}

/// In lower case, and empty if there is none.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// As much of a tool's output as is worth reading.
pub(crate) fn read_start(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(64 * 1024).read_to_end(&mut start)?;
    Ok(start)
}

/// The decoded text of a file, or `None` if it reaches `max_bytes`.
pub(crate) fn read_text(file: File, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    let size = io::copy(&mut decode(file).take(max_bytes), &mut text)?;
    Ok((size < max_bytes).then_some(text))
}

pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    const MAX_BYTES: u64 = 1 << 20;
    let bytes = read_text(File::open(path)?, MAX_BYTES)?
        .context("the file is too large: the limit is 1 MiB")?;
    // Pasting from a web page brings no-break spaces, which TOML refuses and nobody can see.
    parse_toml(&String::from_utf8_lossy(&bytes).replace(['\u{a0}', '\u{3000}'], " "))
}

pub(crate) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text)
        .map_err(|error| anyhow!(escape_lines(error.to_string().as_bytes()).join("\n")))
}

/// The program that a shell would start for this name.
pub(crate) fn find_program(name: &Path) -> Option<PathBuf> {
    let search_path = if name.iter().count() > 1 { ".".into() } else { env::var_os("PATH")? };
    let mut candidates = env::split_paths(&search_path).map(|folder| folder.join(name));
    path::absolute(candidates.find(|path| path.is_file() && access(path, Access::EXEC_OK).is_ok())?)
        .ok()
}

/// Fails if a program's message says that the machine ran out of disk or of processes. The signs
/// that are `in_own_code` prove nothing, since messages quote the code. A student who forges one
/// gains only a look from the teacher.
pub(crate) fn check_for_shortage(message: &str, in_own_code: &[&str]) -> Result<(), Trouble> {
    for line in message.lines() {
        if SHORTAGE_SIGNS.iter().any(|sign| line.contains(sign) && !in_own_code.contains(sign)) {
            let line = escape(line.as_bytes());
            return Err(Trouble::shortage(format!(
                "the machine ran short of disk or processes: {line}"
            )));
        }
    }
    Ok(())
}

/// The line of a tool's message that says most, escaped: its first error, or else its first line.
pub(crate) fn main_line(message: &str) -> String {
    let is_error =
        |line: &&str| ["error", "Error", "undefined"].iter().any(|word| line.contains(word));
    shorten(message.lines().find(is_error).unwrap_or(message).trim().as_bytes(), 1)
}
