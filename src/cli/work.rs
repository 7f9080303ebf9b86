//! The flags that say how a computation uses the machine.

use std::io::{self, IsTerminal};

use anyhow::Context;

use super::progress::Display;
use super::signals::Interrupts;
use super::watch::watched;
use super::{number, pool};
use crate::{Backend, Run};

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

/// How a command treats progress, threads and interrupts while a computation runs.
#[derive(Clone, Copy)]
pub enum Mode {
    /// Progress is shown if the computation is long.
    Progress,
    /// The computation prints as it goes. A bar would garble its lines on a terminal, so progress
    /// is shown only if standard output goes elsewhere.
    Printing,
    /// The computation's length is not known, so no progress is shown.
    Silent,
    /// The computation is often over before threads could start. No progress is shown, and threads
    /// start only if the computation asks for them.
    Brief,
    /// Progress is shown. An interrupt lets the computation clean up before the process ends.
    Stoppable,
    /// Progress is shown. An interrupt ends the process as soon as the job's checkpoint is saved.
    Job,
}

impl Work {
    /// Runs `job` on the chosen threads and back end.
    pub fn run<T>(
        &self,
        mode: Mode,
        job: impl FnOnce(Run<'_>) -> crate::Result<T>,
    ) -> anyhow::Result<T> {
        // This generic function is compiled again for each `job`. So it leaves the real work to
        // `run_once`, which takes a trait object and is compiled only once.
        let mut job = Some(job);
        let mut result = None;
        self.run_once(mode, &mut |run| {
            result = job.take().map(|job| job(run)).transpose()?;
            Ok(())
        })?;
        result.context("the computation never ran")
    }

    fn run_once(
        &self,
        mode: Mode,
        job: &mut dyn FnMut(Run<'_>) -> crate::Result<()>,
    ) -> anyhow::Result<()> {
        let run = Run::default().with_backend(self.backend()?);
        let mut on_threads = |run: Run<'_>| {
            self.start_threads();
            job(run)
        };
        let display = self.display(mode);
        match mode {
            Mode::Brief => job(run.with_pool_starter(&|| self.start_threads()))?,
            Mode::Job => watched(run, display, Some(Interrupts::catch()?), &mut on_threads)?,
            Mode::Stoppable => {
                let interrupts = Interrupts::catch()?;
                let outcome = watched(run, display, None, &mut |run| {
                    run.until(|| interrupts.is_caught(), &mut on_threads)
                });
                interrupts.release();
                outcome?;
            }
            Mode::Progress | Mode::Printing | Mode::Silent => {
                watched(run, display, None, &mut on_threads)?;
            }
        }
        Ok(())
    }

    fn display(&self, mode: Mode) -> Display {
        let is_hidden = match mode {
            Mode::Brief | Mode::Silent => true,
            Mode::Printing => self.quiet || io::stdout().is_terminal(),
            Mode::Progress | Mode::Stoppable | Mode::Job => self.quiet,
        };
        if is_hidden {
            Display::Nothing
        } else if io::stderr().is_terminal() {
            Display::Bar { is_drawn: false }
        } else {
            Display::Lines { last: None }
        }
    }

    pub(super) fn start_threads(&self) {
        pool::start(self.threads, false);
    }

    /// Starts a pool in which the calling thread works too. That spares starting one thread, which is
    /// a noticeable saving in a process that does a single short computation.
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
