//! A user's own checker, called as testlib or an ICPC judge calls one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pots_core::Format;
use pots_files::display_path;

use super::answer::Answer;
use super::input::Input;
use crate::files::{find_program, open, read_start, shorten};
use crate::suite::normalise::write_text;
use pots_exec::{Ending, Executor, Job, Limits, MIB};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MIB,
    output: 256 * MIB,
    stack: 256 * MIB,
};
const SLEEP_LIMIT: Duration = Duration::from_secs(5);
const MESSAGE_LINES: usize = 8;

/// How a checker is called, and how it gives its verdict.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Protocol {
    /// PROGRAM INPUT OUTPUT ANSWER; exit code 0 accepts
    Testlib,
    /// PROGRAM INPUT ANSWER FEEDBACK_DIR/ < OUTPUT; exit code 42 accepts
    Icpc,
}

/// It is the user's own program, so it runs unconfined.
pub struct Checker {
    program: PathBuf,
    protocol: Protocol,
}

impl Checker {
    /// A bare name is looked for in the current directory, and then on `PATH`.
    pub fn new(name: &Path, protocol: Protocol) -> Result<Self> {
        let found = find_program(&Path::new(".").join(name)).or_else(|| find_program(name));
        let program = found.with_context(|| {
            format!("cannot start `{}`: it is missing, or not executable", display_path(name))
        })?;
        Ok(Self { program, protocol })
    }

    /// The checker's INPUT is what the solution read, and its ANSWER is a clean copy too, or empty if
    /// the fixture has none.
    pub(super) fn check(
        &self,
        executor: &Executor,
        format: Option<Format>,
        input: Input,
        output: &File,
    ) -> Result<Answer> {
        let folder = executor.temporary_folder()?;
        let [input_copy, output_copy, answer_copy, feedback] =
            ["input", "output", "answer", "feedback/"].map(|name| folder.path().join(name));
        write_file(&input_copy, |copy| input.write(format, copy))?;
        write_file(&answer_copy, |copy| match input.answer_file() {
            Some(answer) => Ok(write_text(open(answer)?, copy)?),
            None => Ok(()),
        })?;

        let mut job = Job::new(vec![self.program.clone().into(), input_copy.into()], LIMITS);
        (job.merge_stderr, job.sleep_limit) = (true, SLEEP_LIMIT);
        let finished = match self.protocol {
            Protocol::Testlib => {
                write_file(&output_copy, |copy| copy_all(output, copy))?;
                job.command.extend([output_copy.into(), answer_copy.into()]);
                executor.run(&job)?
            }
            Protocol::Icpc => {
                fs::create_dir(&feedback)?;
                job.command.extend([answer_copy.into(), feedback.clone().into()]);
                executor.run_with_input(&job, |copy| copy_all(output, copy))?
            }
        };
        let explanation = File::open(feedback.join("judgemessage.txt")).unwrap_or(finished.output);
        let message = shorten(read_start(explanation)?.trim_ascii(), MESSAGE_LINES);
        self.interpret(finished.run.ending, &job, message)
    }

    fn interpret(&self, ending: Ending, job: &Job, message: String) -> Result<Answer> {
        let (name, how) = (display_path(&self.program), ending.describe(job));
        // testlib's `_pc(N)` exits with N, which may look like any other verdict.
        let is_partial = ending == Ending::Exited(7) || message.starts_with("partially correct");
        ensure!(
            !is_partial || matches!(self.protocol, Protocol::Icpc),
            "the checker {name} gave partial points, which are not supported: {message}"
        );
        match (self.protocol, ending) {
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Icpc, Ending::Exited(42)) => {
                Ok(Answer::Right)
            }
            (Protocol::Testlib, Ending::Exited(1)) | (Protocol::Icpc, Ending::Exited(43)) => {
                Ok(Answer::RejectedByChecker { is_unreadable: false, message })
            }
            (Protocol::Testlib, Ending::Exited(2 | 4 | 8)) => {
                Ok(Answer::RejectedByChecker { is_unreadable: true, message })
            }
            (Protocol::Testlib, Ending::Exited(42 | 43)) => {
                bail!(
                    "the checker {name} gave {how}, as an ICPC validator does; pass --checker-protocol icpc"
                )
            }
            _ => bail!("the checker {name} failed: {how}\n{message}"),
        }
    }
}

fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let cannot = "cannot prepare the checker's files";
    let mut file = BufWriter::new(File::create(path).context(cannot)?);
    write(&mut file).and_then(|()| Ok(file.flush()?)).context(cannot)
}

fn copy_all(mut file: &File, copy: &mut dyn Write) -> Result<()> {
    io::copy(&mut file, copy)?;
    Ok(())
}
