//! What the judge must know of a language beyond its commands: what a program starts with,
//! and how to read its compiler's and its runtime's messages.
//!
//! A file's family follows from its extension, so it still applies when a user replaces the
//! commands. Each family's rules are in its own file.

pub(super) mod c;
pub(super) mod java;
pub(super) mod python;
mod rust;
mod tokens;

use std::path::Path;

use crate::files::extension_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// C and C++, with their headers.
    C,
    Java,
    Python,
    Rust,
    /// A language that a user added. Each file is taken for a script.
    Other,
}

impl Family {
    pub fn of(path: &Path) -> Self {
        match &*extension_of(path) {
            "c" => Self::C,
            other if c::CPP_EXTENSIONS.contains(&other) || Self::is_header(path) => Self::C,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => Self::Other,
        }
    }

    pub fn is_header(path: &Path) -> bool {
        c::HEADER_EXTENSIONS.contains(&&*extension_of(path))
    }

    /// Whether a file belongs to a project's build or packaging, and so is never a program.
    pub fn is_project_file(path: &Path) -> bool {
        let lists: [&[&str]; 4] =
            [&c::PROJECT_FILES, &java::PROJECT_FILES, &python::PROJECT_FILES, &rust::PROJECT_FILES];
        lists.concat().iter().any(|name| path.ends_with(name))
    }

    /// Whether any file may be run, so that only running one shows whether it is a program.
    pub fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::Other)
    }

    pub(super) fn has_entry_point(self, text: &str) -> bool {
        match self {
            Self::C => c::has_main(text),
            Self::Java => java::Names::of(text).has_main(),
            Self::Rust => rust::has_main(text),
            Self::Python | Self::Other => true,
        }
    }

    /// A source in an encoding that its compiler takes. C and C++ pass over any bytes in a comment.
    pub(super) fn recode(self, source: &[u8]) -> Vec<u8> {
        match self {
            Self::Java | Self::Rust => String::from_utf8_lossy(source).into_owned().into(),
            Self::Python => python::recode(source),
            Self::C | Self::Other => source.to_vec(),
        }
    }

    /// The signal that makes a program built for diagnosis print where it is.
    pub(super) fn trace_signal(self) -> Option<i32> {
        match self {
            Self::C => Some(libc::SIGABRT),
            Self::Python => Some(libc::SIGINT),
            Self::Java | Self::Rust | Self::Other => None,
        }
    }

    /// The cause of a crash according to standard error, and the lines that say where it happened,
    /// innermost call first.
    pub fn read_trace(self, stderr: &str) -> Option<(String, Vec<&str>)> {
        match self {
            Self::C => c::read_trace(stderr),
            Self::Java => java::read_trace(stderr),
            Self::Python => python::read_trace(stderr),
            Self::Rust => rust::read_trace(stderr),
            Self::Other => None,
        }
    }
}

/// Arguments that make the program of this name print where it is really installed, if it is one
/// that version managers replace with a stand-in.
pub(super) fn locating_arguments(program: &str) -> Option<&'static [&'static str]> {
    if program.starts_with("python") || program.starts_with("pypy") {
        Some(&python::LOCATING_ARGUMENTS)
    } else if program == "rustc" {
        Some(&["--print", "sysroot"])
    } else {
        None
    }
}
