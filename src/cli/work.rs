//! The flags that say how a computation uses the machine.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Context;

use super::progress::Display;
use super::signals::Interrupts;
use super::watch::watched;
use super::{number, pool};
use crate::run::Run;
use crate::simd::Backend;

// How a long computation uses the machine.
#[derive(clap::Args, Debug, Default)]
pub struct Work {
    /// Use at most this many threads, and never more than one for each core
    #[arg(long, value_name = "N", value_parser = number::within(1..=1024))]
    threads: Option<u64>,

    /// Instructions to use: portable, avx2, avx512 or neon [default: $JIMMY_BACKEND, else the widest]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,

    /// Show no progress or summary on stderr
    #[arg(long, short)]
    pub quiet: bool,
}

impl Work {
    /// Runs `job` on the chosen threads, and shows its progress if it is long.
    pub fn run<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        self.run_watched(None, None, |run| {
            run.report(0.0);
            job(run)
        })
    }

    /// Like [`run`](Self::run), for a job that prints as it goes: a bar would
    /// garble its lines if they go to the terminal too.
    pub fn run_printing<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        Self { quiet: self.quiet || io::stdout().is_terminal(), ..*self }.run(job)
    }

    /// For a job whose length is not known.
    pub fn run_quietly<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        Self { quiet: true, ..*self }.run(job)
    }

    /// For a job that is often over before threads could start: it shows no progress, and
    /// starts them only if it asks for them.
    pub fn run_briefly<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        let start = || self.start_threads();
        let mut run = Run::default().with_backend(self.backend()?);
        run.pool_starter = Some(&start);
        Ok(job(run))
    }

    /// Like [`run`](Self::run), for a job that an interrupt ends with a save and a word on its state.
    pub fn run_job<T>(
        &self,
        checkpoint: Option<&Path>,
        job: impl FnOnce(Run<'_>) -> T,
    ) -> anyhow::Result<T> {
        let has_last_word = checkpoint.is_some() || !self.quiet;
        self.run_watched(has_last_word.then(Interrupts::catch).transpose()?, checkpoint, job)
    }

    /// For a job that an interrupt must stop in good order, before it ends the process.
    pub fn run_stoppably<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        let interrupts = Interrupts::catch()?;
        let outcome = self.run(|run| run.until(|| interrupts.is_caught(), job));
        interrupts.release();
        Ok(outcome??)
    }

    fn run_watched<T>(
        &self,
        interrupts: Option<Interrupts>,
        checkpoint: Option<&Path>,
        job: impl FnOnce(Run<'_>) -> T,
    ) -> anyhow::Result<T> {
        let run = Run::default().with_backend(self.backend()?);
        let display = match (self.quiet, io::stderr().is_terminal()) {
            (true, _) => Display::Nothing,
            (false, true) => Display::Bar(false),
            (false, false) => Display::Lines(None),
        };
        watched(run, display, (interrupts, checkpoint), |run| {
            self.start_threads();
            job(run)
        })
    }

    pub(super) fn start_threads(&self) {
        pool::start(self.threads, false);
    }

    /// For a process that does one short job, and waits for nothing else.
    pub(super) fn start_threads_with_this_one(&self) {
        pool::start(self.threads, true);
    }

    pub(super) fn backend(&self) -> anyhow::Result<Backend> {
        match std::env::var_os("JIMMY_BACKEND").filter(|name| !name.is_empty()) {
            Some(name) if self.backend.is_none() => {
                name.to_string_lossy().parse().context("JIMMY_BACKEND")
            }
            _ => Ok(self.backend.unwrap_or_default()),
        }
    }
}
