//! The one program that `run` or `stress` is given, as a file or as a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pots_exec::{Executor, ScratchFolder};
use pots_files::display_path;

use super::work::Work;
use crate::download::layout::BUILT_IN;
use crate::download::listing::{list_folder, own_headers_beside};
use crate::download::student_file::StudentFile;
use crate::download::unpacking::unpack_all;
use crate::judge::{Input, Judge};
use crate::suite::ResolvedSettings;
use crate::toolchain::{Builder, Languages, Project, Source, Submission, Toolchains};

/// How many programs an error lists.
const MAX_LISTED: usize = 20;

/// A user's own code.
pub struct OwnCode {
    path: PathBuf,
    project: Project,
    /// The files that may be the program. There is at least one.
    entries: Vec<Source>,
    /// Holds the code that came out of zips.
    _unpacked: ScratchFolder,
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
        let (project, entries);
        if path.is_dir() {
            let real = path.canonicalize().with_context(|| display_path(path))?;
            let mut files = Vec::new();
            for entry in list_folder(&real, Path::new(""), skipped) {
                let own_name = entry.name.clone();
                files.push(StudentFile::plain(entry, own_name));
            }
            let work = Work::new(unpack_all(files, languages, unpacked.path())?, main);
            project = work.project();
            entries = work.entries().iter().map(|file| file.source.clone()).collect::<Vec<_>>();
            let mut reasons = work.refused.iter().chain(&work.ignored);
            let example = reasons.next().map_or(String::new(), |file| format!(". {file}"));
            ensure!(!entries.is_empty(), "{} holds no program{example}", display_path(path));
        } else {
            project = Project::new(own_headers_beside(path, &*BUILT_IN), Vec::new());
            entries = vec![Source::alone(path)];
        }
        Ok(Self { path: path.to_owned(), project, entries, _unpacked: unpacked })
    }

    /// Builds the one program. Scripts are tried on a small input, to tell it from its helpers.
    pub fn build<'a>(
        &self,
        executor: &Executor,
        toolchains: &'a Toolchains,
        settings: ResolvedSettings,
        small_input: Input,
    ) -> Result<(Submission, Builder<'a>)> {
        let builder = Builder::new(toolchains, self.project.clone());
        let mut programs = Vec::new();
        for entry in &self.entries {
            if self.entries.len() > 1 && entry.family().is_script() {
                let submission = builder.build(entry);
                let judge = Judge {
                    executor,
                    checker: None,
                    submission: &submission,
                    builder: Some(&builder),
                };
                if judge.outcome(settings, small_input).is_silent {
                    continue;
                }
            }
            programs.push(entry);
        }
        if programs.is_empty() {
            programs.extend(&self.entries);
        }
        if let [program] = programs[..] {
            return Ok((builder.build(program), builder));
        }
        let mut list = String::new();
        for program in programs.iter().take(MAX_LISTED) {
            list += &format!("\n  {}", display_path(&program.name));
        }
        let (folder, count) = (display_path(&self.path), programs.len());
        bail!("{folder} holds {count} programs; choose one with --main NAME:{list}")
    }
}
