//! What a source file offers to other files, and what it asks of them.

use std::collections::HashSet;
use std::path::PathBuf;

/// More imports than any real file has. It bounds the time spent on finding them.
pub const MAX_IMPORTS: usize = 1024;

/// It comes from a quick scan and not from a parser, so it only guides what is tried first.
#[derive(Default)]
pub struct Outline {
    pub has_entry_point: bool,
    /// The files that it may be asking for, as relative paths.
    pub imports: Vec<PathBuf>,
    /// The functions, variables and classes that another file could use without an import.
    pub defines: HashSet<String>,
    /// Every name in its code, in the languages that have `defines`.
    pub mentions: HashSet<String>,
    /// Whether its first line of code includes the whole C++ standard library.
    pub opens_with_whole_library: bool,
}
