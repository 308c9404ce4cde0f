//! What the `pots` and `pots-judge` programs share. It is internal to them, and may change in any
//! release.

#![forbid(unsafe_code)]

pub mod output;

use std::path::Path;

/// A path as messages show it, with control characters and invalid bytes escaped.
pub fn display_path(path: impl AsRef<Path>) -> String {
    pots_core::text::escape(path.as_ref().as_os_str().as_encoded_bytes())
}

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}
