//! Where `grade` puts the students' feedback. Teachers edit it, so none is ever replaced.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pots_files::display_path;
use pots_files::output::{OutputFile, create_new};
use pots_judge::grade::{Class, ClassResult};
use pots_judge::report::feedback;

pub enum Feedback {
    Zip(OutputFile),
    /// A file for each student.
    Pages(Vec<PathBuf>),
}

impl Feedback {
    /// Checks before the work that it can be written, and is in the way of none of the `reports`.
    pub fn claim(path: &Path, class: &Class, reports: &[&Path]) -> Result<Self> {
        let is_zip =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let mut files = vec![path.to_owned()];
        if !is_zip {
            files =
                feedback::file_names(class.students()).iter().map(|name| path.join(name)).collect();
        }
        for file in &files {
            let shown = display_path(file);
            ensure!(
                file.symlink_metadata().is_err(),
                "{shown} exists already, and feedback is never replaced"
            );
            for report in reports {
                let is_in_the_way = path::absolute(file)?.starts_with(path::absolute(report)?);
                ensure!(
                    !is_in_the_way,
                    "feedback and a report cannot share {}",
                    display_path(report)
                );
            }
        }
        if is_zip {
            return Ok(Self::Zip(OutputFile::claim_new(path, "feedback")?));
        }
        let is_writable = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        is_writable.with_context(|| format!("cannot write {}", display_path(path)))?;
        Ok(Self::Pages(files))
    }

    /// `scores` has the one to state on each student's page, if any.
    pub fn write(self, result: &ClassResult, scores: &[Option<f64>]) -> Result<()> {
        let files = match self {
            Self::Zip(file) => return file.write(&feedback::zip(result, scores)?),
            Self::Pages(files) => files,
        };
        // All are tried, because a second run would be refused for the files that this one wrote.
        let mut written = Ok(());
        for ((file, student), &score) in files.iter().zip(&result.students).zip(scores) {
            let text = feedback::text(result, student, score);
            written = written.and(create_new(file, text.as_bytes()));
        }
        written
    }
}
