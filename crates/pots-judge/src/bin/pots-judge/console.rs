//! Standard output and the progress bar, kept from writing over each other.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(Default)]
pub struct Console {
    bar: Option<ProgressBar>,
    failure: Option<io::Error>,
}

impl Console {
    /// Shows a bar if standard error is a terminal; with an estimate, if there is a `total`.
    pub fn start_progress(&mut self, total: Option<u64>) -> Result<ProgressBar> {
        let (bar, template) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{bar:30} {human_pos}/{human_len}, {eta} left {msg}")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} cases in {elapsed} {msg}"),
        };
        Ok(self.bar.insert(bar.with_style(ProgressStyle::with_template(template)?)).clone())
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Never stops the work: the exit code and the report files matter even if nobody is reading.
    pub fn print(&mut self, text: &str) {
        let written = match &self.bar {
            Some(bar) => bar.suspend(|| write_and_flush(text)),
            None => write_and_flush(text),
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => self.failure = Some(error),
            _ => {}
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.end_progress();
        self.failure.map_or(Ok(()), Err).context("cannot write to standard output")
    }
}

fn write_and_flush(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
