//! The files that a teacher has asked to leave out, such as unit tests.

use std::path::Path;

use anyhow::{Result, ensure};
use glob::Pattern;

use crate::files::file_name_of;

/// A shell's pattern for a file's own name. Letter case does not count.
#[derive(Clone)]
pub(crate) struct NamePattern(Pattern);

impl NamePattern {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(!text.contains('/'), "it is matched against a file's own name, which has no `/`");
        Ok(Self(Pattern::new(&text.to_lowercase())?))
    }
}

pub(crate) fn is_ignored(path: &Path, patterns: &[NamePattern]) -> bool {
    let name = file_name_of(path).to_lowercase();
    patterns.iter().any(|pattern| pattern.0.matches(&name))
}
