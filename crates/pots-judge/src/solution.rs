//! A command or a source file, made ready to run.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::build::build;
use crate::judge::Judge;
use crate::process::{Ending, Run};
use crate::settings::{MIB, Terms};
use crate::verdict::Outcome;

/// The argument with which a [`Judge`] starts its helper to solve a format, named next.
pub const SOLVER_COMMAND: &str = "solver";

/// What is to be judged.
#[derive(Clone, Debug)]
pub enum Solution {
    /// Our own solver.
    BuiltIn,
    /// A program and its arguments, in which `{format}` stands for the suite's format.
    Command(Vec<OsString>),
    /// A C, C++, Rust, Python or Java file.
    Source(PathBuf),
}

/// A solution that is ready to run, or the reason why it never will be.
pub struct Program(Result<Launch, Outcome>);

pub(crate) struct Launch {
    pub words: Vec<OsString>,
    /// The build folder, which is also where the program runs.
    pub folder: Option<PathBuf>,
    pub is_jvm: bool,
}

impl Program {
    /// Builds the solution if it needs it. The result lasts as long as `judge`.
    pub fn new(judge: &Judge, solution: &Solution) -> Self {
        let command = |words| Ok(Launch { words, folder: None, is_jvm: false });
        Self(match solution {
            Solution::BuiltIn => command(vec![
                judge.runner.helper.clone().into(),
                SOLVER_COMMAND.into(),
                "{format}".into(),
            ]),
            Solution::Command(words) => command(words.clone()),
            Solution::Source(path) => build(judge, path).unwrap_or_else(|error| Err(error.into())),
        })
    }

    pub(crate) fn ready(&self) -> Result<&Launch, &Outcome> {
        self.0.as_ref()
    }
}

impl Launch {
    pub fn command(&self, terms: Terms) -> Vec<OsString> {
        let format = terms.rules.format.to_string();
        let fill = |word: &OsString| match word.to_str() {
            Some(text) => text.replace("{format}", &format).into(),
            None => word.clone(),
        };
        let mut words: Vec<_> = self.words.iter().map(fill).collect();
        if self.is_jvm {
            // The heap starts small and its young part stays small, so garbage is collected long
            // before it reaches the limit, and one large array can still have nearly all of it.
            let heap = terms.limits.memory.clamp(16 * MIB, 1 << 40);
            let young = (heap / 16).min(64 * MIB);
            let stack = terms.limits.stack.clamp(MIB, 1024 * MIB);
            let sizes = [("mx", heap), ("ms", 2 * young), ("mn", young), ("ss", stack)];
            let sizes = sizes.map(|(name, bytes)| format!("-X{name}{}k", bytes / 1024));
            words.splice(1..1, sizes.map(OsString::from));
        }
        words
    }

    /// The heap's size is our memory limit by another name.
    pub fn ran_out_of_heap(&self, run: &Run) -> bool {
        self.is_jvm
            && matches!(run.ending, Ending::Exited(_))
            && String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError")
    }
}
