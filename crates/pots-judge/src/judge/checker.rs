//! A user's own checker, called as testlib calls one.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pots_core::Format;
use pots_files::display_path;

use super::answer::Answer;
use super::input::Input;
use crate::files::{find_program, open, read_start, shorten};
use pots_exec::{Ending, Executor, Job, Limits, MIB};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MIB,
    output: 256 * MIB,
    stack: 256 * MIB,
};
const SLEEP_LIMIT: Duration = Duration::from_secs(5);
const MESSAGE_LINES: usize = 8;

/// It is the user's own program, so it runs unconfined.
pub struct Checker(PathBuf);

impl Checker {
    /// A bare name is looked for in the current directory, and then on `PATH`.
    pub fn new(program: &Path) -> Result<Self> {
        let found = find_program(&Path::new(".").join(program)).or_else(|| find_program(program));
        found.map(Self).with_context(|| {
            format!("cannot start `{}`: it is missing, or not executable", display_path(program))
        })
    }

    /// Runs `PROGRAM INPUT OUTPUT ANSWER`. INPUT is what the solution read, and ANSWER is empty if
    /// the fixture has none.
    pub(super) fn check(
        &self,
        executor: &Executor,
        format: Option<Format>,
        input: Input,
        mut output: &File,
    ) -> Result<Answer> {
        let folder = executor.temporary_folder()?;
        let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
        let mut write_copies = || {
            let [mut input_copy, mut output_copy, mut answer_copy] =
                [File::create(&paths[0])?, File::create(&paths[1])?, File::create(&paths[2])?]
                    .map(BufWriter::new);
            input.write(format, &mut input_copy)?;
            io::copy(&mut output, &mut output_copy)?;
            if let Some(answer) = input.answer_file() {
                io::copy(&mut open(answer)?, &mut answer_copy)?;
            }
            anyhow::Ok(
                [input_copy, output_copy, answer_copy].iter_mut().try_for_each(Write::flush)?,
            )
        };
        write_copies().context("cannot prepare the checker's files")?;

        let command = [&self.0].into_iter().chain(&paths).map(Into::into).collect();
        let job = Job { merge_stderr: true, sleep_limit: SLEEP_LIMIT, ..Job::new(command, LIMITS) };
        let finished = executor.run(&job)?;
        let message = shorten(read_start(finished.output)?.trim_ascii(), MESSAGE_LINES);
        match finished.run.ending {
            Ending::Exited(0) => Ok(Answer::Right),
            Ending::Exited(code @ (1 | 2)) => {
                Ok(Answer::RejectedByChecker { is_unreadable: code == 2, message })
            }
            other => bail!(
                "the checker {} failed: {}\n{message}",
                display_path(&self.0),
                other.describe(&job)
            ),
        }
    }
}
