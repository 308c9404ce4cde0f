//! The one program that `run` or `stress` is given, as a file or as a folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pots_exec::{Executor, ScratchFolder};
use pots_files::display_path;

use super::trial::{FailedHelper, SmallTest, find_programs};
use super::work::{CodeFile, Work};
use crate::download::layout::BUILT_IN;
use crate::download::listing::{list_folder, own_headers_beside};
use crate::download::student_file::StudentFile;
use crate::download::unpacking::unpack_all;
use crate::toolchain::{Builder, Languages, Project, Submission, Toolchains};

/// How many programs an error lists.
const MAX_LISTED: usize = 20;

/// A user's own code.
pub struct OwnCode {
    path: PathBuf,
    project: Project,
    /// The files that may be the program. There is at least one.
    candidates: Vec<CodeFile>,
    /// Holds the code that came out of zips.
    _unpacked: ScratchFolder,
}

/// The one program, after its build.
pub struct OwnProgram<'a> {
    pub submission: Submission,
    pub builder: Builder<'a>,
    /// Its name, escaped, if it was chosen from among other files.
    pub chosen: Option<String>,
    pub failed_helpers: Vec<FailedHelper>,
}

impl OwnCode {
    /// A file brings only the headers beside it, since its folder may hold other people's work. A
    /// folder brings all its code but the `skipped` paths.
    pub fn read(
        executor: &Executor,
        languages: &Languages,
        path: &Path,
        main: Option<&Path>,
        skipped: &[&Path],
    ) -> Result<Self> {
        let unpacked = executor.temporary_folder()?;
        let (project, candidates): (_, Vec<_>);
        if path.is_dir() {
            let real = path.canonicalize().with_context(|| display_path(path))?;
            let mut files = Vec::new();
            for entry in list_folder(&real, Path::new(""), skipped) {
                let own_name = entry.name.clone();
                files.push(StudentFile::plain(entry, own_name));
            }
            let work = Work::new(unpack_all(files, languages, &[], unpacked.path())?, main);
            project = work.project();
            candidates = work.entries().into_iter().cloned().collect();
            let mut reasons = work.refused.iter().chain(&work.ignored);
            let example = reasons.next().map(|file| format!(". {file}")).unwrap_or_default();
            ensure!(!candidates.is_empty(), "{} holds no program{example}", display_path(path));
        } else {
            project = Project::new(own_headers_beside(path, &*BUILT_IN), Vec::new());
            candidates = vec![CodeFile::alone(path)];
        }
        Ok(Self { path: path.to_owned(), project, candidates, _unpacked: unpacked })
    }

    /// Builds the one program. `small_test` is asked for only if there is a choice to make.
    pub fn build<'a, 't>(
        &self,
        toolchains: &'a Toolchains,
        small_test: impl FnOnce() -> SmallTest<'t>,
    ) -> Result<OwnProgram<'a>> {
        let builder = Builder::new(toolchains, self.project.clone());
        if let [only] = &self.candidates[..] {
            let submission = builder.build(&only.source);
            return Ok(OwnProgram {
                submission,
                builder,
                chosen: None,
                failed_helpers: Vec::new(),
            });
        }
        // Only a script can turn out to be a helper, so these need not be built to be counted.
        let candidates: Vec<_> = self.candidates.iter().collect();
        let mut with_main = candidates.clone();
        with_main.retain(|file| !file.source.family().is_script());
        ensure!(with_main.len() < 2, self.asks_to_choose(&with_main));

        let mut found = find_programs(&builder, &candidates, small_test(), Duration::MAX);
        let programs: Vec<_> = found.programs.iter().map(|trial| trial.file).collect();
        ensure!(programs.len() == 1, self.asks_to_choose(&programs));
        Ok(OwnProgram {
            submission: found.programs[0].take_submission(&builder),
            builder,
            chosen: Some(programs[0].label.clone()),
            failed_helpers: found.failed_helpers,
        })
    }

    fn asks_to_choose(&self, programs: &[&CodeFile]) -> String {
        let (folder, count) = (display_path(&self.path), programs.len());
        let mut text = format!("{folder} holds {count} programs; choose one with --main NAME:");
        for program in programs.iter().take(MAX_LISTED) {
            text += &format!("\n  {}", program.label);
        }
        text
    }
}
