//! A command or a source file, made ready to run.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::exec::{Ending, Limits, MIB, Run};

/// Why there is no program to run.
pub enum BuildError {
    /// The source does not compile.
    Source(String),
    /// The compiler is missing or broken, or a file cannot be read.
    Toolchain(String),
}

/// A solution that is ready to run.
pub struct Program {
    pub(crate) words: Vec<OsString>,
    /// The build folder, which is also where the program runs.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) is_jvm: bool,
}

impl Program {
    pub(crate) fn command(&self, format: &str, limits: Limits) -> Vec<OsString> {
        let fill = |word: &OsString| match word.to_str() {
            Some(text) => text.replace("{format}", format).into(),
            None => word.clone(),
        };
        let mut words: Vec<_> = self.words.iter().map(fill).collect();
        if self.is_jvm {
            // The heap starts small and its young part stays small, so garbage is collected long
            // before it reaches the limit, and one large array can still have nearly all of it.
            let heap = limits.memory.clamp(16 * MIB, 1 << 40);
            let young = (heap / 16).min(64 * MIB);
            let stack = limits.stack.clamp(MIB, 1024 * MIB);
            let sizes = [("mx", heap), ("ms", 2 * young), ("mn", young), ("ss", stack)];
            let sizes = sizes.map(|(name, bytes)| format!("-X{name}{}k", bytes / 1024));
            words.splice(1..1, sizes.map(OsString::from));
        }
        words
    }

    /// The heap's size is our memory limit by another name.
    pub(crate) fn ran_out_of_heap(&self, run: &Run) -> bool {
        self.is_jvm
            && matches!(run.ending, Ending::Exited(_))
            && String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError")
    }
}
