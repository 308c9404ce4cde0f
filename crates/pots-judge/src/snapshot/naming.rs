//! A snapshot's name, from its suite's path and back.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Characters of a folder's name that mean something else in a snapshot's.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("+", "%2B"), ("@", "%40"), ("\\", "%5C")];

/// The suite's path from the folder that it shares with the snapshots, joined with `+`; then, unless
/// that folder is the next one up, `@` and how far up it is. No two suites have the same name, and
/// it does not depend on where the judge runs, or on which other suites do.
pub fn name_of(suite: &Path, snapshots: &Path) -> String {
    let shared = suite.iter().zip(snapshots).take_while(|(a, b)| a == b).count();
    let path = suite.iter().skip(shared).map(encode).collect::<Vec<_>>().join("+");
    match snapshots.iter().count() - shared {
        1 if !path.is_empty() => path,
        height => format!("{path}@{height}"),
    }
}

/// The inverse of [`name_of`].
pub fn suite_of(name: &str, snapshots: &Path) -> Option<PathBuf> {
    let (path, height) = name.split_once('@').unwrap_or((name, "1"));
    let mut path = path.replace('+', "/");
    for (plain, code) in ESCAPES.iter().rev() {
        path = path.replace(code, plain);
    }
    Some(snapshots.ancestors().nth(height.parse().ok()?)?.join(path))
}

fn encode(part: &OsStr) -> String {
    let mut part = part.to_string_lossy().into_owned();
    for (plain, code) in ESCAPES {
        part = part.replace(plain, code);
    }
    part
}
