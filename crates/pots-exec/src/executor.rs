//! The one owner of the threads, the wardens and the scratch folder.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, thread};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::protocol::{Confinement, Job, Reply, Run, receive, send};
use crate::sandbox::Sandbox;
use crate::scratch::ScratchFolder;
use crate::warden_pool::WardenPool;
use crate::{os, parallel, streams};

/// Runs jobs in parallel. It takes over the signals that stop a process, so that Ctrl-C leaves no
/// process and no scratch file behind.
pub struct Executor {
    own_program: PathBuf,
    threads: ThreadPool,
    sandbox: Option<Sandbox>,
    shared: Arc<Shared>,
    has_met_a_shortage: AtomicBool,
}

/// What the thread that waits for signals needs too.
struct Shared {
    scratch: ScratchFolder,
    wardens: Mutex<WardenPool>,
    /// While this is set, Ctrl-C only clears it and stops the jobs that are running.
    catches_interrupt: AtomicBool,
}

/// A job that has ended.
pub struct Finished {
    pub run: Run,
    /// Its standard output, positioned at the start.
    pub output: File,
    /// `None` if the input was empty.
    pub read_its_input: Option<bool>,
}

impl Executor {
    /// `jobs` defaults to one for each core. Without a `sandbox`, nothing is confined.
    pub fn new(jobs: Option<NonZero<u16>>, mut sandbox: Option<Sandbox>) -> Result<Self> {
        let own_program = env::current_exe().context("cannot find the pots-judge program")?;
        let jobs = match jobs {
            Some(jobs) => jobs.get().into(),
            None => thread::available_parallelism().map_or(1, usize::from),
        };
        let threads = ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let signals = Signals::new(os::stop_signals())?;
        // Under a low `ulimit -f`, a write then fails with an error, and does not kill the judge.
        signal_hook::flag::register(libc::SIGXFSZ, Arc::default())?;

        let temporary = env::temp_dir().canonicalize();
        let scratch = temporary.and_then(|parent| ScratchFolder::new_in(&parent, "pots-judge-"));
        let scratch = scratch.context("cannot make a scratch folder")?;
        if let Some(sandbox) = &mut sandbox {
            sandbox.hide(scratch.path());
        }
        let shared = Arc::new(Shared {
            scratch,
            wardens: Mutex::default(),
            catches_interrupt: false.into(),
        });
        let executor = Self {
            own_program,
            threads,
            sandbox,
            shared: Arc::clone(&shared),
            has_met_a_shortage: false.into(),
        };
        thread::Builder::new().spawn(move || shared.handle(signals))?;
        Ok(executor)
    }

    /// Whether source files are built and run confined.
    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Whether the machine has run out of disk or of processes during any job so far.
    pub fn has_met_a_shortage(&self) -> bool {
        self.has_met_a_shortage.load(Ordering::Relaxed)
    }

    pub fn own_program(&self) -> &Path {
        &self.own_program
    }

    /// A new folder inside the scratch folder, which is removed when the result is dropped.
    pub fn temporary_folder(&self) -> Result<ScratchFolder> {
        ScratchFolder::new_in(self.shared.scratch.path(), "")
            .context("cannot write to the scratch folder")
    }

    /// The confinement of a job that may read the system, a `toolchain` and some `own_folders` of
    /// the scratch folder, and may not start processes. It is `None` if there is no sandbox.
    pub fn confinement(&self, toolchain: &[PathBuf], own_folders: &[&Path]) -> Option<Confinement> {
        let mut confinement =
            self.sandbox.as_ref()?.confinement(toolchain, self.shared.scratch.path());
        confinement.readable.extend(own_folders.iter().map(Into::into));
        Some(confinement)
    }

    /// Runs a job that reads no input.
    pub fn run(&self, job: &Job) -> Result<Finished> {
        self.run_with_input(job, |_| Ok(()))
    }

    /// Runs a job on a private copy of whatever `write_input` writes.
    pub fn run_with_input(
        &self,
        job: &Job,
        write_input: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Finished> {
        let (input, mut output) = (streams::anonymous_file()?, streams::anonymous_file()?);
        let mut writer = BufWriter::new(&input);
        write_input(&mut writer)?;
        writer.flush()?;
        streams::seal(&input)?;

        let warden = self.shared.wardens().acquire(&self.own_program, job);
        let warden = warden.context("cannot start a warden")?;
        let reply = send(&warden.socket, job, &[input.as_fd(), output.as_fd()])
            .and_then(|()| receive::<Reply<Run>>(&warden.socket));
        // A signal's handler keeps this lock, so a run that it cut short is never reported.
        let mut wardens = self.shared.wardens();
        let (reply, _) = reply.context("lost the process that was watching the solution")?;
        wardens.release(warden);
        drop(wardens);

        if reply.as_ref().map_or_else(|trouble| trouble.is_shortage, |run| run.saw_full_disk) {
            self.has_met_a_shortage.store(true, Ordering::Relaxed);
        }
        let run = reply?;
        output.rewind()?;
        Ok(Finished { run, output, read_its_input: streams::was_read(&input)? })
    }

    /// Does `work` in parallel, and gives each result to `take` when it is ready, until that
    /// breaks. `work` may itself use rayon, and then shares the same threads.
    pub fn map<T: Send, R: Send, B: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        take: impl FnMut(R) -> ControlFlow<B> + Send,
    ) -> Option<B> {
        parallel::map(&self.threads, items, work, take)
    }

    /// Does `work` on this executor's threads, so that any use of rayon in it keeps to them.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.threads.install(work)
    }

    /// Like [`Executor::map`], but the results come in the order of the items.
    pub fn map_in_order<T: Send, R: Send, B: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        take: impl FnMut(R) -> ControlFlow<B> + Send,
    ) -> Option<B> {
        parallel::map_in_order(&self.threads, items, work, take)
    }

    /// Calls `work` with a function that says whether Ctrl-C has been pressed. Until `work`
    /// returns, a first Ctrl-C only makes the running jobs fail, and a second stops the judge.
    pub fn catch_interrupt<T>(&self, work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T) -> T {
        let catches = &self.shared.catches_interrupt;
        catches.store(true, Ordering::SeqCst);
        let result = work(&|| !catches.load(Ordering::SeqCst));
        catches.store(false, Ordering::SeqCst);
        result
    }
}

impl Drop for Executor {
    fn drop(&mut self) {
        self.shared.clean_up(&mut self.shared.wardens());
    }
}

impl Shared {
    fn wardens(&self) -> MutexGuard<'_, WardenPool> {
        self.wardens.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn handle(&self, mut signals: Signals) {
        for signal in signals.forever() {
            let mut wardens = self.wardens();
            if signal == libc::SIGINT && self.catches_interrupt.swap(false, Ordering::SeqCst) {
                wardens.shutdown();
            } else {
                self.clean_up(&mut wardens);
                let _ = emulate_default_handler(signal);
            }
        }
    }

    fn clean_up(&self, wardens: &mut WardenPool) {
        wardens.shutdown();
        // A worker may add a file while the folder is being emptied.
        for _ in 0..10 {
            if self.scratch.remove() {
                break;
            }
        }
    }
}
